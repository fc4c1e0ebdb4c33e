//! The search's table entries. Proofs pass through them, so each has its position's whole key.
//!
//! An entry is the cells of the key, and then a cell of data, which is never zero:
//!
//! ```text
//!      26     25 24  23    22   21     18 17    12 11     0
//! | breadth | age |lower|upper| column |  depth |  value |
//! ```
//!
//! A bucket holds five entries with keys of 64 bits, or three with keys of 128.

use super::Breadth;
use super::table::{Slot, Table};
use super::value::{Value, Window};
use crate::board::{Bits, Column};

/// The lowest bit and the width of a field.
#[derive(Clone, Copy)]
struct Field(u32, u32);

const VALUE: Field = Field(0, Value::BITS);
const DEPTH: Field = Field(12, 6);
const COLUMN: Field = Field(18, 4);
const IS_UPPER: Field = Field(22, 1);
const IS_LOWER: Field = Field(23, 1);
const AGE: Field = Field(24, 2);
const BREADTH: Field = Field(26, 1);

/// The plies of depth that an entry's claim to its place loses with each move of the game.
const DEPTH_PER_AGE: i32 = 8;

impl Field {
    #[inline(always)]
    const fn max(self) -> u32 {
        (1 << self.1) - 1
    }

    #[inline(always)]
    fn get(self, word: u32) -> u32 {
        word >> self.0 & self.max()
    }

    #[inline(always)]
    fn put(self, value: u32) -> u32 {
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
pub struct Address<B> {
    slot: Slot,
    key: B,
}

impl<B: Bits> Address<B> {
    const KEY_CELLS: usize = size_of::<B>() / size_of::<u32>();
    const ENTRY_CELLS: usize = Self::KEY_CELLS + 1;

    #[inline(always)]
    fn key_cell(self, index: usize) -> u32 {
        (self.key.into() >> (index as u32 * u32::BITS)) as u32
    }
}

/// The table, as one search sees it.
#[derive(Clone, Copy)]
pub struct Entries<'a> {
    table: &'a Table,
    age: u32,
    /// Each breadth has its own entries, since depth proves nothing in a selective search.
    breadth: u32,
}

impl<'a> Entries<'a> {
    /// The view of a search from a position with `ply` discs.
    pub fn new(table: &'a Table, ply: usize, breadth: Breadth) -> Entries<'a> {
        Entries { table, age: ply as u32 / 2, breadth: breadth as u32 }
    }

    /// Finds the bucket of the position with this key, and starts to load it.
    #[inline(always)]
    pub fn locate<B: Bits>(self, key: B) -> Address<B> {
        let wide: u128 = key.into();
        let slot = self.table.slot(scramble(wide as u64 ^ scramble((wide >> u64::BITS) as u64)));
        self.table.prefetch(slot);
        Address { slot, key }
    }

    #[inline(always)]
    pub fn probe<B: Bits>(self, address: Address<B>) -> Option<Entry> {
        let cells = self.table.read(address.slot);
        let mut ways = cells.chunks_exact(Address::<B>::ENTRY_CELLS);
        let data = ways.find(|way| self.is_own(way, address))?[Address::<B>::KEY_CELLS];
        Some(Entry {
            value: Value::unpack(VALUE.get(data)),
            depth: DEPTH.get(data) as usize,
            column: Column::new(COLUMN.get(data) as u8),
            is_lower: IS_LOWER.get(data) == 1,
            is_upper: IS_UPPER.get(data) == 1,
        })
    }

    /// Replaces the position's own entry, or else the one that is least worth keeping.
    #[inline(always)]
    pub fn store<B: Bits>(self, address: Address<B>, entry: Entry) {
        let data = VALUE.put(entry.value.pack())
            | DEPTH.put((entry.depth as u32).min(DEPTH.max()))
            | COLUMN.put(entry.column.index() as u32)
            | IS_UPPER.put(entry.is_upper.into())
            | IS_LOWER.put(entry.is_lower.into())
            | AGE.put(self.age)
            | BREADTH.put(self.breadth);
        let (key_cells, entry_cells) = (Address::<B>::KEY_CELLS, Address::<B>::ENTRY_CELLS);
        self.table.update(
            address.slot,
            #[inline(always)]
            |cells| {
                let mut victim = (i32::MAX, 0);
                for (index, way) in cells.chunks_exact(entry_cells).enumerate() {
                    let is_free = way[key_cells] == 0 || self.is_own(way, address);
                    let worth = if is_free { i32::MIN } else { self.worth(way[key_cells]) };
                    victim = victim.min((worth, index));
                }
                let way = &mut cells[victim.1 * entry_cells..][..entry_cells];
                (0..key_cells).for_each(|index| way[index] = address.key_cell(index));
                way[key_cells] = data;
            },
        );
    }

    /// Whether `way`, the cells of one entry, is that of `address`. No key is zero.
    #[inline(always)]
    fn is_own<B: Bits>(self, way: &[u32], address: Address<B>) -> bool {
        let key_cells = Address::<B>::KEY_CELLS;
        (0..key_cells).all(|index| way[index] == address.key_cell(index))
            && BREADTH.get(way[key_cells]) == self.breadth
    }

    /// How strong a claim the entry with `data` has to its place.
    #[inline(always)]
    fn worth(self, data: u32) -> i32 {
        let moves_ago = self.age.wrapping_sub(AGE.get(data)) & AGE.max();
        DEPTH.get(data) as i32 - DEPTH_PER_AGE * moves_ago as i32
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
    use crate::system::HashSize;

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

    #[test]
    fn an_entry_serves_only_its_own_key_and_breadth() {
        fn check<B: Bits>() {
            let table = Table::new(HashSize::from_mib(1).unwrap(), 1).unwrap();
            let [entries, others] =
                [Breadth::Full, Breadth::Selective].map(|it| Entries::new(&table, 0, it));
            let (value, column) = (Value::proven(Score::new(3)), Column::new(0));
            let entry = Entry { value, depth: 1, column, is_lower: true, is_upper: false };
            let address = entries.locate(B::low_bits(u128::MAX / 3));
            entries.store(address, entry);
            assert_eq!((entries.probe(address), others.probe(address)), (Some(entry), None));
            for bit in (!B::EMPTY).singles() {
                assert_eq!(entries.probe(Address { key: address.key ^ bit, ..address }), None);
            }
        }
        check::<u64>();
        check::<u128>();
    }
}
