//! What any program needs of its machine: the clock, threads, memory, the CPU, files and text.
//!
//! On WebAssembly the clock is the host's, and no thread can be started.

pub mod cpu;
pub mod files;
mod memory;
mod parallel;
mod shard;
pub mod text;

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{Builder, Scope, ScopedJoinHandle};

/// A clock that stands still while this thread waits for a core, where the system has one.
#[cfg(not(target_family = "wasm"))]
pub use cpu_time::ThreadTime;
pub use memory::{HashError, HashSize, Pages};
pub use parallel::parallel_map;
pub use shard::Shard;
pub use std::thread::{scope, sleep};
pub use web_time::Instant;
#[cfg(target_family = "wasm")]
pub use web_time::Instant as ThreadTime;

/// Long work calls this with its node count every few hundred nodes, and gives up once it says so.
pub type Stop<'a> = &'a mut dyn FnMut(u64) -> bool;

/// Without threads, nothing may wait: no other thread could end the wait.
pub const HAS_THREADS: bool = cfg!(not(target_family = "wasm"));

/// Starts a thread that is never joined. `purpose` completes "cannot start a thread to".
pub fn spawn(purpose: &str, work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    Builder::new().spawn(work).map(drop).map_err(|cause| refusal(purpose, cause))
}

/// Like [`spawn`], for a thread that ends within `scope`.
pub fn spawn_in<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    purpose: &str,
    work: impl FnOnce() -> T + Send + 'scope,
) -> io::Result<ScopedJoinHandle<'scope, T>> {
    Builder::new().spawn_scoped(scope, work).map_err(|cause| refusal(purpose, cause))
}

/// Takes the lock, even if a thread has panicked while it held it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn refusal(purpose: &str, cause: io::Error) -> io::Error {
    io::Error::new(cause.kind(), format!("cannot start a thread to {purpose}: {cause}"))
}
