//! The memory of one table, and the touching of its pages before a search needs them.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Once};

use super::words::Words;
use super::{HashError, HashSize};
use crate::system;

const SMALL_PAGE_BYTES: usize = 4 << 10;

pub struct Pages {
    words: Words,
    /// The words, from the start, that are worth touching before they are needed.
    words_to_touch: usize,
    is_touched: AtomicBool,
    touching: Once,
}

impl Pages {
    /// Reserves `eighths / 8` of `hash`, and touches none of it. All of `hash` must fit in memory.
    pub fn share_of(hash: HashSize, eighths: usize) -> Result<Pages, HashError> {
        hash.ensure_room()?;
        let words =
            Words::zeroed(hash.bytes() / 8 * eighths).map_err(|cause| hash.refusal(cause))?;
        let (words_to_touch, is_touched) = (words.get().len(), AtomicBool::new(false));
        Ok(Pages { words, words_to_touch, is_touched, touching: Once::new() })
    }

    /// The same memory, of which only the first `words` are ever touched beforehand.
    #[must_use]
    pub fn touching_only(self, words: usize) -> Pages {
        Pages { words_to_touch: words.min(self.words().len()), ..self }
    }

    /// Has the system supply the memory, so that no search waits for it. Its contents are kept.
    pub fn touch(&self) {
        let mut next = 0;
        while self.touch_page(&mut next) {}
    }

    /// Whether the system has supplied the memory. If not, another thread is now asking for it.
    ///
    /// One page can take many milliseconds, in which the thread that touches it can heed neither a
    /// deadline nor a signal.
    pub fn request(self: &Arc<Pages>) -> bool {
        let mut is_touched = self.is_touched.load(Relaxed);
        if !is_touched {
            self.touching.call_once(|| {
                let (pages, mut next) = (Arc::downgrade(self), 0);
                let touch =
                    move || while pages.upgrade().is_some_and(|it| it.touch_page(&mut next)) {};
                if system::spawn("prepare a table", touch).is_err() {
                    self.touch();
                    is_touched = true;
                }
            });
        }
        is_touched
    }

    /// Touches the page of the `next` word and moves on; false if there is none left to touch.
    fn touch_page(&self, next: &mut usize) -> bool {
        if *next >= self.words_to_touch || self.is_touched.load(Relaxed) {
            self.is_touched.store(true, Relaxed);
            return false;
        }
        // A write that changes nothing; a read alone would get no page.
        let _ = self.words()[*next].compare_exchange(0, 0, Relaxed, Relaxed);
        *next += SMALL_PAGE_BYTES / size_of::<AtomicU64>();
        true
    }

    /// All the memory.
    #[inline(always)]
    pub fn words(&self) -> &[AtomicU64] {
        self.words.get()
    }
}
