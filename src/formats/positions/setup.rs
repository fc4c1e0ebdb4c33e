//! A position as it was given: by its moves, or as a board.

use std::fmt;

use crate::board::{Column, Notation, Position};

/// A position, with the moves that reach it unless it was given as a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The position.
    pub position: Position,
    /// The moves from the empty board.
    pub moves: Option<Vec<Column>>,
}

impl From<Position> for Setup {
    fn from(position: Position) -> Setup {
        Setup { position, moves: None }
    }
}

impl Setup {
    /// The packed moves in `notation`, `startpos` or the FEN.
    pub fn written(&self, notation: Notation) -> String {
        match self.moves.as_deref() {
            None => self.position.fen(),
            Some([]) => "startpos".to_owned(),
            Some(moves) => notation.packed(self.position.rules(), moves),
        }
    }
}

/// Writes the packed moves, `startpos` or the FEN.
impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.written(Notation::Digits))
    }
}
