//! All that a journal says of the work on a book.

use std::collections::{BTreeMap, BTreeSet};

use super::JOURNAL;
use super::record::{Progress, Record, unpack};
use crate::book::format::version_1;
use crate::book::{Entry, Scores, Slot, Slots};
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
    pub score: Entry,
    pub nodes: u64,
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
            let entries = version_1::journal_entries(work.slots.clone(), records);
            entries.for_each(|(slot, score)| work.add_score(slot, score));
        } else {
            let mut records = Records::new(records);
            records.by_ref().filter_map(Record::read).for_each(|record| work.add(record));
            work.torn = records.torn();
        }
        Ok(work)
    }

    /// Every score that has been found.
    pub fn entries(&self) -> impl Iterator<Item = (Slot, Entry)> {
        let measured = self.costs.iter().map(|(&slot, cost)| (slot, cost.score));
        self.scores.iter().chain(measured.filter(|&(slot, _)| self.scores.get(slot).is_none()))
    }

    pub(super) fn add(&mut self, record: Record) {
        match record {
            Record::Plan(plan) => {
                self.progress = Some(plan);
                self.plans.insert((plan.depth, plan.total));
            }
            Record::Scores { first, width, symbols } if self.slots.has(first) => {
                unpack(first, width, &symbols)
                    .for_each(|(slot, score)| self.add_score(slot, score));
            }
            Record::Cost { slot, score, nodes } if self.admits(slot, Entry::from_code(score)) => {
                self.costs.insert(slot, Cost { score: Entry::from_code(score), nodes });
                self.advance();
            }
            Record::Scores { .. } | Record::Cost { .. } => {}
        }
    }

    fn add_score(&mut self, slot: Slot, score: Entry) {
        if self.admits(slot, score) {
            self.scores.narrow(slot, score);
            self.advance();
        }
    }

    fn admits(&self, slot: Slot, score: Entry) -> bool {
        self.slots.has(slot) && score.is_possible(self.slots.rules(), slot.ply)
    }

    fn advance(&mut self) {
        if let Some(progress) = &mut self.progress {
            progress.done = progress.total.min(progress.done.saturating_add(1));
        }
    }
}
