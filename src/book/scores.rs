//! Scores in memory, while a book is made or checked.

use ahash::AHashMap;
use itertools::Itertools;

use super::slots::BLOCK;
use super::{Discs, Entry, Header, MAX_PLY, Slot, Slots};
use crate::board::{Bits, Score, ScoreBounds};

/// The entries in consecutive slots.
pub type Block = [Option<Entry>; BLOCK];

/// Entries by slot. A full ply takes about 4 bytes for each slot in use.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scores {
    /// For each ply, the blocks in use, by their first slot.
    plies: Vec<AHashMap<Slot, Box<Block>>>,
}

impl Scores {
    pub fn get(&self, slot: Slot) -> Option<Entry> {
        let (first, offset) = slot.in_block();
        self.plies.get(slot.ply)?.get(&first)?[offset]
    }

    /// Whether `slot` has an entry that says enough for a book with `header`.
    pub fn has_enough(&self, slot: Slot, header: Header) -> bool {
        self.get(slot).is_some_and(|entry| header.admit(entry).is_some())
    }

    pub fn insert(&mut self, slot: Slot, score: Entry) {
        if self.plies.len() <= slot.ply {
            self.plies.resize_with(slot.ply + 1, AHashMap::new);
        }
        let (first, offset) = slot.in_block();
        let block = self.plies[slot.ply].entry(first).or_insert_with(|| Box::new([None; BLOCK]));
        block[offset] = Some(score);
    }

    /// Adds `entry` to what is known in `slot`. False if it contradicts that, and takes its place.
    pub fn narrow(&mut self, slot: Slot, entry: Entry) -> bool {
        let both = self.get(slot).map_or(Some(entry), |known| known.and(entry));
        self.insert(slot, both.unwrap_or(entry));
        both.is_some()
    }

    pub fn remove(&mut self, slot: Slot) {
        let (first, offset) = slot.in_block();
        if let Some(block) = self.plies.get_mut(slot.ply).and_then(|blocks| blocks.get_mut(&first))
        {
            block[offset] = None;
        }
    }

    /// Every position has fewer discs than this.
    pub fn plies(&self) -> usize {
        self.plies.len()
    }

    /// The blocks with `ply` discs and their first slots, in order.
    pub fn blocks(&self, ply: usize) -> Vec<(Slot, &Block)> {
        let blocks = self.plies.get(ply).into_iter().flatten();
        blocks.map(|(&first, block)| (first, &**block)).sorted_by_key(|&(first, _)| first).collect()
    }

    /// The entries with `ply` discs, in order.
    pub fn at(&self, ply: usize) -> impl Iterator<Item = (Slot, Entry)> {
        self.blocks(ply).into_iter().flat_map(|(first, block)| {
            (0..BLOCK).filter_map(move |offset| Some((first.plus(offset), block[offset]?)))
        })
    }

    /// Like [`Scores::at`], with the discs of each entry.
    pub fn with_discs(
        &self,
        slots: &Slots,
        ply: usize,
    ) -> impl Iterator<Item = (Slot, Discs, Entry)> {
        self.blocks(ply).into_iter().flat_map(|(first, block)| {
            let cells = block.iter().zip(slots.walk(first)).enumerate();
            cells.filter_map(move |(offset, (&score, discs))| {
                Some((first.plus(offset), discs, score?))
            })
        })
    }

    /// All entries, in order.
    pub fn iter(&self) -> impl Iterator<Item = (Slot, Entry)> {
        (0..self.plies()).flat_map(|ply| self.at(ply))
    }

    /// What follows for the unfinished `discs`, if every unfinished child is here.
    pub fn best_of_children(&self, slots: &Slots, discs: Discs) -> Option<Entry> {
        let (grid, ply) = (slots.grid, discs.occupied.count() as usize + 1);
        let moves = grid.playable(discs.occupied);
        let wins = grid.threats(discs.mover, moves);
        let mut best = ScoreBounds::exactly(Score::new(i8::MIN));
        for cell in moves.singles() {
            best = best.best(if (cell & wins).any() {
                ScoreBounds::exactly(Score::win_with_disc(grid.rules, ply))
            } else if ply == grid.rules.cells() {
                ScoreBounds::exactly(Score::DRAW)
            } else if ply > MAX_PLY {
                return None;
            } else {
                -self.get(slots.of(discs.play(cell)))?.bounds()
            });
        }
        Entry::of(best)
    }
}

impl Extend<(Slot, Entry)> for Scores {
    fn extend<I: IntoIterator<Item = (Slot, Entry)>>(&mut self, entries: I) {
        entries.into_iter().for_each(|(slot, score)| self.insert(slot, score));
    }
}

impl FromIterator<(Slot, Entry)> for Scores {
    fn from_iter<I: IntoIterator<Item = (Slot, Entry)>>(entries: I) -> Scores {
        let mut scores = Scores::default();
        scores.extend(entries);
        scores
    }
}
