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
use crate::table::Table;

const WORK_BITS: u32 = 4;
const BOUND_BITS: u32 = 7;
const CHECK_SHIFT: u32 = WORK_BITS + 2 * BOUND_BITS;
const MAX_WORK: u64 = (1 << WORK_BITS) - 1;

/// Beyond any score. Bounds are kept as distances from it, so the empty entry claims nothing.
const BEYOND_SCORES: i8 = 60;
const _: () = assert!(2 * (BEYOND_SCORES as u32) < 1 << BOUND_BITS);
const _: () = assert!(u128::BITS / 2 - 4 <= BEYOND_SCORES as u32, "4 columns have 4 spare bits");

#[derive(Clone, Copy)]
struct Entry(u64);

impl Entry {
    #[inline(always)]
    fn new(key: Key, bounds: ScoreBounds, work: u64) -> Entry {
        let lower = (BEYOND_SCORES + bounds.lower.value()) as u64;
        let upper = (BEYOND_SCORES - bounds.upper.value()) as u64;
        let check = key.check >> CHECK_SHIFT;
        Entry(((check << BOUND_BITS | lower) << BOUND_BITS | upper) << WORK_BITS | work)
    }

    #[inline(always)]
    fn is_for(self, key: Key) -> bool {
        (self.0 ^ key.check) >> CHECK_SHIFT == 0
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

/// Starts loading the bucket of `key`.
#[inline(always)]
pub fn prefetch(table: &Table, key: Key) {
    table.prefetch(table.slot(key.index));
}

/// What the table knows about `key`: bounds beyond every score, if nothing.
#[inline(always)]
pub fn probe(table: &Table, key: Key) -> ScoreBounds {
    let mut found = 0;
    for word in table.read(table.slot(key.index)) {
        found = std::hint::select_unpredictable(Entry(word).is_for(key), word, found);
    }
    Entry(found).bounds()
}

/// Records `bounds`, which took `nodes` to prove. They replace the entry for `key`, or else the
/// one in its bucket that is cheapest to prove again.
#[inline(always)]
pub fn store(table: &Table, key: Key, bounds: ScoreBounds, nodes: u64) {
    let slot = table.slot(key.index);
    let bucket = table.read(slot);
    let mut cheapest = u64::MAX;
    for (way, word) in (0..).zip(bucket) {
        let worth = if Entry(word).is_for(key) { 0 } else { Entry(word).work() + 1 };
        cheapest = cheapest.min(worth * 4 + way);
    }
    let work = u64::from(u64::BITS - nodes.leading_zeros()).clamp(1, MAX_WORK);
    table.write(slot, cheapest as usize % 4, Entry::new(key, bounds, work).0);
}
