//! Keeps proofs, found by the heights of the columns and the prover. Threads share it.
//!
//! The part in use starts small and grows with the work, a few sets at a time (Witold Litwin's
//! linear hashing). So a small solve stays in the cache, and touches little memory.

mod block;
mod bytes;
mod head;
pub mod heights;
mod lane;
pub mod packed;
mod set;

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex};

use crate::board::{Bits, Player, Score};
use crate::system::cpu::prefetch;
use crate::system::{HashError, HashSize, Pages};
use head::{Tag, WAYS};
use heights::Key;
pub use lane::Lane;
use packed::{Entry, PackedFacts};
use set::{BODY_WORDS, HEAD_WORDS, Set};

/// The sets in use at first.
const FIRST_SETS: usize = 512;
/// The sets whose memory is worth touching beforehand. A search that outgrows them is long enough
/// to wait for a page now and then.
const FIRST_TOUCHED_SETS: usize = 1 << 16;
/// About this many sets stay in the cache, for each thread.
const CACHED_SETS: usize = 8192;
/// Beyond this many, nearly every probe waits for memory, whichever core wrote there last.
const MOST_SETS_IN_A_LANE: usize = 1 << 16;
/// The most sets that are added at a time, so that growing never holds a search up for long.
const GROWTH_STEP: usize = 256;
/// The table grows to suit the work of about this many of the last solves.
const RECENT_SOLVES: usize = 16;

pub struct ProofTable {
    /// The heads of all sets, and then their bodies.
    pages: Arc<Pages>,
    /// The sets that there is memory for.
    capacity: usize,
    sets_in_use: AtomicUsize,
    /// The times that a block was given to a key, less what has faded. Only an empty table has 0.
    blocks_taken: AtomicUsize,
    /// Held by the one thread that adds sets.
    growing: Mutex<()>,
}

/// The sets that were in use at one time. Once there are more, a view only misses some proofs.
#[derive(Clone, Copy)]
pub struct View<'a> {
    heads: &'a [[AtomicU64; HEAD_WORDS]],
    bodies: &'a [[AtomicU64; BODY_WORDS]],
    /// The bits of a set's index.
    mask: usize,
    /// Those of them that a hash chooses, and what the others are.
    hashed: usize,
    lane: usize,
}

/// Where the proofs for one set of heights are.
#[derive(Clone, Copy)]
pub struct Bucket<'a> {
    set: Set<'a>,
    /// The first player's.
    tag: Tag,
}

impl ProofTable {
    /// An empty table that may grow to `eighths / 8` of `hash`. No memory is touched yet.
    pub fn new(hash: HashSize, eighths: usize) -> Result<ProofTable, HashError> {
        let pages = Pages::share_of(hash, eighths)?;
        // Whole blocks of heads keep the bodies on cache lines.
        let capacity = pages.words().len() / (BODY_WORDS + HEAD_WORDS) / WAYS * WAYS;
        assert!(capacity >= FIRST_SETS, "a share of the least hash has room for the first sets");
        let first_words = capacity * HEAD_WORDS + FIRST_TOUCHED_SETS * BODY_WORDS;
        Ok(ProofTable {
            pages: Arc::new(pages.touching_only(first_words)),
            capacity,
            sets_in_use: AtomicUsize::new(FIRST_SETS),
            blocks_taken: AtomicUsize::new(0),
            growing: Mutex::new(()),
        })
    }

    pub fn view(&self) -> View<'_> {
        self.view_of(self.sets_in_use.load(Acquire))
    }

    /// `lane`, for as long as the table is small and has room to spare. After that, the others' proofs
    /// are worth more than the time that sharing their cache lines takes.
    pub fn afforded(&self, lane: Lane) -> Lane {
        let most = self.capacity.min(lane.count * MOST_SETS_IN_A_LANE);
        if self.sets_in_use.load(Relaxed) < most { lane } else { Lane::WHOLE }
    }

    /// Notes that `new_blocks` more were taken in `lane`, and adds some sets if the table is crowded.
    pub fn grow(&self, new_blocks: usize, lane: Lane) {
        let blocks = self.blocks_taken.fetch_add(new_blocks, Relaxed).saturating_add(new_blocks);
        // Sets that wait to be split have twice the load of the others, so doubling goes on.
        let wanted = sets_earned(blocks, lane).next_power_of_two().min(self.capacity);
        if wanted <= self.sets_in_use.load(Relaxed) {
            return;
        }
        let Ok(_growing) = self.growing.try_lock() else { return };
        let start = self.sets_in_use.load(Relaxed);
        for index in start..wanted.min(start + GROWTH_STEP) {
            let view = self.view_of(index + 1);
            let new_bit = view.mask.div_ceil(2);
            let (old, new) = (view.set(index - new_bit), view.set(index));
            new.clear();
            let Some((mut old, mut new)) = old.try_write().zip(new.try_write()) else { return };
            old.split(&mut new, |key| key.proven_by_first().hash() as usize & new_bit != 0);
            self.sets_in_use.store(index + 1, Release);
        }
    }

    /// Notes that a solve has ended, so that its work counts for less. A long series of small solves
    /// is quickest in a table that stays in the cache.
    pub fn fade(&self) {
        let faded = |blocks| Some(blocks - blocks / RECENT_SOLVES);
        let _ = self.blocks_taken.fetch_update(Relaxed, Relaxed, faded);
    }

    /// Empties the table, at almost no cost. No search may be running.
    pub fn forget(&self) {
        if self.blocks_taken.swap(0, Relaxed) > 0 {
            self.sets_in_use.store(FIRST_SETS, Relaxed);
            let view = self.view();
            (0..view.heads.len()).for_each(|index| view.set(index).clear());
        }
    }

    /// Empties the table, and touches the memory that it needs first.
    pub fn wipe(&self) {
        self.forget();
        self.pages.touch();
    }

    /// All the memory, for some other use. The table is unfit for proofs until it is forgotten.
    pub fn lend(&self) -> &[AtomicU64] {
        self.blocks_taken.store(self.capacity, Relaxed);
        self.pages.words()
    }

    /// Whether the memory that the table needs first is at hand: see [`Pages::request`].
    pub fn request_memory(&self) -> bool {
        self.pages.request()
    }

    /// The blocks in use, in thousandths of those that there is memory for, from a sample.
    pub fn permille_full(&self) -> usize {
        // The sample would be a fifth of the work for a move that needs no search.
        if self.blocks_taken.load(Relaxed) == 0 {
            return 0;
        }
        let view = self.view();
        let sample = (0..view.heads.len().min(1000 / WAYS)).map(|index| view.set(index));
        let blocks = (sample.len() * WAYS) as u64;
        let in_use = sample.map(Set::blocks_in_use).sum::<usize>() as u64;
        (1000 * in_use * view.heads.len() as u64 / (blocks * self.capacity as u64)) as usize
    }

    fn view_of(&self, sets: usize) -> View<'_> {
        let (heads, bodies) = self.pages.words().split_at(self.capacity * HEAD_WORDS);
        let mask = sets.next_power_of_two() - 1;
        View {
            heads: &heads.as_chunks().0[..sets],
            bodies: &bodies.as_chunks().0[..sets],
            mask,
            hashed: mask,
            lane: 0,
        }
    }
}

/// The sets that are worth having once this many `blocks` have been taken.
///
/// A probe that misses the cache costs half a node, which most proofs do not repay. So the table
/// stays crowded for the first few million nodes, and only then grows to hold all that it is given.
fn sets_earned(blocks: usize, lane: Lane) -> usize {
    (blocks >> 14).saturating_pow(2).max(CACHED_SETS * lane.count).min(blocks / (2 * WAYS))
}

impl<'a> View<'a> {
    /// The part of the table that `lane` has.
    #[must_use]
    pub fn in_lane(self, lane: Lane) -> View<'a> {
        let width = FIRST_SETS / lane.count;
        View { hashed: self.mask & !(FIRST_SETS - width), lane: lane.index * width, ..self }
    }

    /// The bucket for the heights in `key`, which is the first player's.
    #[inline(always)]
    pub fn bucket(&self, key: Key) -> Bucket<'a> {
        Bucket { set: self.set(self.index(key)), tag: Tag::of(key) }
    }

    /// A set that is not in use yet has its keys in the one that it will be split from.
    #[inline(always)]
    fn index(&self, key: Key) -> usize {
        let index = key.hash() as usize & self.hashed | self.lane;
        std::hint::select_unpredictable(index < self.heads.len(), index, index & (self.mask >> 1))
    }

    #[inline(always)]
    fn set(&self, index: usize) -> Set<'a> {
        Set { head: &self.heads[index], body: &self.bodies[index] }
    }
}

impl Bucket<'_> {
    /// Starts loading what [`Bucket::prefetch_proofs`] reads.
    #[inline(always)]
    pub fn prefetch_head(self) {
        prefetch(self.set.head);
    }

    /// Starts loading the proofs of `prover`, and says whether there may be any.
    #[inline(always)]
    pub fn prefetch_proofs(self, prover: Player) -> bool {
        self.set.prefetch_block(self.tag.for_prover(prover))
    }

    /// Starts loading the block that [`Bucket::store`] may take.
    #[inline(always)]
    pub fn prefetch_room(self) {
        self.set.prefetch_victim();
    }

    /// A proof for `key` that claims at least `target`, and relies only on `known` facts.
    #[inline(always)]
    pub fn find<B: Bits, const N: usize>(
        self,
        key: Key,
        known: PackedFacts<B, N>,
        target: Score,
    ) -> Option<Entry<B, N>> {
        self.set.find(key, self.tag.for_prover(key.prover()), known, target)
    }

    /// Keeps `proof`, which took `nodes`, unless another thread is writing here. Gives the number
    /// of blocks that this took.
    #[inline(always)]
    pub fn store<B: Bits, const N: usize>(self, key: Key, proof: Entry<B, N>, nodes: u64) -> usize {
        let Some(mut writer) = self.set.try_write() else { return 0 };
        writer.add(key, self.tag.for_prover(key.prover()), proof, nodes).into()
    }
}
