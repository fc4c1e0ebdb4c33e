//! The search's table entries. Each is one word, so threads cannot tear it.
//!
//! ```text
//! 63        26 25 24 23   22   21     18 17    12 11     0
//! |  check    | age |lower|upper| column |  depth |  value |
//! ```
//!
//! A probe meets four entries, so it takes another position's for its own once in 2^36 times.

use super::Breadth;
use super::value::{Value, Window};
use crate::board::{Bits, Column};
use crate::table::{Slot, Table};

/// The lowest bit and the width of a field.
#[derive(Clone, Copy)]
struct Field(u32, u32);

const VALUE: Field = Field(0, Value::BITS);
const DEPTH: Field = Field(12, 6);
const COLUMN: Field = Field(18, 4);
const IS_UPPER: Field = Field(22, 1);
const IS_LOWER: Field = Field(23, 1);
const AGE: Field = Field(24, 2);
const CHECK: Field = Field(26, 38);

/// The plies of depth that an entry's claim to its place loses with each move of the game.
const DEPTH_PER_AGE: i64 = 8;

impl Field {
    #[inline(always)]
    const fn max(self) -> u64 {
        (1 << self.1) - 1
    }

    #[inline(always)]
    fn get(self, word: u64) -> u64 {
        word >> self.0 & self.max()
    }

    #[inline(always)]
    fn put(self, value: u64) -> u64 {
        (value & self.max()) << self.0
    }
}

/// What a search of one position found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub value: Value,
    pub depth: usize,
    /// The best move, or the one to try first.
    pub column: Column,
    /// Whether the position is worth at least `value`.
    pub is_lower: bool,
    /// Whether the position is worth at most `value`.
    pub is_upper: bool,
}

impl Entry {
    /// Whether `value` can stand for a search to `depth` within `window`.
    #[inline(always)]
    pub fn settles(self, depth: usize, window: Window) -> bool {
        let is_deep = self.depth >= depth;
        (self.is_lower && self.value >= window.beta && (is_deep || self.value.is_win()))
            || (self.is_upper && self.value <= window.alpha && (is_deep || self.value.is_loss()))
    }
}

/// Where a position's entry belongs, and how to recognize it.
#[derive(Clone, Copy)]
pub struct Address {
    slot: Slot,
    check: u64,
}

/// The table, as one search sees it.
#[derive(Clone, Copy)]
pub struct Entries<'a> {
    table: &'a Table,
    age: u64,
    /// Keeps each breadth's entries apart, since depth proves nothing in a selective search.
    salt: u64,
}

impl<'a> Entries<'a> {
    /// The view of a search from a position with `ply` discs.
    pub fn new(table: &'a Table, ply: usize, breadth: Breadth) -> Entries<'a> {
        Entries { table, age: ply as u64 / 2, salt: scramble(breadth as u64) }
    }

    /// Finds the bucket of the position with this key, and starts to load it.
    #[inline(always)]
    pub fn locate<B: Bits>(self, key: B) -> Address {
        let key: u128 = key.into();
        let hash = scramble(self.salt ^ key as u64 ^ scramble((key >> u64::BITS) as u64));
        let slot = self.table.slot(hash);
        self.table.prefetch(slot);
        // The slot comes from the high bits, and the check from the low ones.
        Address { slot, check: hash & CHECK.max() }
    }

    #[inline(always)]
    pub fn probe(self, address: Address) -> Option<Entry> {
        let bucket = self.table.read(address.slot);
        let word =
            bucket.into_iter().find(|&word| word != 0 && CHECK.get(word) == address.check)?;
        Some(Entry {
            value: Value::unpack(VALUE.get(word)),
            depth: DEPTH.get(word) as usize,
            column: Column::new(COLUMN.get(word) as u8),
            is_lower: IS_LOWER.get(word) == 1,
            is_upper: IS_UPPER.get(word) == 1,
        })
    }

    /// Replaces the position's own entry, or else the one that is least worth keeping.
    #[inline(always)]
    pub fn store(self, address: Address, entry: Entry) {
        let bucket = self.table.read(address.slot);
        let mut victim = (i64::MAX, 0);
        for (way, word) in bucket.into_iter().enumerate() {
            let moves_ago = self.age.wrapping_sub(AGE.get(word)) & AGE.max();
            let worth = DEPTH.get(word) as i64 - DEPTH_PER_AGE * moves_ago as i64;
            let is_free = word == 0 || CHECK.get(word) == address.check;
            victim = victim.min((if is_free { i64::MIN } else { worth }, way));
        }
        let word = VALUE.put(entry.value.pack())
            | DEPTH.put((entry.depth as u64).min(DEPTH.max()))
            | COLUMN.put(entry.column.index() as u64)
            | IS_UPPER.put(entry.is_upper.into())
            | IS_LOWER.put(entry.is_lower.into())
            | AGE.put(self.age)
            | CHECK.put(address.check);
        self.table.write(address.slot, victim.1, word);
    }
}

/// The finalizer of SplitMix64: one to one, and each bit depends on all bits of `word`.
#[inline(always)]
fn scramble(word: u64) -> u64 {
    let word = (word ^ word >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let word = (word ^ word >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ word >> 31
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Score;
    use crate::table::HashSize;

    #[test]
    fn extreme_entries_come_back_and_depth_is_never_overstated() {
        let table = Table::new(HashSize::from_mib(1).unwrap(), 1).unwrap();
        let entries = Entries::new(&table, 107, Breadth::Full);
        for (key, score) in [(1_u128, 55), (1 << 64, -55)] {
            let (value, column) = (Value::proven(Score::new(score)), Column::new(11));
            let entry = Entry { value, depth: 100, column, is_lower: true, is_upper: score < 0 };
            assert_eq!(entries.probe(entries.locate(key)), None);
            entries.store(entries.locate(key), entry);
            assert_eq!(entries.probe(entries.locate(key)), Some(Entry { depth: 63, ..entry }));
        }
    }
}
