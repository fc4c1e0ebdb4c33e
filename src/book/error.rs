//! Why a book cannot be read or made.

use std::io;
use std::path::{Path, PathBuf};

use crate::board::Rules;

/// Why a book file cannot be used. The message names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub struct BookError {
    path: PathBuf,
    fault: Fault,
}

/// What is wrong with a book or a journal.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("not a fourfold {0}")]
    Foreign(&'static str),
    #[error("format version {0}, which this version of fourfold cannot read")]
    Version(u8),
    #[error("made for rules that this version of fourfold does not play")]
    UnknownRules,
    #[error("the file is truncated")]
    Truncated,
    #[error("the book is damaged: {0}")]
    Damaged(&'static str),
    #[error("a book has at most {} MiB", super::format::MAX_BYTES >> 20)]
    TooLarge,
    #[error("made for {found}, not {wanted}")]
    OtherRules { found: Rules, wanted: Rules },
    #[error("one shard of a book: join it to the others with `fourfold book merge`")]
    Shard,
    #[error("another process is working on this book")]
    Busy,
}

impl BookError {
    /// Whether the file was read, and its bytes are not those of a book.
    pub(crate) fn is_damage(&self) -> bool {
        matches!(self.fault, Fault::Foreign(_) | Fault::Truncated | Fault::Damaged(_))
    }
}

impl Fault {
    /// This fault, in the file at `path`.
    pub fn at(self, path: &Path) -> BookError {
        BookError { path: path.to_owned(), fault: self }
    }
}
