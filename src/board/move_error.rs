//! Why written moves were refused.

use super::{IllegalMove, shortened};

/// A move in a list that cannot be read or played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number} '{}': {fault}", .text.escape_debug())]
#[non_exhaustive]
pub struct MoveError {
    /// The move's place in the list, from 1.
    pub number: usize,
    /// The move as it was written.
    pub text: String,
    /// What is wrong with it.
    pub fault: MoveFault,
}

/// What is wrong with a written move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveFault {
    /// The text names no column on any board.
    #[error("not a move")]
    NotAMove,
    /// The text is the number 0.
    #[error("no such column: columns count from 1")]
    ColumnZero,
    /// The text is a number past the right edge, where columns count from 0.
    #[error("no such column: columns count from 0 to {last}")]
    PastLastColumn {
        /// The number of the rightmost column.
        last: usize,
    },
    /// A number of a numbered record is out of sequence.
    #[error("the record's next number should be {due}")]
    WrongNumber {
        /// The number that comes next.
        due: usize,
    },
    /// The text is a square, but not the one where the disc lands.
    #[error("a disc in that column lands on row {lands_on}")]
    WrongRow {
        /// The right row, counted from 1 at the bottom.
        lands_on: usize,
    },
    /// The text is several moves, but it stands in a list or apart from others.
    #[error("not one move: pack all the moves, or set each apart")]
    NotOneMove,
    /// Letters are packed with digits, as by a program whose `a` is column 10.
    #[error("packed moves are all digits or all letters, and a is column 1")]
    MixedNotations,
    /// The players may not change sides now.
    #[error("no swap is allowed here: it needs a swap rule, and must follow the opener's discs")]
    NoSwap,
    /// The column cannot be played.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

impl MoveError {
    pub(super) fn new(number: usize, text: &str, fault: MoveFault) -> MoveError {
        MoveError { number, text: shortened(text), fault }
    }
}
