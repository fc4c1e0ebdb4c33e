//! Keeps proven bounds in the table, one word for each position.
//!
//! ```text
//! 63            18 17      11 10       4 3    0
//! |     check     |  lower   |  upper   | work |
//! ```
//!
//! A word is read and written whole, so threads can lose each other's entries but never tear one.

use super::key::Key;
use crate::board::{Score, ScoreBounds};
use crate::table::{Bucket, Slot, Table};

const WAYS: u64 = (size_of::<Bucket>() / size_of::<Entry>()) as u64;
const WORK_BITS: u32 = 4;
const BOUND_BITS: u32 = 7;
const CHECK_SHIFT: u32 = WORK_BITS + 2 * BOUND_BITS;
const MAX_WORK: u64 = (1 << WORK_BITS) - 1;

/// Beyond any score. Bounds are kept as distances from it, so the empty entry claims nothing.
const BEYOND_SCORES: i8 = 60;
const _: () = assert!(2 * (BEYOND_SCORES as u32) < 1 << BOUND_BITS);
const _: () =
    assert!((u128::BITS - 4) / 2 - 2 <= BEYOND_SCORES as u32, "nobody wins before disc 7");

#[derive(Clone, Copy)]
struct Entry(u64);

impl Entry {
    #[inline(always)]
    fn new(check: u64, bounds: ScoreBounds, work: u64) -> Entry {
        let lower = (BEYOND_SCORES + bounds.lower.value()) as u64;
        let upper = (BEYOND_SCORES - bounds.upper.value()) as u64;
        let check = check >> CHECK_SHIFT;
        Entry(((check << BOUND_BITS | lower) << BOUND_BITS | upper) << WORK_BITS | work)
    }

    #[inline(always)]
    fn is_for(self, check: u64) -> bool {
        (self.0 ^ check) >> CHECK_SHIFT == 0
    }

    #[inline(always)]
    fn bounds(self) -> ScoreBounds {
        let field = |shift: u32| (self.0 >> shift & ((1 << BOUND_BITS) - 1)) as i8;
        ScoreBounds {
            lower: Score::new(field(WORK_BITS + BOUND_BITS) - BEYOND_SCORES),
            upper: Score::new(BEYOND_SCORES - field(WORK_BITS)),
        }
    }

    /// The logarithm of the nodes that the bounds took to prove; 0 only in an empty entry.
    #[inline(always)]
    fn work(self) -> u64 {
        self.0 & MAX_WORK
    }
}

/// Where one position's entry is, or would be.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    table: &'a Table,
    slot: Slot,
    check: u64,
}

impl<'a> Place<'a> {
    /// Finds the bucket for `key`, and starts loading it.
    #[inline(always)]
    pub fn prefetched(table: &'a Table, key: Key) -> Place<'a> {
        let slot = table.slot(key.index);
        table.prefetch(slot);
        Place { table, slot, check: key.check }
    }

    /// A number that all but certainly no other position in play has.
    pub fn id(self) -> u64 {
        self.check
    }

    /// What the table knows: bounds beyond every score, if nothing.
    #[inline(always)]
    pub fn probe(self) -> ScoreBounds {
        let mut found = 0;
        for word in self.table.read(self.slot) {
            found = std::hint::select_unpredictable(Entry(word).is_for(self.check), word, found);
        }
        Entry(found).bounds()
    }

    /// Records `bounds`, which took `nodes` to prove. They replace this position's entry, or else
    /// the one in the bucket that is cheapest to prove again.
    #[inline(always)]
    pub fn store(self, bounds: ScoreBounds, nodes: u64) {
        let mut cheapest = u64::MAX;
        for (way, entry) in (0..).zip(self.table.read(self.slot).map(Entry)) {
            let worth = if entry.is_for(self.check) { 0 } else { entry.work() + 1 };
            cheapest = cheapest.min(worth * WAYS + way);
        }
        let work = u64::from(u64::BITS - nodes.leading_zeros()).clamp(1, MAX_WORK);
        self.table.write(
            self.slot,
            (cheapest % WAYS) as usize,
            Entry::new(self.check, bounds, work).0,
        );
    }
}
