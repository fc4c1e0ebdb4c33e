//! Games as they are kept, and the samples in them.

use fourfold::{Column, Position, Rules};
use serde::{Deserialize, Serialize};

use crate::plan::Plan;

/// A position with a choice of moves, and what a network should say about it.
#[derive(Clone, Copy)]
pub struct GameSample {
    pub position: Position,
    pub label: Label,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Label {
    /// The share of the points that the side to move can expect, from 0 to 1.
    pub points: f32,
    /// The index of the column that the search chose.
    pub best: u8,
    /// A bit for each column after which the opponent cannot win at once. Without a search there
    /// is none, and no move is learned.
    pub safe_columns: u16,
}

impl Label {
    pub fn is_safe(self, column: Column) -> bool {
        self.safe_columns >> column.index() & 1 == 1
    }
}

#[derive(Serialize, Deserialize)]
pub struct Turn {
    /// The index of the column that was played.
    pub played: u8,
    pub label: Option<Label>,
}

#[derive(Serialize, Deserialize)]
pub struct Game {
    /// The index of the board in the plan.
    pub board: usize,
    pub turns: Vec<Turn>,
}

impl Game {
    pub fn samples(&self, rules: Rules) -> impl Iterator<Item = GameSample> {
        let replayed = self.turns.iter().scan(Position::new(rules), |next, turn| {
            let position = *next;
            *next = position.play(Column::new(turn.played)).ok()?;
            Some(turn.label.map(|label| GameSample { position, label }))
        });
        replayed.flatten()
    }
}

pub fn samples_by_board<'a>(
    plan: &Plan,
    games: impl IntoIterator<Item = &'a Game>,
) -> Vec<Vec<GameSample>> {
    let mut samples = vec![Vec::new(); plan.boards.len()];
    for game in games {
        samples[game.board].extend(game.samples(plan.boards[game.board].rules));
    }
    samples
}

/// The share of the points for these log-odds. `libm` gives the same bits on every platform.
pub fn points_for(logit: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-logit))
}
