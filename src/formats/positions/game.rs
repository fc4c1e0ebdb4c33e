//! What is read: a position, and the way there.

use std::fmt;

use super::words::{integer, is_damaged, split_at_moves};
use super::{Conventions, ReadFault, Result, quote};
use crate::board::{Column, Notation, Position};

/// Legal moves, from the empty board or from a board that was given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// The position before the moves.
    pub start: Position,
    /// The moves.
    pub moves: Vec<Column>,
    /// The position after them.
    pub end: Position,
    is_from_board: bool,
}

/// A position, with the moves that reach it unless it was given as a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The position.
    pub position: Position,
    /// The moves from the empty board.
    pub moves: Option<Vec<Column>>,
}

impl Game {
    pub(super) fn new(start: Position, is_from_board: bool) -> Game {
        Game { start, moves: Vec::new(), end: start, is_from_board }
    }

    pub(super) fn is_legal(conventions: &Conventions, moves: &str) -> bool {
        Position::new(conventions.rules).play_text_in(conventions.notation(), moves).is_ok()
    }

    /// This game, and then the moves in `text`, which a spreadsheet may have taken for a number.
    pub(super) fn then(mut self, conventions: &Conventions, text: &str) -> Result<Game> {
        let (text, later) = split_at_moves(text);
        // `4.453e+03` has all its digits, and `4.45e+03` does not.
        let written = text.find(['e', 'E']).unwrap_or(text.len());
        let is_number = text.contains('.') && !text.starts_with(['0', '+']);
        let number = is_number.then(|| integer(text)).flatten().map(|it| it.to_string());
        let number = number.filter(|it| it.len() < written.min(16) && !text.ends_with('.'));
        let moves = if text.eq_ignore_ascii_case("startpos") { "" } else { text };
        let moves = number.as_deref().unwrap_or(moves);
        for moves in [moves, later].into_iter().filter(|moves| !moves.is_empty()) {
            let (end, columns) = match self.end.play_text_in(conventions.notation(), moves) {
                Err(_) if moves.contains('\u{fffd}') => return Err(ReadFault::Undecodable),
                Err(_) if is_damaged(moves) => {
                    return Err(ReadFault::SpreadsheetDamage(quote(moves)));
                }
                played => played?,
            };
            self.end = end;
            self.moves.extend(columns);
        }
        Ok(self)
    }

    pub(super) fn setup(&self) -> Setup {
        let is_board = self.is_from_board && (self.start.ply() > 0 || self.moves.is_empty());
        Setup { position: self.end, moves: (!is_board).then(|| self.moves.clone()) }
    }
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
