//! Zeroed memory straight from the system, on huge pages where it offers them.
#![allow(unsafe_code)]

use std::io;
use std::ptr::NonNull;

use memmap2::MmapMut;

use super::Bucket;

/// A huge page only backs a range that is aligned to its size.
pub const HUGE_PAGE_BYTES: usize = 2 << 20;

/// A mapping, seen as buckets.
pub struct Pages {
    buckets: NonNull<[Bucket]>,
    _mapping: MmapMut,
}

// SAFETY: `Pages` owns the mapping, and gives access to it only as atomics.
unsafe impl Send for Pages {}
// SAFETY: as above.
unsafe impl Sync for Pages {}

impl Pages {
    pub fn map(bytes: usize) -> io::Result<Pages> {
        let mut mapping = MmapMut::map_anon(bytes + HUGE_PAGE_BYTES)?;
        let padding = mapping.as_ptr().addr().wrapping_neg() % HUGE_PAGE_BYTES;
        // Only a hint: without huge pages the table is slower, but works.
        #[cfg(target_os = "linux")]
        let _ = mapping.advise_range(memmap2::Advice::HugePage, padding, bytes);
        let start = NonNull::from(&mut mapping[padding..][..bytes]).cast::<Bucket>();
        let buckets = NonNull::slice_from_raw_parts(start, bytes / size_of::<Bucket>());
        Ok(Pages { buckets, _mapping: mapping })
    }

    #[inline(always)]
    pub fn buckets(&self) -> &[Bucket] {
        // SAFETY: the range is aligned, lies within the mapping, and lives as long as `self`. Any
        // bytes are valid atomics, and nothing reaches them in another way.
        unsafe { self.buckets.as_ref() }
    }
}

/// Refuses more `bytes` than the machine has. A system that overcommits would grant them, and then
/// kill the process for using them.
pub fn check_fits_in_memory(bytes: usize) -> io::Result<()> {
    match physical_bytes() {
        Some(physical) if bytes > physical => {
            Err(io::Error::other(format!("this machine has {} MiB of memory", physical >> 20)))
        }
        _ => Ok(()),
    }
}

#[cfg(unix)]
fn physical_bytes() -> Option<usize> {
    // SAFETY: `sysconf` only reads the system's settings.
    let setting = |name| usize::try_from(unsafe { libc::sysconf(name) }).ok();
    setting(libc::_SC_PHYS_PAGES)?.checked_mul(setting(libc::_SC_PAGESIZE)?)
}

/// Windows does not overcommit.
#[cfg(not(unix))]
fn physical_bytes() -> Option<usize> {
    None
}
