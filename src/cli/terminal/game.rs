//! One game and its history.

use crate::board::{Cell, Column, IllegalMove, Notation, Player, Position};
use crate::formats::{self, Conventions};

/// A position together with the way there.
#[derive(Clone, Debug)]
pub struct Game {
    /// The empty board, or a position given as a FEN.
    origin: Position,
    /// Each disc since the origin, with the position that it made.
    history: Vec<(Cell, Position)>,
    /// How many of those moves were given, not played. They cannot be taken back.
    given: usize,
    /// What each `undo` since the last move took back, the latest last.
    undone: Vec<Vec<(Cell, Position)>>,
}

impl Game {
    /// A game that goes on from where `moves` lead from `origin`.
    pub fn new(origin: Position, moves: &[Column]) -> Result<Game, IllegalMove> {
        let mut game = Game { origin, history: Vec::new(), given: moves.len(), undone: Vec::new() };
        moves.iter().try_for_each(|&column| game.play(column))?;
        Ok(game)
    }

    /// Reads any position of one line, which ` moves ` and more moves may follow.
    pub fn parse(conventions: Conventions, text: &str) -> anyhow::Result<Game> {
        let formats::Game { start, moves, .. } = formats::Game::parse(conventions, text)?;
        Ok(Game::new(start, &moves)?)
    }

    pub fn origin(&self) -> Position {
        self.origin
    }

    /// The moves since the origin.
    pub fn moves(&self) -> Vec<Column> {
        self.history.iter().map(|(cell, _)| cell.column).collect()
    }

    pub fn position(&self) -> Position {
        self.history.last().map_or(self.origin, |&(_, position)| position)
    }

    /// Where the latest disc landed.
    pub fn last_disc(&self) -> Option<Cell> {
        self.history.last().map(|&(cell, _)| cell)
    }

    pub fn play(&mut self, column: Column) -> Result<(), IllegalMove> {
        let position = self.position();
        self.history.push((position.landing_cell(column)?, position.play(column)?));
        self.undone.clear();
        Ok(())
    }

    /// Takes back the latest move of a player that `owns` accepts, and all moves after it.
    /// Gives false, and changes nothing, if there is no such move.
    pub fn undo(&mut self, owns: impl Fn(Player) -> bool) -> bool {
        let mover = |index: usize| Player::at_ply(self.origin.ply() + index);
        let latest = (self.given..self.history.len()).rfind(|&index| owns(mover(index)));
        latest.inspect(|&index| self.undone.push(self.history.split_off(index))).is_some()
    }

    /// Plays again what the last `undo` took back. Gives false if there is nothing.
    pub fn redo(&mut self) -> bool {
        self.undone.pop().map(|moves| self.history.extend(moves)).is_some()
    }

    /// The FEN that the moves start from, unless that is the empty board.
    pub fn origin_fen(&self) -> Option<String> {
        (self.origin.ply() > 0).then(|| self.origin.fen())
    }

    /// The moves since the origin, as `position moves` takes them.
    pub fn packed_moves(&self, notation: Notation) -> String {
        notation.packed(self.origin.rules(), &self.moves())
    }
}
