//! Memory for transposition tables: buckets of atomic words that threads share without locks.
//!
//! What a word means is up to its user. An entry that fits in one word cannot be torn.

mod pages;
mod size;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Once, Weak};
use std::thread;

use pages::{HUGE_PAGE_BYTES, Pages};
pub use size::{HashError, HashSize};

use crate::cpu::prefetch;

/// Half a cache line of entries. Zero is the empty entry.
pub type Bucket = [AtomicU64; 4];

/// The buckets that are wiped together: 4 KiB of them.
const CHUNK_BUCKETS: usize = 128;
const CHUNKS_PER_FLAG_WORD: usize = u64::BITS as usize;

/// A fixed number of buckets, which can all be forgotten at almost no cost.
///
/// Forgetting only marks every chunk as stale. A stale chunk reads as empty, and is wiped when it
/// is first written, so a forgotten table behaves exactly like a new one.
pub struct Table {
    pages: Pages,
    /// One bit for each chunk, set once it has been wiped.
    chunks_in_use: Box<[AtomicU64]>,
    /// Whether the system has supplied all the memory.
    is_touched: AtomicBool,
    touching: Once,
}

/// The place of a bucket in the table that gave it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Slot(usize);

impl Table {
    /// An empty table that takes `eighths / 8` of `hash`. Its memory is reserved, but not touched.
    pub fn new(hash: HashSize, eighths: usize) -> Result<Table, HashError> {
        let pages = pages::check_fits_in_memory(hash.bytes())
            .and_then(|()| Pages::map(hash.bytes() / 8 * eighths))
            .map_err(|cause| HashError::Allocation { mib: hash.mib(), cause: cause.to_string() })?;
        let flag_words = pages.buckets().len().div_ceil(CHUNK_BUCKETS * CHUNKS_PER_FLAG_WORD);
        Ok(Table {
            pages,
            is_touched: AtomicBool::new(false),
            touching: Once::new(),
            chunks_in_use: (0..flag_words).map(|_| AtomicU64::new(0)).collect(),
        })
    }

    /// The bucket for a hash, chosen by its high bits.
    #[inline(always)]
    pub fn slot(&self, hash: u64) -> Slot {
        Slot(((u128::from(hash) * self.pages.buckets().len() as u128) >> u64::BITS) as usize)
    }

    /// The number of buckets.
    pub fn bucket_count(&self) -> usize {
        self.pages.buckets().len()
    }

    /// The bucket with `index` others before it, for using the table as a plain array.
    #[inline(always)]
    pub fn nth_slot(&self, index: usize) -> Slot {
        debug_assert!(index < self.bucket_count());
        Slot(index)
    }

    /// Starts loading a bucket that is about to be read.
    #[inline(always)]
    pub fn prefetch(&self, slot: Slot) {
        prefetch(&self.pages.buckets()[slot.0]);
    }

    /// The entries of a bucket.
    #[inline(always)]
    pub fn read(&self, slot: Slot) -> [u64; 4] {
        if !self.is_in_use(slot.0 / CHUNK_BUCKETS) {
            return [0; 4];
        }
        let [a, b, c, d] = &self.pages.buckets()[slot.0];
        let order = Ordering::Relaxed;
        [a.load(order), b.load(order), c.load(order), d.load(order)]
    }

    /// Sets entry number `way` of a bucket.
    #[inline(always)]
    pub fn write(&self, slot: Slot, way: usize, entry: u64) {
        let chunk = slot.0 / CHUNK_BUCKETS;
        if !self.is_in_use(chunk) {
            self.wipe(chunk);
        }
        self.pages.buckets()[slot.0][way].store(entry, Ordering::Relaxed);
    }

    /// Empties the table, at a cost of 32 bytes written for each MiB. No search may be running.
    pub fn forget(&self) {
        for flags in &self.chunks_in_use {
            flags.store(0, Ordering::Relaxed);
        }
    }

    /// Empties the table and touches all its memory, so that no later search pays for either.
    pub fn wipe_all(&self) {
        (0..self.pages.buckets().len() / CHUNK_BUCKETS).for_each(|chunk| self.wipe(chunk));
        self.is_touched.store(true, Ordering::Relaxed);
    }

    /// Whether the system has supplied all the memory. If not, another thread is now asking for it.
    ///
    /// One page can take many milliseconds, in which the thread that touches it can heed neither a
    /// deadline nor a signal. Entries are kept.
    pub fn request_memory(self: &Arc<Table>) -> bool {
        let is_touched = self.is_touched.load(Ordering::Relaxed);
        if !is_touched {
            self.touching.call_once(|| {
                let table = Arc::downgrade(self);
                if thread::Builder::new().spawn(move || touch_pages(&table)).is_err() {
                    touch_pages(&Arc::downgrade(self));
                }
            });
        }
        is_touched
    }

    /// The entries in use, in thousandths, estimated from the first buckets.
    pub fn permille_full(&self) -> usize {
        (0..250).flat_map(|index| self.read(Slot(index))).filter(|&entry| entry != 0).count()
    }

    #[inline(always)]
    fn is_in_use(&self, chunk: usize) -> bool {
        let flags = self.chunks_in_use[chunk / CHUNKS_PER_FLAG_WORD].load(Ordering::Acquire);
        flags >> (chunk % CHUNKS_PER_FLAG_WORD) & 1 == 1
    }

    /// Two threads may wipe one chunk at once. That can lose new entries, but never shows old ones.
    #[cold]
    fn wipe(&self, chunk: usize) {
        let buckets = &self.pages.buckets()[chunk * CHUNK_BUCKETS..][..CHUNK_BUCKETS];
        for entry in buckets.as_flattened() {
            entry.store(0, Ordering::Relaxed);
        }
        self.chunks_in_use[chunk / CHUNKS_PER_FLAG_WORD]
            .fetch_or(1 << (chunk % CHUNKS_PER_FLAG_WORD), Ordering::Release);
    }
}

/// Touches each huge page of `table`, unless the table is dropped first.
fn touch_pages(table: &Weak<Table>) {
    for index in (0..).step_by(HUGE_PAGE_BYTES / size_of::<Bucket>()) {
        let Some(table) = table.upgrade() else { return };
        let Some([entry, ..]) = table.pages.buckets().get(index) else {
            return table.is_touched.store(true, Ordering::Relaxed);
        };
        // A write that changes nothing; a read alone would get no page.
        let _ = entry.compare_exchange(0, 0, Ordering::Relaxed, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_comes_from_another_thread_and_entries_are_kept() {
        let table = Arc::new(Table::new(HashSize::from_mib(5).unwrap(), 8).unwrap());
        table.write(table.slot(0), 0, 11);
        assert!(!table.request_memory());
        while !table.request_memory() {
            thread::yield_now();
        }
        assert_eq!(table.read(table.slot(0)), [11, 0, 0, 0]);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_share_of_more_memory_than_the_machine_has_is_refused() {
        let error = Table::new(HashSize::MAX, 1).err().unwrap();
        assert!(error.to_string().contains("this machine has"), "{error}");
    }

    #[test]
    fn a_forgotten_table_never_shows_old_entries() {
        let table = Table::new(HashSize::from_mib(1).unwrap(), 1).unwrap();
        let (first, last) = (table.slot(0), table.slot(u64::MAX));
        table.write(first, 1, 11);
        table.write(last, 3, 22);
        assert_eq!((table.read(first), table.read(last)), ([0, 11, 0, 0], [0, 0, 0, 22]));

        table.forget();
        table.write(first, 0, 33);
        assert_eq!((table.read(first), table.read(last)), ([33, 0, 0, 0], [0; 4]));
    }
}
