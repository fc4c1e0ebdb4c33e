//! Adds to a book's proof the moves that are dear to find.

use super::strategy::{Duty, at_least, duties, is_open, open_duties, slot_of};
use super::{Book, Cost, Header, Journal, MAX_PLY, Progress, Scores, Slots, encode};
use crate::board::Column;
use crate::system::files::FileError;

/// One run of deepening. Its journal has the duties that proved cheap, which leave no other trace.
pub struct Deepening {
    header: Header,
    slots: Slots,
    scores: Scores,
    claims: Scores,
    most_nodes: u64,
    journal: Journal,
}

impl Deepening {
    /// Sets out to answer each duty of the proof in `book` that takes more than `most_nodes`.
    pub fn resume(book: &Book, most_nodes: u64, mut journal: Journal) -> Result<Self, FileError> {
        // How much there is to do shows only on the way.
        let plan = Progress { depth: MAX_PLY, done: 0, total: 0 };
        journal.claim(plan, journal.work().scores.iter().count())?;
        journal.record_plan(plan)?;
        let (header, slots) = (book.header(), book.slots().clone());
        let (scores, claims) = (book.scores()?, book.claims()?);
        Ok(Deepening { header, slots, scores, claims, most_nodes, journal })
    }

    /// The duties that the proof leaves to the solver, with neighbours together.
    pub fn open_duties(&self) -> Vec<Duty> {
        open_duties(&self.slots, &self.claims)
    }

    /// Whether the proof should answer `duty`. If need be, `measure` gives the nodes that finding a
    /// move takes, unless they are too many.
    pub fn is_dear(
        &mut self,
        duty @ (position, target): Duty,
        measure: impl FnOnce() -> Option<u64>,
    ) -> Result<bool, FileError> {
        let has_room = position.outcome().is_none() && position.ply() + 1 < MAX_PLY;
        if !has_room || !is_open(&self.slots, &self.claims, duty) {
            return Ok(false);
        }
        let (slot, score) = (slot_of(&self.slots, &position), at_least(target));
        let known = self.journal.work().costs.get(&slot);
        if known.is_some_and(|it| it.score == score && it.nodes <= self.most_nodes) {
            return Ok(false);
        }
        let Some(nodes) = measure() else { return Ok(true) };
        self.journal.record_cost(slot, Cost { score, nodes }).map(|()| false)
    }

    /// Adds that `column` fulfils the duty, and gives the duties that follow from that.
    pub fn answer(&mut self, (position, target): Duty, column: Column) -> Vec<Duty> {
        let Some(child) = position.play(column).ok().filter(|it| it.outcome().is_none()) else {
            return Vec::new();
        };
        let claim = -at_least(target);
        self.claims.narrow(slot_of(&self.slots, &child), claim);
        duties(&child, claim).collect()
    }

    /// The bytes of the book, with the moves so far.
    pub fn to_bytes(&self) -> Vec<u8> {
        encode(self.header, &self.scores, &self.claims)
    }

    /// Ends the work, which must be in the book by now.
    pub fn finish(&self) -> Result<(), FileError> {
        self.journal.remove()
    }
}
