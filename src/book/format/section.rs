//! The entries of one ply, in whichever form is shortest.

use super::dense::Dense;
use super::packed::Packed;
use super::sparse::Sparse;
use crate::board::{Bits, Grid};
use crate::book::{Discs, Entry, Scores, Slot, Slots};
use crate::system::files::FileFault;

/// The first byte of a section, unless it is empty.
const SPARSE: u8 = 0;
const DENSE: u8 = 1;
const PACKED: u8 = 2;

#[derive(Clone, Copy)]
pub enum Section<'a> {
    Sparse(Sparse<'a>),
    Dense(Dense<'a>),
    Packed(Packed<'a>),
}

impl<'a> Section<'a> {
    /// The shortest section that holds the `scores` with `ply` discs.
    pub fn write(slots: &Slots, ply: usize, scores: &Scores) -> Vec<u8> {
        let blocks = scores.blocks(ply);
        if blocks.is_empty() {
            return Vec::new();
        }
        let (mut sparse, mut dense, mut packed) = (vec![SPARSE], vec![DENSE], vec![PACKED]);
        Sparse::write(scores.at(ply), &mut sparse);
        // Deep plies have too many pages even to list them.
        if Dense::pages(slots, ply) >= sparse.len() as u64 {
            return sparse;
        }
        Dense::write(slots, ply, &blocks, &mut dense);
        let packed = Packed::write(slots, ply, scores.at(ply), &mut packed).map(|()| packed);
        let shorter = |best, other| std::cmp::min_by_key(best, other, Vec::len);
        packed.into_iter().fold(shorter(sparse, dense), shorter)
    }

    #[inline]
    pub fn new(bytes: &'a [u8], slots: &Slots, ply: usize) -> Option<Section<'a>> {
        match bytes {
            [] => Some(Section::Sparse(Sparse::default())),
            [SPARSE, rest @ ..] => Sparse::new(rest).map(Section::Sparse),
            [DENSE, rest @ ..] => Dense::new(rest).map(Section::Dense),
            [PACKED, rest @ ..] => Packed::new(rest, slots, ply).map(Section::Packed),
            _ => None,
        }
    }

    /// Fails unless the section is safe to rely on.
    pub fn check(self, slots: &Slots, ply: usize) -> Result<(), FileFault> {
        match self {
            Section::Sparse(sparse) => sparse.check(slots, ply),
            Section::Dense(dense) => dense.check(slots, ply),
            Section::Packed(packed) => packed.check(slots, ply),
        }
    }

    pub fn find<B: Bits>(self, slots: &Slots, grid: Grid<B>, discs: Discs<B>) -> Option<Entry> {
        match self {
            Section::Sparse(sparse) => sparse.find(slots.of(discs)),
            Section::Dense(dense) => dense.find(slots, grid, slots.of(discs)),
            Section::Packed(packed) => packed.find(slots.of(discs)),
        }
    }

    /// The entries, in order.
    pub fn entries(
        self,
        slots: &'a Slots,
        ply: usize,
    ) -> Box<dyn Iterator<Item = (Slot, Entry)> + 'a> {
        match (self, slots.narrow_grid()) {
            (Section::Sparse(sparse), _) => Box::new(sparse.entries(ply)),
            (Section::Dense(dense), Some(grid)) => Box::new(dense.entries(slots, grid, ply)),
            (Section::Dense(dense), None) => Box::new(dense.entries(slots, slots.grid, ply)),
            (Section::Packed(packed), _) => Box::new(packed.entries(slots, ply)),
        }
    }
}
