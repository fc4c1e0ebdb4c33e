//! Memory for transposition tables. On WebAssembly it comes from the heap.

#[cfg(unix)]
mod cgroup;
mod pages;
mod size;
#[cfg_attr(target_family = "wasm", path = "heap.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "mapping.rs")]
mod words;

pub use pages::Pages;
pub use size::{HashError, HashSize};
