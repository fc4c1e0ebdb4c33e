//! What a set knows of its blocks without reading them, and which of them goes next.
//!
//! ```text
//! | a tag byte for each block; 0 if it is free | version, four bits of work for each block |
//! ```

use super::bytes::{ByteMask, repeated};
use super::heights::Key;
use crate::board::Player;

/// The blocks in a set.
pub const WAYS: usize = 8;
/// One step of the version, within the second word.
pub const VERSION_ONE: u64 = 1 << u32::BITS;

const WORK_BITS: usize = 4;
const MOST_WORK: u32 = (1 << WORK_BITS) - 1;

/// A copy of a set's head.
#[derive(Clone, Copy)]
pub struct Head {
    pub tags: u64,
    version: u32,
    works: u32,
}

/// The byte that stands for a key in a head, in every byte of a word. It is never 0.
#[derive(Clone, Copy)]
pub struct Tag(u64);

impl Tag {
    /// The tag of the first player's `key`.
    #[inline(always)]
    pub fn of(key: Key) -> Tag {
        Tag(repeated((key.hash() >> 57) as u8 | 1))
    }

    #[inline(always)]
    pub fn for_prover(self, prover: Player) -> Tag {
        Tag(self.0 | repeated((prover.index() as u8) << 7))
    }

    #[inline(always)]
    pub fn byte(self) -> u8 {
        self.0 as u8
    }

    #[inline(always)]
    pub fn ways_in(self, tags: u64) -> ByteMask {
        ByteMask::zero(tags ^ self.0)
    }
}

/// The size of a proof, on a scale from 0 to 15 that ends at about 10^12 nodes.
#[inline(always)]
pub fn work_of(nodes: u64) -> u32 {
    ((nodes | 1).ilog2() * 3 / 8).min(MOST_WORK)
}

impl Head {
    #[inline(always)]
    pub fn new(tags: u64, state: u64) -> Head {
        Head { tags, version: (state / VERSION_ONE) as u32, works: state as u32 }
    }

    /// The second word, with the next even version.
    #[inline(always)]
    pub fn next_state(self) -> u64 {
        u64::from(self.version.wrapping_add(2)) * VERSION_ONE + u64::from(self.works)
    }

    #[inline(always)]
    pub fn free_ways(self) -> ByteMask {
        ByteMask::zero(self.tags)
    }

    #[inline(always)]
    pub fn work(self, way: usize) -> u32 {
        self.works >> (WORK_BITS * way) & MOST_WORK
    }

    /// The block to give to the next key: a free one, or else one of those that took least work.
    #[inline(always)]
    pub fn victim(self) -> usize {
        let turn = scramble(self.tags) >> (u32::BITS - WAYS.ilog2());
        let works = self.works.rotate_right(turn * WORK_BITS as u32);
        let keyed = (0..WAYS as u32)
            .map(|step| (works >> (step * WORK_BITS as u32) & MOST_WORK) * WAYS as u32 + step);
        let cheapest = (keyed.fold(u32::MAX, u32::min) + turn) as usize % WAYS;
        if self.free_ways().is_empty() { cheapest } else { self.free_ways().first() }
    }

    /// A number that changes with each write, and is the same in every run.
    #[inline(always)]
    pub fn dice(self) -> u32 {
        scramble(u64::from(self.version) ^ self.tags)
    }

    #[inline(always)]
    pub fn label(&mut self, way: usize, tag: u8, work: u32) {
        self.tags = self.tags & !(0xFF << (8 * way)) | u64::from(tag) << (8 * way);
        self.works = self.works & !(MOST_WORK << (WORK_BITS * way)) | work << (WORK_BITS * way);
    }

    #[inline(always)]
    pub fn raise_work(&mut self, way: usize, work: u32) {
        self.works += work.saturating_sub(self.work(way)) << (WORK_BITS * way);
    }

    /// Takes a level of work from a block, the more rarely the more it has, so that proofs which no
    /// search needs any more make room in the end.
    #[inline(always)]
    pub fn age(&mut self) {
        let (way, luck) = (self.dice() as usize % WAYS, self.dice() / WAYS as u32);
        let is_hit = (1..=luck.trailing_zeros()).contains(&self.work(way));
        self.works -= u32::from(is_hit) << (WORK_BITS * way);
    }
}

#[inline(always)]
fn scramble(word: u64) -> u32 {
    (word.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> u32::BITS) as u32
}
