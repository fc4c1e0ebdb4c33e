//! Keeps scores as soon as they are found, so that a killed run loses little.
//!
//! A journal has the preamble of a book, with the magic word `fourwork`, and then records.

mod record;
mod work;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

pub use record::Progress;
pub use work::{Cost, Work};

use super::{Entry, Slot};
use crate::board::Rules;
use crate::system::files::{AppendLog, Create, FileError, FileFault, FileKind};
use record::Record;

const JOURNAL: FileKind =
    FileKind { magic: *b"fourwork", version: 2, name: "book journal", most_mib: 512 };
const OTHER_RUN: &str = "it belongs to a run with other flags, which `fourfold book info` describes: \
                         resume that run, or move the journal away";

/// A file of scores that only grows. One process has it at a time.
pub struct Journal {
    log: AppendLog,
    work: Work,
    /// Whether it holds scores that this run has no use for.
    is_shared: bool,
}

impl Journal {
    /// Opens or starts the journal of the book that is to be at `book`.
    pub fn beside(book: &Path, rules: Rules) -> Result<Journal, FileError> {
        let path = book.with_added_extension("journal");
        let (log, work) = open(&path, rules).map_err(|fault| fault.at(&path))?;
        Ok(Journal { log, work, is_shared: false })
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
    pub fn record_plan(&mut self, plan: Progress) -> Result<(), FileError> {
        self.append(vec![Record::Plan(plan)])
    }

    /// Appends `entries`, which are in order.
    pub fn record_scores(&mut self, entries: &[(Slot, Entry)]) -> Result<(), FileError> {
        self.append(Record::of_scores(entries).collect())
    }

    pub fn record_cost(&mut self, slot: Slot, cost: Cost) -> Result<(), FileError> {
        self.append(vec![Record::Cost { slot, score: cost.score.code(), nodes: cost.nodes }])
    }

    /// Deletes the file once the book is safe, unless it holds another run's work too.
    pub fn remove(&self) -> Result<(), FileError> {
        if self.is_shared {
            return Ok(());
        }
        fs::remove_file(self.log.path()).map_err(|error| self.blame(error))
    }

    fn append(&mut self, records: Vec<Record>) -> Result<(), FileError> {
        let bytes: Vec<_> = records.iter().flat_map(Record::to_bytes).collect();
        self.log.append(&bytes).map_err(|error| self.blame(error))?;
        records.into_iter().for_each(|record| self.work.add(record));
        Ok(())
    }

    fn blame(&self, fault: impl Into<FileFault>) -> FileError {
        fault.into().at(self.log.path())
    }
}

/// The log, ready for the next record, and what it holds.
fn open(path: &Path, rules: Rules) -> Result<(AppendLog, Work), FileFault> {
    let log = AppendLog::open(path, Create::IfMissing)?;
    let mut bytes =
        if was_just_begun(path, rules)? { JOURNAL.preamble(rules) } else { JOURNAL.read(path)? };
    let work = Work::read(&bytes)?;
    FileFault::ensure_rules(work.slots.rules(), rules)?;
    bytes.truncate(work.bytes - work.torn);
    if work.version < JOURNAL.version {
        let entries: Vec<_> = work.scores.iter().collect();
        bytes = JOURNAL.preamble(rules);
        bytes.extend(Record::of_scores(&entries).flat_map(|record| record.to_bytes()));
    }
    Ok((log.repair(&bytes)?, work))
}

/// Whether the file has no more than part of a preamble, of any version.
fn was_just_begun(path: &Path, rules: Rules) -> io::Result<bool> {
    let mut start = Vec::new();
    File::open(path)?.take(JOURNAL.preamble(rules).len() as u64 + 1).read_to_end(&mut start)?;
    let preamble = |version| FileKind { version, ..JOURNAL }.preamble(rules);
    Ok((1..=JOURNAL.version).any(|version| preamble(version).starts_with(&start)))
}
