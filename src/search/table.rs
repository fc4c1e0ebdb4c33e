//! The search's table: buckets of one cache line, which threads share and never wait for.
//!
//! What a bucket's cells mean is up to its user. Beside them is a version, which a writer makes odd
//! while it works (a seqlock). A reader that meets a writer sees an empty bucket, and a second writer
//! gives up.

use std::array;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use crate::system::cpu::prefetch;
use crate::system::{HashError, HashSize, Pages};

/// The cells of a bucket. They are used from the start, and those not in use are zero.
pub type Cells = [u32; BUCKET_CELLS];
const BUCKET_CELLS: usize = 15;

/// The cells, and then the version in the high half of the last word.
type Bucket = [AtomicU64; 8];
const VERSION_STEP: u64 = 1 << u32::BITS;

/// The buckets that are wiped together: 4 KiB of them.
const CHUNK_BUCKETS: usize = 64;
/// A chunk's flags say that a thread has begun to wipe it, and that it has finished.
const CLAIMED: u64 = 1;
const IN_USE: u64 = 2;
const FLAG_BITS: usize = 2;
const CHUNKS_PER_FLAG_WORD: usize = u64::BITS as usize / FLAG_BITS;

/// A fixed number of buckets, which can all be forgotten at almost no cost.
///
/// Forgetting only marks every chunk as stale. A stale chunk reads as empty, and is wiped when it
/// is first written, so a forgotten table behaves exactly like a new one.
pub struct Table {
    pages: Arc<Pages>,
    chunk_flags: Box<[AtomicU64]>,
}

/// The place of a bucket in the table that gave it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Slot(usize);

impl Table {
    /// An empty table that takes `eighths / 8` of `hash`. Its memory is reserved, but not touched.
    pub fn new(hash: HashSize, eighths: usize) -> Result<Table, HashError> {
        let pages = Pages::share_of(hash, eighths)?;
        let buckets = size_of_val(pages.words()) / size_of::<Bucket>();
        let flag_words = buckets.div_ceil(CHUNK_BUCKETS * CHUNKS_PER_FLAG_WORD);
        Ok(Table {
            pages: Arc::new(pages),
            chunk_flags: (0..flag_words).map(|_| AtomicU64::new(0)).collect(),
        })
    }

    /// The bucket for a hash, chosen by its high bits.
    #[inline(always)]
    pub fn slot(&self, hash: u64) -> Slot {
        Slot(((u128::from(hash) * self.buckets().len() as u128) >> u64::BITS) as usize)
    }

    /// Starts loading a bucket that is about to be read.
    #[inline(always)]
    pub fn prefetch(&self, slot: Slot) {
        prefetch(&self.buckets()[slot.0]);
    }

    /// The cells of a bucket, as one writer has left them.
    #[inline(always)]
    pub fn read(&self, slot: Slot) -> Cells {
        if !self.is_in_use(slot.0 / CHUNK_BUCKETS) {
            return Cells::default();
        }
        let bucket @ [.., last] = &self.buckets()[slot.0];
        let before = last.load(Acquire);
        let cells = cells_of(bucket);
        fence(Acquire);
        let is_whole = before & VERSION_STEP == 0 && last.load(Relaxed) == before;
        if is_whole { cells } else { Cells::default() }
    }

    /// Changes the cells of a bucket, unless another thread is at work on it.
    #[inline(always)]
    pub fn update(&self, slot: Slot, change: impl FnOnce(&mut Cells)) {
        let chunk = slot.0 / CHUNK_BUCKETS;
        if !self.is_in_use(chunk) {
            self.wipe(chunk);
            if !self.is_in_use(chunk) {
                return;
            }
        }
        let bucket @ [words @ .., last] = &self.buckets()[slot.0];
        let idle = last.load(Relaxed) & !VERSION_STEP;
        if last.compare_exchange(idle, idle | VERSION_STEP, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        let mut cells = cells_of(bucket);
        change(&mut cells);
        for (word, &[low, high]) in words.iter().zip(cells.as_chunks().0) {
            word.store(u64::from(high) << u32::BITS | u64::from(low), Relaxed);
        }
        let version = (idle / VERSION_STEP + 2) << u32::BITS;
        last.store(version | u64::from(cells[BUCKET_CELLS - 1]), Release);
    }

    /// Empties the table, at a cost of 64 bytes written for each MiB. No search may be running.
    pub fn forget(&self) {
        for flags in &self.chunk_flags {
            flags.store(0, Relaxed);
        }
    }

    /// Empties the table and touches all its memory, so that no later search pays for either.
    pub fn wipe_all(&self) {
        self.forget();
        (0..self.buckets().len() / CHUNK_BUCKETS).for_each(|chunk| self.wipe(chunk));
        self.pages.touch();
    }

    /// Whether all the memory is at hand: see [`Pages::request`].
    pub fn request_memory(&self) -> bool {
        self.pages.request()
    }

    /// The cells in use, in thousandths, estimated from the first buckets.
    pub fn permille_full(&self) -> usize {
        let unused = |index| self.read(Slot(index)).iter().rev().take_while(|&&it| it == 0).count();
        (0..250).map(|index| BUCKET_CELLS - unused(index)).sum::<usize>() * 4 / BUCKET_CELLS
    }

    #[inline(always)]
    fn buckets(&self) -> &[Bucket] {
        self.pages.words().as_chunks().0
    }

    /// The word with the flags of `chunk`, and their place in it.
    #[inline(always)]
    fn flags(&self, chunk: usize) -> (&AtomicU64, usize) {
        (&self.chunk_flags[chunk / CHUNKS_PER_FLAG_WORD], chunk % CHUNKS_PER_FLAG_WORD * FLAG_BITS)
    }

    #[inline(always)]
    fn is_in_use(&self, chunk: usize) -> bool {
        let (flags, shift) = self.flags(chunk);
        flags.load(Acquire) & IN_USE << shift != 0
    }

    /// Only the first thread to ask wipes a chunk: a second could cut into what has been written since.
    #[cold]
    fn wipe(&self, chunk: usize) {
        let (flags, shift) = self.flags(chunk);
        if flags.fetch_or(CLAIMED << shift, Relaxed) & CLAIMED << shift == 0 {
            let buckets = &self.buckets()[chunk * CHUNK_BUCKETS..][..CHUNK_BUCKETS];
            buckets.as_flattened().iter().for_each(|word| word.store(0, Relaxed));
            flags.fetch_or(IN_USE << shift, Release);
        }
    }
}

#[inline(always)]
fn cells_of(bucket: &Bucket) -> Cells {
    let words = bucket.each_ref().map(|word| word.load(Relaxed));
    array::from_fn(|index| (words[index / 2] >> (index as u32 % 2 * u32::BITS)) as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_comes_from_another_thread_and_entries_are_kept() {
        let table = Table::new(HashSize::from_mib(5).unwrap(), 8).unwrap();
        table.update(table.slot(0), |cells| cells.fill(11));
        assert!(!table.request_memory());
        while !table.request_memory() {
            std::thread::yield_now();
        }
        assert_eq!(table.read(table.slot(0)), [11; _]);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_share_of_more_memory_than_the_machine_has_is_refused() {
        let error = Table::new(HashSize::MAX, 1).err().unwrap();
        assert!(error.to_string().contains("MiB of memory"), "{error}");
    }

    #[test]
    fn a_forgotten_table_never_shows_old_entries() {
        let table = Table::new(HashSize::from_mib(1).unwrap(), 1).unwrap();
        let (first, last) = (table.slot(0), table.slot(u64::MAX));
        table.update(first, |cells| cells.fill(11));
        table.update(last, |cells| cells.fill(22));
        assert_eq!((table.read(first), table.read(last)), ([11; _], [22; _]));

        table.forget();
        table.update(first, |cells| cells.iter_mut().for_each(|cell| *cell += 3));
        assert_eq!((table.read(first), table.read(last)), ([3; _], [0; _]));
    }

    #[test]
    fn no_reader_sees_parts_of_two_writes() {
        let table = Table::new(HashSize::from_mib(1).unwrap(), 1).unwrap();
        let work = || {
            for _ in 0..300_000 {
                table.update(Slot(0), |cells| cells.iter_mut().for_each(|cell| *cell += 1));
                let cells = table.read(Slot(0));
                assert_eq!(cells, [cells[0]; _]);
            }
        };
        std::thread::scope(|scope| drop([(); 4].map(|()| scope.spawn(work))));
        assert!(table.read(Slot(0))[0] > 0);
    }
}
