//! Writes files so that a kill leaves the old one or the new one, never a part.

use std::fs::{self, File};
use std::io;
use std::path::Path;

/// Replaces the file at `path` by what `write` writes, or else leaves it as it is.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    // A device or a pipe is written to, and a link is followed: neither is replaced.
    if path.exists() && !path.is_file() {
        return write(&mut File::create(path)?);
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    // Unlike a usual temporary file, this one gets the permissions of any new file.
    let mut draft = tempfile::Builder::new()
        .make_in(path.parent().unwrap_or(&path), |draft| File::create_new(draft))?;
    write(draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}
