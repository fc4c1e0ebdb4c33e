//! Eight blocks, any of which may have the same key, under a head that says which are worth reading.
//!
//! Keys and reasons are stored whole, so tags only save time. A writer makes the version odd while
//! it works, and a reader trusts a proof only if the version was even and stayed the same.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use super::block::{BLOCK_WORDS, Block, slots};
use super::head::{Head, Tag, VERSION_ONE, WAYS, work_of};
use super::heights::Key;
use super::packed::{Entry, PackedFacts};
use crate::board::{Bits, Score};

pub const HEAD_WORDS: usize = 2;
pub const BODY_WORDS: usize = WAYS * BLOCK_WORDS;

/// A key with this many proofs takes no further block, since each probe reads them all.
const MOST_PROOFS_PER_KEY: usize = 21;

const TAGS: usize = 0;
const STATE: usize = 1;

#[derive(Clone, Copy)]
pub struct Set<'a> {
    pub head: &'a [AtomicU64; HEAD_WORDS],
    pub body: &'a [AtomicU64; BODY_WORDS],
}

/// The right to write to a set, with its head as it is to be. Dropping it publishes the changes.
pub struct Writer<'a> {
    set: Set<'a>,
    head: Head,
}

impl<'a> Set<'a> {
    /// Starts loading the first block with this `tag`, and says whether there is one.
    #[inline(always)]
    pub fn prefetch_block(self, tag: Tag) -> bool {
        /// Stands in for a block that is not needed, which would only crowd the cache.
        static AT_HAND: [AtomicU64; BLOCK_WORDS] = [const { AtomicU64::new(0) }; _];
        let ways = tag.ways_in(self.head[TAGS].load(Relaxed));
        std::hint::select_unpredictable(ways.is_empty(), Block(&AT_HAND), self.block(ways.first()))
            .prefetch();
        !ways.is_empty()
    }

    /// Starts loading the block that a new key would get.
    #[inline(always)]
    pub fn prefetch_victim(self) {
        self.block(self.peek().victim()).prefetch();
    }

    /// The head, which may be torn.
    #[inline(always)]
    fn peek(self) -> Head {
        Head::new(self.head[TAGS].load(Relaxed), self.head[STATE].load(Relaxed))
    }

    #[inline(always)]
    fn block(self, way: usize) -> Block<'a> {
        Block(&self.body.as_chunks().0[way])
    }

    /// A proof for `key` that claims at least `target`, and relies only on `known` facts.
    #[inline(always)]
    pub fn find<B: Bits, const N: usize>(
        self,
        key: Key,
        tag: Tag,
        known: PackedFacts<B, N>,
        target: Score,
    ) -> Option<Entry<B, N>> {
        let unlocked = self.head[STATE].load(Acquire) & !VERSION_ONE;
        for way in tag.ways_in(self.head[TAGS].load(Relaxed)) {
            let block = self.block(way);
            if let Some(slot) = block.find(known, target)
                && block.key() == key
            {
                let proof = block.proof(slot);
                fence(Acquire);
                return (self.head[STATE].load(Relaxed) == unlocked).then_some(proof);
            }
        }
        None
    }

    /// The right to write, unless another thread has it.
    #[inline(always)]
    pub fn try_write(self) -> Option<Writer<'a>> {
        let state = self.head[STATE].load(Relaxed) & !VERSION_ONE;
        self.head[STATE].compare_exchange(state, state | VERSION_ONE, Acquire, Relaxed).ok()?;
        fence(Release);
        Some(Writer { set: self, head: Head::new(self.head[TAGS].load(Relaxed), state) })
    }

    pub fn blocks_in_use(self) -> usize {
        WAYS - self.peek().free_ways().count()
    }

    /// Frees all blocks. No other thread may know of the set.
    pub fn clear(self) {
        self.head.iter().for_each(|word| word.store(0, Relaxed));
    }
}

impl Writer<'_> {
    /// Adds `proof`, which took `nodes`. Says whether that took another block.
    #[inline(always)]
    pub fn add<B: Bits, const N: usize>(
        &mut self,
        key: Key,
        tag: Tag,
        proof: Entry<B, N>,
        nodes: u64,
    ) -> bool {
        let (head, slots, work) = (self.head, slots::<B, N>(), work_of(nodes));
        let (mut full, mut full_way) = (0, 0);
        let (way, slot) = 'room: {
            for way in tag.ways_in(head.tags).filter(|&way| self.set.block(way).key() == key) {
                let filled = self.set.block(way).filled();
                if filled < slots {
                    break 'room (way, filled);
                }
                full += 1;
                if full == 1 || head.dice() >> full & 1 == 0 {
                    full_way = way;
                }
            }
            let way = head.victim();
            let is_free = head.free_ways().has(way);
            let is_dearer = !is_free && head.work(way) >= work.max(head.work(full_way));
            if full * slots >= MOST_PROOFS_PER_KEY || (full > 0 && is_dearer) {
                break 'room (full_way, (head.dice() >> 16) as usize % slots);
            }
            if !is_free {
                self.head.age();
            }
            self.head.label(way, tag.byte(), work);
            self.set.block(way).start(key, proof);
            return true;
        };
        self.set.block(way).put(slot, proof);
        self.head.raise_work(way, work);
        false
    }

    /// Moves the blocks whose keys are `leaving` to the same ways of the `empty` set.
    pub fn split(&mut self, empty: &mut Writer, leaving: impl Fn(Key) -> bool) {
        for (way, tag) in self.head.tags.to_le_bytes().into_iter().enumerate() {
            let block = self.set.block(way);
            if tag != 0 && leaving(block.key()) {
                empty.set.block(way).copy_from(block);
                empty.head.label(way, tag, self.head.work(way));
                self.head.label(way, 0, 0);
            }
        }
    }
}

impl Drop for Writer<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.set.head[TAGS].store(self.head.tags, Relaxed);
        self.set.head[STATE].store(self.head.next_state(), Release);
    }
}
