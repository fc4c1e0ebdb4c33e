//! Keeps a second writer away from a file. Anyone can still read it.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;

/// No other process can take the lock for as long as this lives.
pub struct Lock {
    pub handle: File,
    pub place: Place,
}

/// The file that is locked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Itself,
    /// The empty `FILE.lock`. On Windows a locked file can be neither read nor replaced.
    Beside,
}

impl Lock {
    /// Locks `file`, which was opened at `path`.
    pub fn take(place: Place, path: &Path, file: &File) -> io::Result<Lock> {
        let handle = match place {
            Place::Itself => file.try_clone()?,
            Place::Beside => {
                let beside = path.canonicalize()?.with_added_extension("lock");
                File::options().write(true).create(true).truncate(false).open(beside)?
            }
        };
        match handle.try_lock() {
            Err(TryLockError::WouldBlock) => {
                Err(io::Error::other("another process is adding to it"))
            }
            // Some network file systems have no locks, which is no reason to refuse them.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Lock { handle, place }),
        }
    }
}

/// Closing is not enough: a process that another thread is just starting shares the lock.
impl Drop for Lock {
    fn drop(&mut self) {
        let _ = self.handle.unlock();
    }
}
