//! A section that lists the slots of its ply that have a score.
//!
//! It is parts, each a run of entries. An entry has a slot's number as a varint, less that of the
//! entry before it in the run, and its code. Slots are numbered by heights, then by colouring.

use super::parts::Parts;
use super::{IMPOSSIBLE_SCORE, MISSHAPEN, OUT_OF_ORDER};
use crate::book::{Entry, Slot, Slots};
use crate::system::files::FileFault;

/// The entries in a run, which is read from its start.
const RUN: usize = 32;

#[derive(Clone, Copy, Default)]
pub struct Sparse<'a> {
    runs: Parts<'a>,
}

impl<'a> Sparse<'a> {
    /// Appends the section that holds `entries`, which are in order.
    pub fn write(entries: impl Iterator<Item = (Slot, Entry)>, bytes: &mut Vec<u8>) {
        let (mut runs, mut entries) = (Vec::new(), entries.peekable());
        while entries.peek().is_some() {
            let (mut run, mut last) = (Vec::new(), 0);
            for (slot, score) in entries.by_ref().take(RUN) {
                let step = number(slot) - std::mem::replace(&mut last, number(slot));
                run = postcard::to_extend(&(step, score.code()), run).expect("a vector grows");
            }
            runs.push(run);
        }
        Parts::write(&runs, bytes);
    }

    #[inline]
    pub fn new(bytes: &'a [u8]) -> Option<Sparse<'a>> {
        let (runs, rest) = Parts::split(bytes)?;
        rest.is_empty().then_some(Sparse { runs })
    }

    /// Fails unless the section is safe to rely on.
    pub fn check(self, slots: &Slots, ply: usize) -> Result<(), FileFault> {
        let end = number(Slot { ply, heights: slots.heights(ply), colouring: 0 });
        let is_run = |run| (1..=RUN).contains(&read_run(run).count());
        let entries = || self.runs.iter().flat_map(read_run);
        if !self.runs.iter().all(is_run) || entries().any(|(number, _)| number >= end) {
            Err(MISSHAPEN)
        } else if !entries().is_sorted_by(|(left, _), (right, _)| left < right) {
            Err(OUT_OF_ORDER)
        } else if !entries().all(|(_, score)| score.is_possible(slots.rules(), ply)) {
            Err(IMPOSSIBLE_SCORE)
        } else {
            Ok(())
        }
    }

    pub fn find(self, slot: Slot) -> Option<Entry> {
        let (wanted, mut start, mut end) = (number(slot), 0, self.runs.count());
        while end - start > 1 {
            let middle = start.midpoint(end);
            let (first, _) = read_run(self.runs.get(middle)).next()?;
            (start, end) = if first <= wanted { (middle, end) } else { (start, middle) };
        }
        let (found, score) =
            read_run(self.runs.get(start)).find(|&(number, _)| number >= wanted)?;
        (found == wanted).then_some(score)
    }

    /// The entries, in order.
    pub fn entries(self, ply: usize) -> impl Iterator<Item = (Slot, Entry)> {
        let colourings = u128::from(Slot::colourings(ply));
        self.runs.iter().flat_map(read_run).map(move |(number, score)| {
            let (heights, colouring) = ((number / colourings) as u64, (number % colourings) as u64);
            (Slot { ply, heights, colouring }, score)
        })
    }
}

fn number(slot: Slot) -> u128 {
    u128::from(slot.heights) * u128::from(Slot::colourings(slot.ply)) + u128::from(slot.colouring)
}

fn read_run(mut run: &[u8]) -> impl Iterator<Item = (u128, Entry)> {
    let mut number = 0_u128;
    std::iter::from_fn(move || {
        let ((step, score), rest) = postcard::take_from_bytes(run).ok()?;
        (number, run) = (number.saturating_add(step), rest);
        Some((number, Entry::from_code(score)))
    })
}
