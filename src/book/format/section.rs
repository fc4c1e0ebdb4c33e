//! The scores of one ply, in whichever of two forms is shorter.

use super::dense::Dense;
use super::sparse::Sparse;
use crate::board::{Bits, Grid, Score};
use crate::book::{Discs, Scores, Slot, Slots};
use crate::system::files::FileFault;

/// The first byte of a section, unless it is empty.
const SPARSE: u8 = 0;
const DENSE: u8 = 1;

#[derive(Clone, Copy)]
pub enum Section<'a> {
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

    #[inline]
    pub fn new(bytes: &'a [u8]) -> Option<Section<'a>> {
        match bytes {
            [] => Some(Section::Sparse(Sparse::default())),
            [SPARSE, rest @ ..] => Sparse::new(rest).map(Section::Sparse),
            [DENSE, rest @ ..] => Dense::new(rest).map(Section::Dense),
            _ => None,
        }
    }

    /// Fails unless the section is safe to rely on.
    pub fn check(self, slots: &Slots, ply: usize) -> Result<(), FileFault> {
        match self {
            Section::Sparse(sparse) => sparse.check(slots, ply),
            Section::Dense(dense) => dense.check(slots, ply),
        }
    }

    pub fn find<B: Bits>(self, slots: &Slots, grid: Grid<B>, discs: Discs<B>) -> Option<Score> {
        match self {
            Section::Sparse(sparse) => sparse.find(slots.of(discs)),
            Section::Dense(dense) => dense.find(slots, grid, slots.of(discs)),
        }
    }

    /// The entries, in order.
    pub fn entries(
        self,
        slots: &'a Slots,
        ply: usize,
    ) -> Box<dyn Iterator<Item = (Slot, Score)> + 'a> {
        match (self, slots.narrow_grid()) {
            (Section::Sparse(sparse), _) => Box::new(sparse.entries(ply)),
            (Section::Dense(dense), Some(grid)) => Box::new(dense.entries(slots, grid, ply)),
            (Section::Dense(dense), None) => Box::new(dense.entries(slots, slots.grid, ply)),
        }
    }
}
