//! A position, and the way there.

use std::fmt;

use super::{Cell, Column, IllegalMove, MoveError, Notation, Position, Rules};

/// Legal moves, from the empty board or from a board that was given.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Game {
    /// The position before the moves.
    pub start: Position,
    /// The moves.
    pub moves: Vec<Column>,
    /// The position after them.
    pub position: Position,
}

impl Game {
    /// A game with no moves yet.
    pub fn new(start: Position) -> Game {
        Game { start, moves: Vec::new(), position: start }
    }

    /// The moves in `text` from the empty board, written as for [`Position::from_moves`].
    pub fn from_moves(rules: Rules, text: &str) -> Result<Game, MoveError> {
        let start = Position::new(rules);
        let (position, moves) = start.play_text(text)?;
        Ok(Game { start, moves, position })
    }

    /// Adds a move, unless it is illegal.
    pub fn play(&mut self, column: Column) -> Result<(), IllegalMove> {
        self.position = self.position.play(column)?;
        self.moves.push(column);
        Ok(())
    }

    /// Adds all the moves in `text`, whose numbers count as in `notation`; on an error, none.
    pub fn play_text(&mut self, notation: Notation, text: &str) -> Result<(), MoveError> {
        let (position, moves) = self.position.play_text_in(notation, text)?;
        self.position = position;
        self.moves.extend(moves);
        Ok(())
    }

    /// This game with `column` added, which is legal.
    pub(crate) fn after(&self, column: Column) -> Game {
        let position = self.position.play(column).expect("the move is legal");
        Game { start: self.start, moves: [&self.moves[..], &[column]].concat(), position }
    }

    /// Takes back the moves after the first `kept`, and gives them.
    pub(crate) fn split_off(&mut self, kept: usize) -> Vec<Column> {
        self.position = self.positions()[kept];
        self.moves.split_off(kept)
    }

    /// The position before each move, and then the one after the last.
    pub fn positions(&self) -> Vec<Position> {
        let mut moves = self.moves.iter();
        std::iter::successors(Some(self.start), |it| it.play(*moves.next()?).ok()).collect()
    }

    /// Where the disc of each move landed.
    pub fn cells(&self) -> Vec<Cell> {
        let mut heights: Vec<_> =
            self.start.rules().columns().map(|column| self.start.height(column)).collect();
        let land = |&column: &Column| {
            heights[column.index()] += 1;
            Cell { column, row: heights[column.index()] - 1 }
        };
        self.moves.iter().map(land).collect()
    }

    /// The moves as one word, as [`Notation::pack`] writes them.
    pub fn packed(&self) -> String {
        Notation::pack(self.start.rules(), &self.moves)
    }

    /// The packed moves in `notation`, `startpos`, or `FEN moves MOVES`.
    pub fn written(&self, notation: Notation) -> String {
        let moves = notation.packed(self.start.rules(), &self.moves);
        match (self.start.ply(), moves.is_empty()) {
            (0, true) => "startpos".to_owned(),
            (0, false) => moves,
            (_, true) => self.start.fen(),
            (_, false) => format!("{} moves {moves}", self.start.fen()),
        }
    }
}

/// Writes the game in digits, as [`Game::written`] does.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.written(Notation::Digits))
    }
}
