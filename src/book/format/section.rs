//! The scores of one ply, in any of the forms that a file can have them.

use super::dense::Dense;
use super::keyed::Keyed;
use super::sparse::Sparse;
use crate::board::{Bits, Grid, Score};
use crate::book::key::Key;
use crate::book::{Discs, Scores, Slot, Slots};
use crate::system::files::FileFault;

/// The first byte of a section in format version 2, unless it is empty.
const SPARSE: u8 = 0;
const DENSE: u8 = 1;

#[derive(Clone, Copy)]
pub enum Section<'a> {
    Keyed(Keyed<'a>),
    Sparse(Sparse<'a>),
    Dense(Dense<'a>),
}

impl<'a> Section<'a> {
    /// The shortest section that holds the `scores` with `ply` discs.
    pub fn write(slots: &Slots, ply: usize, scores: &Scores) -> Vec<u8> {
        let blocks = scores.blocks(ply);
        if blocks.is_empty() {
            return Vec::new();
        }
        let (mut sparse, mut dense) = (vec![SPARSE], vec![DENSE]);
        Sparse::write(scores.at(ply), &mut sparse);
        // Deep plies have too many pages even to list them.
        if Dense::pages(slots, ply) >= (sparse.len() / size_of::<u32>()) as u64 {
            return sparse;
        }
        Dense::write(slots, ply, &blocks, &mut dense);
        if dense.len() < sparse.len() { dense } else { sparse }
    }

    /// The section for `ply` in `bytes`, which are from a file of this format `version`.
    #[inline]
    pub fn new(version: u8, slots: &Slots, ply: usize, bytes: &'a [u8]) -> Option<Section<'a>> {
        match (version, bytes) {
            (1, _) => Some(Section::Keyed(Keyed::new(slots.rules(), ply, bytes))),
            (_, []) => Some(Section::Sparse(Sparse::default())),
            (_, [SPARSE, rest @ ..]) => Sparse::new(rest).map(Section::Sparse),
            (_, [DENSE, rest @ ..]) => Dense::new(rest).map(Section::Dense),
            _ => None,
        }
    }

    /// Fails unless the section is safe to rely on.
    pub fn check(self, slots: &Slots, ply: usize) -> Result<(), FileFault> {
        match self {
            Section::Keyed(keyed) => keyed.check(slots.rules()),
            Section::Sparse(sparse) => sparse.check(slots, ply),
            Section::Dense(dense) => dense.check(slots, ply),
        }
    }

    pub fn find<B: Bits>(self, slots: &Slots, grid: Grid<B>, discs: Discs<B>) -> Option<Score> {
        match self {
            Section::Keyed(keyed) => keyed.find(Key::of(grid, discs)),
            Section::Sparse(sparse) => sparse.find(slots.of(discs)),
            Section::Dense(dense) => dense.find(slots, grid, slots.of(discs)),
        }
    }

    /// Each score, with its slot unless it has a key that names no position.
    pub fn entries(
        self,
        slots: &'a Slots,
        ply: usize,
    ) -> Box<dyn Iterator<Item = (Option<Slot>, Score)> + 'a> {
        let placed = |(slot, score)| (Some(slot), score);
        match self {
            Section::Keyed(keyed) => {
                Box::new(keyed.entries().map(|(key, score)| (key.slot(slots), score)))
            }
            Section::Sparse(sparse) => Box::new(sparse.entries(ply).map(placed)),
            Section::Dense(dense) => match slots.narrow_grid() {
                Some(grid) => Box::new(dense.entries(slots, grid, ply).map(placed)),
                None => Box::new(dense.entries(slots, slots.grid, ply).map(placed)),
            },
        }
    }
}
