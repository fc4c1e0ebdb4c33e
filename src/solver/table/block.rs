//! Two cache lines of proofs that have one key.
//!
//! ```text
//! | key | a claim byte for each reason; 0 if there is none | reasons, each its cells and its lines |
//! ```

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::bytes::ByteMask;
use super::heights::Key;
use super::packed::{Entry, PackedFacts};
use crate::board::{Bits, LineSet, Score};
use crate::system::cpu::prefetch;

pub const BLOCK_WORDS: usize = 16;
const KEY: usize = 0;
const CLAIMS: usize = 1;
const REASONS: usize = 2;

/// Added to a claim, this gives a byte from 1 to 127.
const CLAIM_OFFSET: i8 = 64;
const _: () = assert!(u128::BITS / 2 - 2 < CLAIM_OFFSET as u32, "nobody wins before disc 5");

#[derive(Clone, Copy)]
pub struct Block<'a>(pub &'a [AtomicU64; BLOCK_WORDS]);

const fn cell_words<B>() -> usize {
    size_of::<B>() / size_of::<u64>()
}

/// The proofs that a block has room for.
pub const fn slots<B, const N: usize>() -> usize {
    (BLOCK_WORDS - REASONS) / (cell_words::<B>() + N)
}

#[inline(always)]
fn claim_byte(claim: Score) -> u8 {
    (claim.value() + CLAIM_OFFSET).cast_unsigned()
}

impl<'a> Block<'a> {
    #[inline(always)]
    pub fn prefetch(self) {
        prefetch(&self.0[0]);
        prefetch(&self.0[BLOCK_WORDS / 2]);
    }

    #[inline(always)]
    pub fn key(self) -> Key {
        Key(self.0[KEY].load(Relaxed))
    }

    /// The slot of a proof that claims at least `target`, and relies only on `known` facts.
    #[inline(always)]
    pub fn find<B: Bits, const N: usize>(
        self,
        known: PackedFacts<B, N>,
        target: Score,
    ) -> Option<usize> {
        let claims = self.0[CLAIMS].load(Relaxed);
        ByteMask::at_least(claims, claim_byte(target)).find(
            #[inline(always)]
            |&slot| self.reason(slot).follow_from(known),
        )
    }

    #[inline(always)]
    pub fn proof<B: Bits, const N: usize>(self, slot: usize) -> Entry<B, N> {
        let byte = (self.0[CLAIMS].load(Relaxed) >> (8 * slot)) as i8;
        Entry { claim: Score::new(byte - CLAIM_OFFSET), reason: self.reason(slot) }
    }

    /// The first slot without a proof, which may be one too many.
    #[inline(always)]
    pub fn filled(self) -> usize {
        size_of::<u64>() - self.0[CLAIMS].load(Relaxed).leading_zeros() as usize / 8
    }

    /// Gives the block to `key`, with one proof. It reads nothing, which would wait for memory.
    #[inline(always)]
    pub fn start<B: Bits, const N: usize>(self, key: Key, proof: Entry<B, N>) {
        self.0[KEY].store(key.0, Relaxed);
        self.write(0, proof, 0);
    }

    #[inline(always)]
    pub fn put<B: Bits, const N: usize>(self, slot: usize, proof: Entry<B, N>) {
        self.write(slot, proof, self.0[CLAIMS].load(Relaxed) & !(0xFF << (8 * slot)));
    }

    #[inline(always)]
    fn write<B: Bits, const N: usize>(self, slot: usize, proof: Entry<B, N>, other_claims: u64) {
        let claim = u64::from(claim_byte(proof.claim)) << (8 * slot);
        self.0[CLAIMS].store(other_claims | claim, Relaxed);
        let (cells, lines) = self.words::<B, N>(slot);
        for (index, word) in cells.iter().enumerate() {
            word.store((proof.reason.cells.into() >> (64 * index)) as u64, Relaxed);
        }
        for (word, bits) in lines.iter().zip(proof.reason.blocked.0) {
            word.store(bits, Relaxed);
        }
    }

    pub fn copy_from(self, source: Block) {
        for (word, source) in self.0.iter().zip(source.0) {
            word.store(source.load(Relaxed), Relaxed);
        }
    }

    #[inline(always)]
    fn reason<B: Bits, const N: usize>(self, slot: usize) -> PackedFacts<B, N> {
        // A block of other rules may have more slots. Its key or version rules it out later.
        let (cells, lines) = self.words::<B, N>(slot.min(slots::<B, N>() - 1));
        let cells = cells.iter().rfold(0, |all, word| all << 64 | u128::from(word.load(Relaxed)));
        let blocked = LineSet(std::array::from_fn(|index| lines[index].load(Relaxed)));
        PackedFacts { cells: B::low_bits(cells), blocked }
    }

    #[inline(always)]
    fn words<B, const N: usize>(self, slot: usize) -> (&'a [AtomicU64], &'a [AtomicU64]) {
        let words = cell_words::<B>() + N;
        self.0[REASONS + slot * words..][..words].split_at(cell_words::<B>())
    }
}
