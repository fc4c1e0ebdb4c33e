//! Keeps scores as soon as they are found, so that a killed run loses little.
//!
//! A journal has the preamble of a book, with the magic word `fourwork`, and then records.

mod record;
mod work;

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;

pub use work::{Cost, Progress, Work};

use super::Slot;
use crate::board::{Rules, Score};
use crate::system::files::{FileError, FileFault, FileKind, LockedFile};
use record::Record;

const JOURNAL: FileKind =
    FileKind { magic: *b"fourwork", version: 2, name: "book journal", most_mib: 512 };
const OTHER_RUN: &str = "it belongs to a run with other flags, which `fourfold book info` describes: \
                         resume that run, or move the journal away";

/// A file of scores that only grows. One process has it at a time.
pub struct Journal {
    file: LockedFile,
    work: Work,
    /// Whether it holds scores that this run has no use for.
    is_shared: bool,
}

impl Journal {
    /// Opens or starts the journal of the book that is to be at `book`.
    pub fn beside(book: &Path, rules: Rules) -> Result<Journal, FileError> {
        let path = book.with_added_extension("journal");
        let (file, work) = open(&path, rules).map_err(|fault| fault.at(&path))?;
        Ok(Journal { file, work, is_shared: false })
    }

    /// What the file at `path` holds, if it is a journal. A run may be adding to it.
    pub fn peek(path: &Path) -> Result<Option<Work>, FileError> {
        // A pipe can be read only once, and that is left to whoever reads it as a book.
        match path.is_file().then(|| JOURNAL.read(path)) {
            None | Some(Err(FileFault::Foreign(_))) => Ok(None),
            Some(bytes) => {
                let work = bytes.and_then(|bytes| Work::read(&bytes));
                work.map(Some).map_err(|fault| fault.at(path))
            }
        }
    }

    /// All that this run and the killed ones before it have found.
    pub fn work(&self) -> &Work {
        &self.work
    }

    /// Fails if the journal is another run's, whose work would be deleted with it. This run has
    /// `plan`, and no use for `unused` of the scores.
    pub fn claim(&mut self, plan: Progress, unused: usize) -> Result<(), FileError> {
        let plans = &self.work.plans;
        self.is_shared = unused > 0;
        let is_ours = match (plan.done, unused) {
            (1.., 0) => true,
            (0, 1..) => false,
            // The scores do not tell. Version 1 has no plans.
            _ => plans.is_empty() || plans.contains(&(plan.depth, plan.total)),
        };
        if is_ours { Ok(()) } else { Err(self.blame(FileFault::Unusable(OTHER_RUN))) }
    }

    /// Notes what a run sets out to do.
    pub fn record_plan(
        &mut self,
        Progress { depth, done, total }: Progress,
    ) -> Result<(), FileError> {
        self.append(vec![Record::Plan {
            depth: depth as u8,
            total: total as u32,
            done: done as u32,
        }])
    }

    /// Appends `entries`, which are in order.
    pub fn record_scores(&mut self, entries: &[(Slot, Score)]) -> Result<(), FileError> {
        self.append(Record::of_scores(entries).collect())
    }

    pub fn record_cost(
        &mut self,
        slot: Slot,
        Cost { score, nodes }: Cost,
    ) -> Result<(), FileError> {
        self.append(vec![Record::Cost { slot, score: score.value(), nodes }])
    }

    /// Deletes the file once the book is safe, unless it holds another run's work too.
    pub fn remove(&self) -> Result<(), FileError> {
        if self.is_shared {
            return Ok(());
        }
        fs::remove_file(self.file.path()).map_err(|error| self.blame(error))
    }

    fn append(&mut self, records: Vec<Record>) -> Result<(), FileError> {
        let bytes: Vec<_> = records.iter().flat_map(Record::to_bytes).collect();
        self.file.write_all(&bytes).map_err(|error| self.blame(error))?;
        records.into_iter().for_each(|record| self.work.add(record));
        Ok(())
    }

    fn blame(&self, fault: impl Into<FileFault>) -> FileError {
        fault.into().at(self.file.path())
    }
}

/// The locked file, ready for the next record, and what it holds.
fn open(path: &Path, rules: Rules) -> Result<(LockedFile, Work), FileFault> {
    let mut file = LockedFile::open(
        path,
        File::options().read(true).write(true).create(true).truncate(false),
    )?;
    let (preamble, mut start) = (JOURNAL.preamble(rules), Vec::new());
    (&*file).take(preamble.len() as u64).read_to_end(&mut start)?;
    file.rewind()?;
    let was_just_begun =
        |version| FileKind { version, ..JOURNAL }.preamble(rules).starts_with(&start);
    if start.len() < preamble.len() && (1..=JOURNAL.version).any(was_just_begun) {
        file.write_all(&preamble)?;
        return Ok((file, Work::read(&preamble)?));
    }
    let work = Work::read(&JOURNAL.read_from(&file)?)?;
    FileFault::ensure_rules(work.slots.rules(), rules)?;
    if work.version < JOURNAL.version {
        let entries: Vec<_> = work.scores.iter().collect();
        let records = Record::of_scores(&entries).flat_map(|record| record.to_bytes());
        let upgraded: Vec<_> = preamble.into_iter().chain(records).collect();
        let file = file.replace(|_, draft| draft.write_all(&upgraded))?;
        return Ok((file, Work::read(&upgraded)?));
    }
    if work.torn > 0 {
        file.set_len((work.bytes - work.torn) as u64)?;
        file.seek(SeekFrom::End(0))?;
    }
    Ok((file, work))
}
