//! All that a journal says of the work on a book.

use std::collections::{BTreeMap, BTreeSet};

use super::JOURNAL;
use super::record::{Record, read_version_1, unpack};
use crate::board::Score;
use crate::book::scores::is_possible;
use crate::book::{Scores, Slot, Slots};
use crate::system::files::{FileFault, Preamble, Records};

/// What the runs so far have found. A damaged record adds nothing, so its positions are solved again.
pub struct Work {
    pub slots: Slots,
    /// The journal's format version.
    pub version: u8,
    /// The journal's length.
    pub bytes: usize,
    /// The length of what follows its last whole record.
    pub(super) torn: usize,
    /// The scores that are bound for the book.
    pub scores: Scores,
    /// The positions that compete for a place in it.
    pub costs: BTreeMap<Slot, Cost>,
    /// How far the last run has come. Version 1 does not say.
    pub progress: Option<Progress>,
    /// The depth and the total of every run.
    pub(super) plans: BTreeSet<(usize, usize)>,
}

/// A score, and the nodes that it took from an empty table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cost {
    pub score: Score,
    pub nodes: u64,
}

/// A run has solved `done` of the `total` positions that it needs, of at most `depth` discs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub depth: usize,
    pub done: usize,
    pub total: usize,
}

impl Work {
    pub(super) fn read(bytes: &[u8]) -> Result<Work, FileFault> {
        let (Preamble { version, rules }, records) = JOURNAL.read_preamble(bytes)?;
        let mut work = Work {
            slots: Slots::new(rules),
            version,
            bytes: bytes.len(),
            torn: 0,
            scores: Scores::default(),
            costs: BTreeMap::new(),
            progress: None,
            plans: BTreeSet::new(),
        };
        if version == 1 {
            for record in records.as_chunks().0 {
                if let Some((slot, score)) = read_version_1(&work.slots, record) {
                    work.add_score(slot, score);
                }
            }
        } else {
            let mut records = Records::new(records);
            records.by_ref().filter_map(Record::read).for_each(|record| work.add(record));
            work.torn = records.torn();
        }
        Ok(work)
    }

    /// Every score that has been found.
    pub fn entries(&self) -> impl Iterator<Item = (Slot, Score)> {
        let measured = self.costs.iter().map(|(&slot, cost)| (slot, cost.score));
        self.scores.iter().chain(measured.filter(|&(slot, _)| self.scores.get(slot).is_none()))
    }

    pub(super) fn add(&mut self, record: Record) {
        match record {
            Record::Plan { depth, total, done } => {
                let (depth, done, total) = (depth.into(), done as usize, total as usize);
                self.progress = Some(Progress { depth, done, total });
                self.plans.insert((depth, total));
            }
            Record::Scores { first, width, symbols } if self.slots.has(first) => {
                unpack(first, width, &symbols)
                    .for_each(|(slot, score)| self.add_score(slot, score));
            }
            Record::Cost { slot, score, nodes } if self.admits(slot, Score::new(score)) => {
                self.costs.insert(slot, Cost { score: Score::new(score), nodes });
                self.advance();
            }
            Record::Scores { .. } | Record::Cost { .. } => {}
        }
    }

    fn add_score(&mut self, slot: Slot, score: Score) {
        if self.admits(slot, score) {
            self.scores.insert(slot, score);
            self.advance();
        }
    }

    fn admits(&self, slot: Slot, score: Score) -> bool {
        self.slots.has(slot) && is_possible(self.slots.rules(), slot.ply, score)
    }

    fn advance(&mut self) {
        if let Some(progress) = &mut self.progress {
            progress.done = progress.total.min(progress.done + 1);
        }
    }
}
