//! Keeps a second writer away from a journal.

use std::fs::{File, OpenOptions, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::write_atomically;

/// A file that no other process can lock, for as long as this lives. Anyone can read it.
#[derive(derive_more::Deref, derive_more::DerefMut)]
pub struct LockedFile {
    #[deref]
    #[deref_mut]
    file: File,
    path: PathBuf,
    lock: Lock,
}

/// The handle that holds a lock, and what it is a handle of.
struct Lock(File, Place);

#[derive(Clone, Copy)]
enum Place {
    Itself,
    /// The empty `FILE.lock`. On Windows a locked file can be neither read nor replaced.
    Beside,
}

impl LockedFile {
    /// Opens the file at `path` with `options`. It is an error if another process has it.
    pub fn open(path: &Path, options: &OpenOptions) -> io::Result<LockedFile> {
        let place = if cfg!(windows) { Place::Beside } else { Place::Itself };
        LockedFile::open_with(place, path, options)
    }

    /// Gives the file what `write` writes, which also gets the old one. A kill leaves the old file or
    /// the new. The new one is open for appending.
    pub fn replace(
        self,
        write: impl FnOnce(File, &mut File) -> io::Result<()>,
    ) -> io::Result<LockedFile> {
        let LockedFile { file, path, lock } = self;
        // This closes the old file before the rename, as Windows demands.
        write_atomically(&path, |draft| write(file, draft))?;
        let file = File::options().read(true).append(true).open(&path)?;
        let lock = match lock.1 {
            Place::Itself => Lock::take(Place::Itself, &path, &file)?,
            Place::Beside => lock,
        };
        Ok(LockedFile { file, path, lock })
    }

    /// The path that it was opened by.
    pub fn path(&self) -> &Path {
        &self.path
    }

    fn open_with(place: Place, path: &Path, options: &OpenOptions) -> io::Result<LockedFile> {
        let file = options.open(path)?;
        let lock = Lock::take(place, path, &file)?;
        Ok(LockedFile { file, path: path.into(), lock })
    }
}

impl Lock {
    fn take(place: Place, path: &Path, file: &File) -> io::Result<Lock> {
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
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Lock(handle, place)),
        }
    }
}

/// Closing is not enough: a process that another thread is just starting shares the lock.
impl Drop for Lock {
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::io::Write;

    use super::*;

    #[test]
    fn a_lock_outlasts_a_replacement_lets_readers_in_and_ends_with_its_holder() {
        let places = [Some(Place::Beside), cfg!(unix).then_some(Place::Itself)];
        for place in places.into_iter().flatten() {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("journal");
            fs::write(&path, "old").unwrap();
            let lock =
                || LockedFile::open_with(place, &path, File::options().read(true).write(true));
            let holder = lock().unwrap();
            assert!(lock().is_err());

            let extend = |mut old: File, new: &mut File| {
                io::copy(&mut old, new).and_then(|_| new.write_all(b", new"))
            };
            let mut holder = holder.replace(extend).unwrap();
            holder.write_all(b", more").unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), "old, new, more");
            assert!(lock().is_err());

            let _copy = holder.lock.0.try_clone().unwrap();
            drop(holder);
            assert!(lock().is_ok());
        }
    }
}
