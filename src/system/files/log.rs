//! The file under the journal of a book, a proof or a match.
//!
//! A run opens the log, reads the file by its path, and gives [`AppendLog::repair`] what was sound.
//! It then appends.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::lock::{Lock, Place};
use super::write_atomically;

/// A file that this process alone adds to.
pub struct AppendLog {
    file: File,
    path: PathBuf,
    lock: Lock,
}

/// Whether opening a log creates its file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Create {
    Never,
    IfMissing,
    /// A file that is there already is an error.
    Always,
}

impl AppendLog {
    /// Locks the file at `path`, and changes none of its bytes.
    pub fn open(path: &Path, create: Create) -> io::Result<AppendLog> {
        let place = if cfg!(windows) { Place::Beside } else { Place::Itself };
        AppendLog::open_with(place, path, create)
    }

    /// Makes the file hold exactly `sound`. A torn end is mended in place. Any other change replaces
    /// the file, so that a kill leaves the old one or the new.
    pub fn repair(self, sound: &[u8]) -> io::Result<AppendLog> {
        let AppendLog { mut file, path, mut lock } = self;
        let mut shared = sound.len().min(file.metadata()?.len().try_into().unwrap_or(usize::MAX));
        if starts_with(&mut file, &sound[..shared])? {
            file.set_len(shared as u64)?;
        } else {
            // Windows cannot replace an open file.
            #[allow(clippy::drop_non_drop, reason = "on WebAssembly, a file is a stub")]
            drop(file);
            write_atomically(&path, |draft| draft.write_all(sound))?;
            (file, shared) = (open_file(&path, Create::Never)?, sound.len());
            if lock.place == Place::Itself {
                lock = Lock::take(lock.place, &path, &file)?;
            }
        }
        file.seek(SeekFrom::End(0))?;
        file.write_all(&sound[shared..])?;
        Ok(AppendLog { file, path, lock })
    }

    /// Adds to a log that has been repaired.
    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(bytes)
    }

    /// Waits until all is on the disk.
    pub fn sync(&self) -> io::Result<()> {
        self.file.sync_all()
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn open_with(place: Place, path: &Path, create: Create) -> io::Result<AppendLog> {
        let file = open_file(path, create)?;
        Ok(AppendLog { lock: Lock::take(place, path, &file)?, file, path: path.into() })
    }
}

fn open_file(path: &Path, create: Create) -> io::Result<File> {
    let (if_missing, always) = (create == Create::IfMissing, create == Create::Always);
    File::options().read(true).write(true).create(if_missing).create_new(always).open(path)
}

fn starts_with(file: &mut File, start: &[u8]) -> io::Result<bool> {
    file.rewind()?;
    let mut pairs = start.iter().zip(BufReader::new(file).bytes());
    pairs.try_fold(true, |is_same, (&ours, theirs)| Ok(is_same && ours == theirs?))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_lock_outlasts_any_repair_lets_readers_in_and_ends_with_its_holder() {
        let places = [Some(Place::Beside), cfg!(unix).then_some(Place::Itself)];
        for place in places.into_iter().flatten() {
            for found in ["", "so", "sound", "sound, torn", "other", "other and longer"] {
                let folder = tempfile::tempdir().unwrap();
                let path = folder.path().join("journal");
                fs::write(&path, found).unwrap();
                let open = || AppendLog::open_with(place, &path, Create::Never);
                let holder = open().unwrap();
                assert!(open().is_err());

                let mut holder = holder.repair(b"sound").unwrap();
                holder.append(b", more").unwrap();
                assert_eq!(fs::read_to_string(&path).unwrap(), "sound, more");
                assert!(open().is_err());

                let _copy = holder.lock.handle.try_clone().unwrap();
                drop(holder);
                assert!(open().is_ok());
            }
        }
    }
}
