//! Keeps each score as soon as it is found, so that a killed build loses nothing.
//!
//! ```text
//! preamble   "fourwork", then as in a book
//! records    key code (u128), ply, i8 score, CRC-32 of those 18 bytes
//! ```

use std::fs::{self, File, TryLockError};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::{BookError, Fault, Key, Scores};
use crate::board::{Rules, Score};
use crate::files::{FileKind, FrameFault, with_checksum, without_checksum};

const JOURNAL: FileKind = FileKind { magic: *b"fourwork", version: 1, name: "book journal" };
const RECORD_BYTES: usize = 22;

/// A file of scores that only grows. One process has it at a time.
pub struct Journal {
    path: PathBuf,
    file: Mutex<File>,
}

impl Journal {
    /// Opens or starts the journal of the book that is to be at `book`, and gives what it holds.
    pub fn beside(book: &Path, rules: Rules) -> Result<(Journal, Scores), BookError> {
        let path = book.with_added_extension("journal");
        let (file, scores) = open(&path, rules).map_err(|fault| fault.at(&path))?;
        Ok((Journal { path, file: Mutex::new(file) }, scores))
    }

    /// Appends one score.
    pub fn record(&self, key: Key, score: Score) -> Result<(), BookError> {
        let fields = [&key.code.to_le_bytes()[..], &[key.ply, score.value().cast_unsigned()]];
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let written = file.write_all(&with_checksum(fields.concat()));
        written.map_err(|error| Fault::from(error).at(&self.path))
    }

    /// Deletes the file, once the book is safe.
    pub fn remove(&self) -> Result<(), BookError> {
        fs::remove_file(&self.path).map_err(|error| Fault::from(error).at(&self.path))
    }
}

fn open(path: &Path, wanted: Rules) -> Result<(File, Scores), Fault> {
    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    // Where the file system has no locks, go on without.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        return Err(Fault::Busy);
    }
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    if let Some(unwritten) = JOURNAL.preamble(wanted).strip_prefix(&bytes[..]) {
        file.write_all(unwritten)?;
        return Ok((file, Scores::new()));
    }
    let (found, records) = JOURNAL.read_preamble(&bytes)?;
    FrameFault::ensure_rules(found, wanted)?;
    let (records, torn) = records.as_chunks();
    // Filled out, a torn record is just a damaged one, and the next starts in its place.
    if !torn.is_empty() {
        file.write_all(&[0; RECORD_BYTES][torn.len()..])?;
    }
    Ok((file, records.iter().filter_map(read_record).collect()))
}

/// A damaged record gives nothing, so its position is solved again.
fn read_record(record: &[u8; RECORD_BYTES]) -> Option<(Key, Score)> {
    let (&code, &[ply, score]) = without_checksum(record)?.split_first_chunk()? else {
        return None;
    };
    Some((Key { ply, code: u128::from_le_bytes(code) }, Score::new(score.cast_signed())))
}
