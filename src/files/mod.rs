//! What the files that fourfold writes have in common.

mod atomic;
mod frame;

pub use atomic::write_atomically;
pub use frame::{CHECKSUM_BYTES, FileKind, FrameFault, with_checksum, without_checksum};
