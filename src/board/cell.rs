//! Places on the board.

use derive_more::Display;
use serde::Serialize;
use smallvec::SmallVec;

/// A column, which is also a move. Columns order from left to right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Column(u8);

/// A list of moves, such as the legal ones or a line of play.
pub type Moves = SmallVec<[Column; 16]>;

impl Column {
    /// The column with `index` others to its left.
    #[inline]
    pub const fn new(index: u8) -> Column {
        Column(index)
    }

    /// The column's place, counted from 0 at the left.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The column's place as people count it, from 1 at the left.
    #[inline]
    pub const fn number(self) -> usize {
        self.index() + 1
    }

    /// The column's lower-case letter; `?` for a column that is past the alphabet.
    pub fn letter(self) -> char {
        ('a'..='z').nth(self.index()).unwrap_or('?')
    }
}

/// A place for one disc, written like `d1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, Serialize)]
#[display("{}{}", column.letter(), row + 1)]
pub struct Cell {
    /// The cell's column.
    pub column: Column,
    /// The number of cells below it.
    pub row: usize,
}
