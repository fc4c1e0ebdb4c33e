//! A position, and the way there.

use std::fmt;

use super::{Cell, Column, IllegalMove, MoveError, Notation, Position, Rules};
use super::{SWAP, SwapRule, Turn, linked_moves};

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
    /// The opening rule.
    pub swap_rule: SwapRule,
    /// Whether the players have changed sides under that rule.
    pub is_swapped: bool,
}

impl Game {
    /// A game with no moves yet.
    pub fn new(start: Position) -> Game {
        let swap_rule = SwapRule::None;
        Game { start, moves: Vec::new(), position: start, swap_rule, is_swapped: false }
    }

    /// The moves in `text` from the empty board, written as for [`Position::from_moves`].
    pub fn from_moves(rules: Rules, text: &str) -> Result<Game, MoveError> {
        let start = Position::new(rules);
        let (position, moves) = start.play_text(text)?;
        Ok(Game { moves, position, ..Game::new(start) })
    }

    /// Adds a move, unless it is illegal.
    pub fn play(&mut self, column: Column) -> Result<(), IllegalMove> {
        self.position = self.position.play(column)?;
        self.moves.push(column);
        Ok(())
    }

    /// Adds all the moves in `text`, whose numbers count as in `notation`; on an error, none. Under a
    /// swap rule, the word `swap` may be among them.
    pub fn play_text(&mut self, notation: Notation, text: &str) -> Result<(), MoveError> {
        let Some((offer, rest)) = text.split_once(SWAP).filter(|_| linked_moves(text).is_none())
        else {
            let (position, moves) = self.position.play_text_in(notation, text)?;
            self.position = position;
            self.moves.extend(moves);
            return Ok(());
        };
        let mut game = self.clone();
        game.play_text(notation, offer)?;
        let turns = game.moves.len() - self.moves.len() + 1;
        game.take(Turn::Swap).map_err(|fault| MoveError::new(turns, SWAP, fault))?;
        game.play_text(notation, rest)
            .map_err(|it| MoveError { number: turns + it.number, ..it })?;
        *self = game;
        Ok(())
    }

    /// This game with `column` added, which is legal.
    pub(crate) fn after(&self, column: Column) -> Game {
        let position = self.position.play(column).expect("the move is legal");
        Game { moves: [&self.moves[..], &[column]].concat(), position, ..*self }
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

    /// The moves and any swap, as one word in `notation`.
    #[doc(hidden)]
    pub fn packed_turns(&self, notation: Notation) -> String {
        let mut word = notation.packed(self.start.rules(), &self.moves);
        if self.is_swapped {
            word.insert_str(self.offered_moves().len(), SWAP);
        }
        word
    }

    /// The packed moves in `notation`, `startpos`, or `FEN moves MOVES`. A swap is among the moves,
    /// as in `4swap53`.
    pub fn written(&self, notation: Notation) -> String {
        let moves = self.packed_turns(notation);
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
