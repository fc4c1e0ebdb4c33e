//! Why a book, a journal or a network cannot be used.

use std::io;
use std::path::{Path, PathBuf};

use crate::board::Rules;

/// A fault, and the file that has it.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub struct FileError {
    path: PathBuf,
    fault: FileFault,
}

impl FileError {
    /// Whether the file was read, and its bytes are not those of its kind.
    pub fn is_damage(&self) -> bool {
        matches!(
            self.fault,
            FileFault::Foreign(_) | FileFault::Truncated | FileFault::Damaged { .. }
        )
    }
}

#[derive(Debug, thiserror::Error)]
pub enum FileFault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("not a fourfold {0}")]
    Foreign(&'static str),
    #[error("format version {0}, which this version of fourfold cannot read")]
    Version(u8),
    #[error("made for rules that this version of fourfold does not play")]
    UnknownRules,
    #[error("made for {found}, not {wanted}")]
    OtherRules { found: Rules, wanted: Rules },
    #[error("the file is truncated")]
    Truncated,
    #[error("a {name} has at most {most_mib} MiB")]
    TooLarge { name: &'static str, most_mib: u64 },
    #[error("the {name} is damaged: {cause}")]
    Damaged { name: &'static str, cause: &'static str },
    /// The file is sound, but cannot be used for this reason.
    #[error("{0}")]
    Unusable(&'static str),
}

impl FileFault {
    /// Fails unless a file that is made for `found` is the one for `wanted`.
    pub fn ensure_rules(found: Rules, wanted: Rules) -> Result<(), FileFault> {
        if found == wanted { Ok(()) } else { Err(FileFault::OtherRules { found, wanted }) }
    }

    /// This fault, in the file at `path`.
    pub fn at(self, path: &Path) -> FileError {
        FileError { path: path.to_owned(), fault: self }
    }
}
