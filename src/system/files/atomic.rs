//! Writes files so that a kill leaves the old one or the new one, never a part.
//!
//! Beyond `ulimit -f`, the system kills the process with `SIGXFSZ` unless that is ignored. Like any
//! kill, that may leave a draft named `.NAME.XXXXXX` beside the file.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Replaces the file at `path` by what `write` writes, or else leaves it as it is.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    // A device or a pipe is written to, and a link is followed: neither is replaced.
    if path.exists() && !path.is_file() {
        return write(&mut File::create(path)?);
    }
    let mut draft = atomic_write_file::AtomicWriteFile::open(destination(path)?)?;
    write(&mut draft)?;
    draft.commit()
}

/// Where `path` leads, even if no file is there yet.
fn destination(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Write;
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn links_and_permissions_stay() {
        let folder = tempfile::tempdir().unwrap();
        let [link, file, cycle] = ["link", "file", "cycle"].map(|name| folder.path().join(name));
        symlink("file", &link).unwrap();
        write_atomically(&link, |out| out.write_all(b"old")).unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
        write_atomically(&link, |out| out.write_all(b"new")).unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&file).unwrap(), b"new");
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);

        symlink("cycle", &cycle).unwrap();
        assert!(write_atomically(&cycle, |_| Ok(())).is_err());
    }
}
