//! Zeroed memory from the heap, where there is no system to map pages.

use std::io;
use std::sync::atomic::AtomicU64;

pub struct Words(Box<[AtomicU64]>);

impl Words {
    pub fn zeroed(bytes: usize) -> io::Result<Words> {
        let words = bytemuck::try_zeroed_slice_box(bytes / size_of::<AtomicU64>());
        words.map(Words).map_err(|()| io::ErrorKind::OutOfMemory.into())
    }

    #[inline(always)]
    pub fn get(&self) -> &[AtomicU64] {
        &self.0
    }
}
