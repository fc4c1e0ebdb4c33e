//! What the files that fourfold writes have in common.

mod atomic;
mod choice;
mod error;
mod frame;
mod lock;
mod records;

pub use atomic::write_atomically;
pub use choice::{Asset, Choice};
pub use error::{FileError, FileFault};
pub use frame::{CHECKSUM_BYTES, FileKind, Preamble, with_checksum, without_checksum};
pub use lock::LockedFile;
pub use records::{Records, as_record};
