//! The move picker, which hands out children, best rank first.

use crate::board::Rules;

const INDEX_BITS: u32 = 4;
const _: () = assert!(Rules::MAX_SIDE <= 1 << INDEX_BITS);
const VACANT: i32 = i32::MIN;

/// A child's index, with its rank.
#[derive(Clone, Copy)]
pub struct Pick {
    pub index: usize,
    pub rank: i32,
}

/// Indices with ranks. Nothing is sorted, since the first one often settles the node.
pub struct MovePicker([i32; Rules::MAX_SIDE]);

impl MovePicker {
    #[inline(always)]
    pub fn new() -> MovePicker {
        MovePicker([VACANT; _])
    }

    #[inline(always)]
    pub fn add(&mut self, index: usize, rank: i32) {
        self.0[index] = rank << INDEX_BITS | index as i32;
    }

    /// Adds `bonus` to the rank of `index`, which is waiting.
    pub fn promote(&mut self, index: usize, bonus: i32) {
        self.0[index] += bonus << INDEX_BITS;
    }
}

impl Iterator for MovePicker {
    type Item = Pick;

    #[inline(always)]
    fn next(&mut self) -> Option<Pick> {
        let best = self.0.into_iter().fold(VACANT, i32::max);
        let index = (best & ((1 << INDEX_BITS) - 1)) as usize;
        self.0[index] = VACANT;
        (best != VACANT).then_some(Pick { index, rank: best >> INDEX_BITS })
    }
}
