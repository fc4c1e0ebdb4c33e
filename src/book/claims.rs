//! The claims of a proof that has been read from its own file.

use std::cmp::min_by_key;

use ahash::AHashMap;

use super::{Discs, Entry, MAX_PLY, Scores, Slots};
use crate::board::{Bits, Grid, Position, Rules};

/// What a proof says of its first position, and of the position after each of the prover's moves.
/// These may have more discs than a book's file has slots for.
#[derive(PartialEq, Eq)]
pub struct Claims {
    pub rules: Rules,
    entries: AHashMap<Discs, Entry>,
}

impl Claims {
    pub fn new(rules: Rules, claims: impl Iterator<Item = (Position, Entry)>) -> Claims {
        let (grid, mut entries) = (Grid::new(rules), AHashMap::new());
        for (position, entry) in claims.filter(|(it, _)| it.outcome().is_none()) {
            entries.entry(canonical(grid, Discs::of(&position))).or_insert(entry);
        }
        Claims { rules, entries }
    }

    pub(super) fn get(&self, grid: Grid<u128>, discs: Discs) -> Option<Entry> {
        self.entries.get(&canonical(grid, discs)).copied()
    }

    /// Those that a file can hold, with room for the replies to them.
    pub(super) fn scores(&self, slots: &Slots) -> Scores {
        let fits = self.entries.iter().filter(|(it, _)| (it.occupied.count() as usize) < MAX_PLY);
        fits.map(|(&discs, &entry)| (slots.of(discs), entry)).collect()
    }
}

fn canonical(grid: Grid<u128>, discs: Discs) -> Discs {
    let image = Discs { mover: grid.mirror(discs.mover), occupied: grid.mirror(discs.occupied) };
    min_by_key(discs, image, |it| (it.occupied, it.mover))
}
