//! Why a line was refused.

use itertools::Itertools;

use crate::board::{FenError, LONGEST_QUOTE, MoveError, RulesError, excerpt};
use crate::prove::ProofTreeError;
use crate::system::HashError;
use crate::system::files::FileError;
use crate::system::text::LONGEST_LINE;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("unknown command '{0}': 'help' lists the commands")]
    UnknownCommand(String),
    #[error("unknown option '{0}': 'uci' lists the options")]
    UnknownOption(String),
    #[error("unexpected '{word}': expected {expected}")]
    Unexpected { word: String, expected: &'static str },
    #[error("'{name}' needs {expected}")]
    Missing { name: String, expected: String },
    #[error("'{name}' needs {expected}, not '{value}'")]
    BadValue { name: String, value: String, expected: String },
    #[error(transparent)]
    Line(#[from] BadLine),
    #[error("'{0}' was dropped: too many commands wait for a search that only 'stop' can end")]
    Overflow(String),
    #[error("searchmoves: {0}")]
    SearchMoves(MoveError),
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error(transparent)]
    Hash(#[from] HashError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Proof(#[from] ProofTreeError),
}

/// Why a line has no text.
#[derive(Debug, thiserror::Error)]
pub enum BadLine {
    #[error("the line is not valid UTF-8")]
    NotUtf8,
    #[error("the line is longer than {} KiB", LONGEST_LINE / 1024)]
    TooLong,
}

impl Error {
    pub fn missing(name: &str, expected: &str) -> Error {
        Error::Missing { name: name.into(), expected: expected.into() }
    }

    pub fn bad_value(name: &str, value: &str, expected: &str) -> Error {
        Error::BadValue { name: name.into(), value: value.into(), expected: expected.into() }
    }

    /// The reply to a line that is refused.
    pub fn reply(&self) -> String {
        format!("info string error: {}", self.plain())
    }

    /// The reply to a line that is carried out without the part that has this fault.
    pub fn warning(&self) -> String {
        format!("info string warning: {}; it is ignored", self.plain())
    }

    /// One line of plain text, whatever the input held.
    fn plain(&self) -> String {
        self.to_string().split_whitespace().map(|it| excerpt(it, LONGEST_QUOTE)).join(" ")
    }
}
