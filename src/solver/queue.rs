//! Hands out children, best rank first.

use crate::board::Rules;

const INDEX_BITS: u32 = 4;
const _: () = assert!(Rules::MAX_SIDE <= 1 << INDEX_BITS);
const VACANT: i32 = i32::MIN;

/// Indices with ranks. Nothing is sorted, since the first one often settles the node.
pub struct Queue([i32; Rules::MAX_SIDE]);

impl Queue {
    #[inline(always)]
    pub fn new() -> Queue {
        Queue([VACANT; _])
    }

    #[inline(always)]
    pub fn add_if(&mut self, wanted: bool, index: usize, rank: i32) {
        let item = rank << INDEX_BITS | index as i32;
        self.0[index] = std::hint::select_unpredictable(wanted, item, VACANT);
    }
}

impl Iterator for Queue {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let best = self.0.into_iter().fold(VACANT, i32::max);
        let index = (best & ((1 << INDEX_BITS) - 1)) as usize;
        self.0[index] = VACANT;
        (best != VACANT).then_some(index)
    }
}
