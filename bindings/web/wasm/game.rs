//! Games as the typed calls take them, and as `read` gives them back.

use anyhow::{Context, Result, anyhow};
use fourfold::{Cell, Column, Conventions, Game, Notation, Player, Position, ReadFault, Rules};
use fourfold::{SwapRule, Turn};
use serde::{Deserialize, Serialize};

use crate::host;

/// `GameInput` of `src/types.ts`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a position as text, or an object")]
pub struct GameInput {
    position: Option<String>,
    moves: Option<MovesInput>,
    #[serde(default)]
    rules: RulesInput,
    #[serde(default)]
    swap: SwapRule,
    marks: Option<[String; 3]>,
    layout: Option<String>,
    first: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected text, or an array of columns that count from 0")]
enum MovesInput {
    Text(String),
    Turns(Vec<TurnJson>),
}

/// `Turn` of `src/results.ts`.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum TurnJson {
    Swap,
    #[serde(untagged)]
    Drop(u8),
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct RulesInput {
    width: Option<usize>,
    height: Option<usize>,
    connect: Option<usize>,
    diagonals: Option<bool>,
}

/// `Game` of `src/results.ts`.
#[derive(Serialize)]
pub struct Description {
    moves: Vec<Column>,
    notation: String,
    positions: Vec<Board>,
    swap: SwapRule,
    turns: Vec<TurnJson>,
    stages: Vec<Stage>,
}

#[derive(Serialize)]
struct Stage {
    moves: usize,
    mover: Player,
    openers_side: Player,
    offering: bool,
    may_swap: bool,
}

#[derive(Serialize)]
struct Board {
    #[serde(flatten)]
    position: Position,
    cells: Vec<Vec<Option<Player>>>,
}

impl GameInput {
    pub fn read(self) -> Result<Game> {
        let explained = |fault: ReadFault| anyhow!(fault.with_keywords());
        let marks = self.marks.map(|marks| marks.join(","));
        let mut conventions = Conventions::from(self.rules.read()?)
            .with_board_options(marks.as_deref(), self.layout.as_deref(), self.first.as_deref())
            .map_err(explained)?;
        conventions.swap_rule = self.swap;
        let text = self.position.unwrap_or_default();
        let mut game = Game::parse(conventions, &text).map_err(explained)?;
        match self.moves.unwrap_or(MovesInput::Turns(Vec::new())) {
            MovesInput::Text(text) => game.play_text(Notation::Digits, &text)?,
            MovesInput::Turns(turns) => {
                for (index, turn) in turns.into_iter().enumerate() {
                    game.take(turn.into()).with_context(|| format!("moves[{index}]"))?;
                }
            }
        }
        host::use_board(game.position.rules());
        Ok(game)
    }
}

impl RulesInput {
    fn read(self) -> Result<Rules> {
        let usual = Rules::STANDARD;
        let size = (self.width.unwrap_or(usual.width()), self.height.unwrap_or(usual.height()));
        let line_length = self.connect.unwrap_or(usual.line_length());
        Ok(Rules::from_parts(size, line_length, self.diagonals.unwrap_or(usual.diagonals()))?)
    }
}

impl From<TurnJson> for Turn {
    fn from(turn: TurnJson) -> Turn {
        match turn {
            TurnJson::Swap => Turn::Swap,
            TurnJson::Drop(column) => Turn::Drop(Column::new(column)),
        }
    }
}

impl From<Turn> for TurnJson {
    fn from(turn: Turn) -> TurnJson {
        if let Turn::Drop(column) = turn {
            TurnJson::Drop(column.index() as u8)
        } else {
            TurnJson::Swap
        }
    }
}

pub fn describe(game: Game) -> Result<Description> {
    let mut replay = Game::new(game.start).under(game.swap_rule);
    let (mut turns, mut stages) = (Vec::new(), vec![Stage::new(&replay)]);
    for (_, turn) in game.turns() {
        replay.take(turn)?;
        turns.push(turn.into());
        stages.push(Stage::new(&replay));
    }
    Ok(Description {
        notation: game.packed_turns(Notation::Digits),
        positions: game.positions().into_iter().map(Board::new).collect(),
        moves: game.moves,
        swap: game.swap_rule,
        turns,
        stages,
    })
}

impl Stage {
    fn new(game: &Game) -> Stage {
        Stage {
            moves: game.moves.len(),
            mover: game.mover(),
            openers_side: game.owner(Player::First),
            offering: game.is_offering(),
            may_swap: game.may_swap(),
        }
    }
}

impl Board {
    fn new(position: Position) -> Board {
        let rows = || 0..position.rules().height();
        let discs = |column| rows().map(|row| position.disc_at(Cell { column, row })).collect();
        Board { position, cells: position.rules().columns().map(discs).collect() }
    }
}
