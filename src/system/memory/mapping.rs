//! Zeroed memory straight from the system, on huge pages where it offers them.
#![allow(unsafe_code)]

use std::io;
use std::ptr::NonNull;
use std::sync::atomic::AtomicU64;

use memmap2::MmapMut;

/// A huge page only backs a range that is aligned to its size.
const HUGE_PAGE_BYTES: usize = 2 << 20;

/// A mapping, seen as atomic words.
pub struct Words {
    words: NonNull<[AtomicU64]>,
    _mapping: MmapMut,
}

// SAFETY: `Words` owns the mapping, and gives access to it only as atomics.
unsafe impl Send for Words {}
// SAFETY: as above.
unsafe impl Sync for Words {}

impl Words {
    /// Reserves `bytes`, and touches none of them.
    pub fn zeroed(bytes: usize) -> io::Result<Words> {
        let mut mapping = MmapMut::map_anon(bytes + HUGE_PAGE_BYTES)?;
        let padding = mapping.as_ptr().addr().wrapping_neg() % HUGE_PAGE_BYTES;
        // Only a hint: without huge pages the table is slower, but works.
        #[cfg(target_os = "linux")]
        let _ = mapping.advise_range(memmap2::Advice::HugePage, padding, bytes);
        let start = NonNull::from(&mut mapping[padding..][..bytes]).cast::<AtomicU64>();
        let words = NonNull::slice_from_raw_parts(start, bytes / size_of::<AtomicU64>());
        Ok(Words { words, _mapping: mapping })
    }

    #[inline(always)]
    pub fn get(&self) -> &[AtomicU64] {
        // SAFETY: the range is aligned, lies within the mapping, and lives as long as `self`. Any
        // bytes are valid atomics, and nothing reaches them in another way.
        unsafe { self.words.as_ref() }
    }
}
