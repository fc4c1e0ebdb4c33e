//! Games as the typed calls take them, and as `read` gives them back.

use anyhow::{Context, Result, anyhow};
use fourfold::{Cell, Column, Conventions, Game, Notation, Player, Position, ReadFault, Rules};
use serde::{Deserialize, Serialize};

/// `GameInput` of `src/types.ts`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a position as text, or an object")]
pub struct GameInput {
    position: Option<String>,
    moves: Option<MovesInput>,
    #[serde(default)]
    rules: RulesInput,
    marks: Option<[String; 3]>,
    layout: Option<String>,
    first: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected text, or an array of columns that count from 0")]
enum MovesInput {
    Text(String),
    Columns(Vec<u8>),
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct RulesInput {
    width: Option<usize>,
    height: Option<usize>,
    connect: Option<usize>,
    diagonals: Option<bool>,
}

/// `Game` of `src/types.ts`.
#[derive(Serialize)]
pub struct Description {
    moves: Vec<Column>,
    notation: String,
    positions: Vec<Board>,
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
        let conventions = Conventions::from(self.rules.read()?)
            .with_board_options(marks.as_deref(), self.layout.as_deref(), self.first.as_deref())
            .map_err(explained)?;
        let text = self.position.unwrap_or_default();
        let mut game = Game::parse(conventions, &text).map_err(explained)?;
        match self.moves.unwrap_or(MovesInput::Columns(Vec::new())) {
            MovesInput::Text(text) => game.play_text(Notation::Digits, &text)?,
            MovesInput::Columns(columns) => {
                for (index, column) in columns.into_iter().enumerate() {
                    game.play(Column::new(column)).with_context(|| format!("moves[{index}]"))?;
                }
            }
        }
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

pub fn describe(game: Game) -> Description {
    let positions = game.positions().into_iter().map(Board::new).collect();
    Description { notation: game.packed(), moves: game.moves, positions }
}

impl Board {
    fn new(position: Position) -> Board {
        let rows = || 0..position.rules().height();
        let discs = |column| rows().map(|row| position.disc_at(Cell { column, row })).collect();
        Board { position, cells: position.rules().columns().map(discs).collect() }
    }
}
