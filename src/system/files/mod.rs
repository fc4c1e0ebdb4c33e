//! What the files that fourfold writes have in common.

#[cfg(not(target_family = "wasm"))]
mod atomic;
mod choice;
mod error;
mod frame;
mod lock;
mod log;
mod records;

#[cfg(not(target_family = "wasm"))]
pub use atomic::write_atomically;
pub use choice::{Asset, Choice};
pub use error::{FileError, FileFault};
pub use frame::{CHECKSUM_BYTES, FileKind, Preamble, with_checksum, without_checksum};
pub use log::{AppendLog, Create};
pub use records::{Records, as_record};

/// WebAssembly has no files.
#[cfg(target_family = "wasm")]
pub fn write_atomically(
    _: &std::path::Path,
    _: impl FnOnce(&mut std::fs::File) -> std::io::Result<()>,
) -> std::io::Result<()> {
    Err(std::io::ErrorKind::Unsupported.into())
}
