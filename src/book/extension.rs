//! Adds to a book the positions beyond its depth that take most nodes to solve.

use std::cmp::Reverse;
use std::sync::Mutex;

use super::costly::likely_costliest;
use super::{Book, Cost, Header, Journal, Progress, Scores, Slot, Tree, encode};
use crate::board::Position;
use crate::system::files::FileError;
use crate::system::lock;

/// The most positions that one run measures, which bounds its memory.
pub const MOST_CANDIDATES: usize = 5_000_000;

/// One run of adding to a book: a guess draws up a shortlist, and measuring decides. Threads can
/// share it.
pub struct Extension {
    header: Header,
    tree: Tree,
    /// Those of the book, and any that a killed run has bound for it.
    scores: Scores,
    /// Those of the book's proof.
    claims: Scores,
    /// The number of measured positions to add.
    count: usize,
    unmeasured: Vec<Slot>,
    journal: Mutex<Journal>,
}

impl Extension {
    /// Sets out to add to `book` the costliest `count` of the `shortlist` positions of `tree` that look
    /// costliest. A `count` of 0 adds all that `journal` has.
    pub fn resume(
        book: &Book,
        tree: Tree,
        count: usize,
        shortlist: usize,
        mut journal: Journal,
    ) -> Result<Extension, FileError> {
        let (header, mut scores, work) = (book.header(), book.scores()?, journal.work());
        let mut room = count;
        for (slot, score) in work.scores.iter() {
            if tree.slots.is_position(slot, tree.slots.discs(slot)) {
                // A weak book gains the length of a win, and no book loses an entry.
                let known = scores.get(slot);
                scores.insert(slot, known.map_or(score, |it| it.and(score).unwrap_or(it)));
                room = room.saturating_sub(known.is_none().into());
            }
        }
        let total = if room == 0 { 0 } else { shortlist.max(room).min(MOST_CANDIDATES) };
        let shortlist = likely_costliest(&tree, header.depth + 1, &scores, total);
        let unmeasured = shortlist.iter().filter(|slot| !work.costs.contains_key(slot));
        let unmeasured: Vec<_> = unmeasured.copied().collect();
        let total = shortlist.len();
        let plan = Progress { depth: tree.depth(), done: total - unmeasured.len(), total };
        if count > 0 {
            let measured = work.costs.keys().filter(|&&slot| scores.get(slot).is_none()).count();
            journal.claim(plan, measured - plan.done)?;
        }
        journal.record_plan(plan)?;
        let count = if count == 0 { usize::MAX } else { room };
        let (claims, journal) = (book.claims()?, Mutex::new(journal));
        Ok(Extension { header, tree, scores, claims, count, unmeasured, journal })
    }

    /// The positions that are still to be measured. Those that look costliest come first.
    pub fn candidates(&self) -> &[Slot] {
        &self.unmeasured
    }

    /// Has `measure` solve the position in `slot`, and records its cost.
    pub fn measure(
        &self,
        slot: Slot,
        measure: impl FnOnce(&Position) -> Cost,
    ) -> Result<(), FileError> {
        let cost = measure(&self.tree.slots.discs(slot).position(self.header.rules));
        lock(&self.journal).record_cost(slot, cost)
    }

    /// The bytes of the extended book.
    pub fn to_bytes(&self) -> Vec<u8> {
        let journal = lock(&self.journal);
        let (slots, mut scores) = (&self.tree.slots, self.scores.clone());
        let is_new =
            |slot| scores.get(slot).is_none() && slots.is_position(slot, slots.discs(slot));
        let mut measured: Vec<_> =
            journal.work().costs.iter().filter(|&(&slot, _)| is_new(slot)).collect();
        measured.sort_by_key(|(_, cost)| Reverse(cost.nodes));
        scores
            .extend(measured.into_iter().take(self.count).map(|(&slot, cost)| (slot, cost.score)));
        encode(self.header, &scores, &self.claims)
    }

    /// Ends the work, which must be in the book by now.
    pub fn finish(&self) -> Result<(), FileError> {
        lock(&self.journal).remove()
    }
}
