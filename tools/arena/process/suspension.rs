//! Notices that the arena has been suspended, as by Ctrl-Z. Clocks run on meanwhile, so whatever
//! was being timed must be done again.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use super::os;
use crate::system::lock;

/// Counts suspensions.
pub struct Suspensions {
    /// Set by the signal that ends one.
    continued: Arc<AtomicBool>,
    count: Mutex<u64>,
}

impl Suspensions {
    pub fn watch() -> io::Result<Suspensions> {
        let continued = Arc::default();
        os::set_when_continued(Arc::clone(&continued))?;
        Ok(Suspensions { continued, count: Mutex::default() })
    }

    /// A number that changes with every suspension.
    pub fn count(&self) -> u64 {
        let mut count = lock(&self.count);
        *count += u64::from(self.continued.swap(false, Ordering::Relaxed));
        *count
    }

    /// Repeats `task` until it runs from start to end with no suspension.
    pub fn undisturbed<T>(&self, mut task: impl FnMut() -> T) -> T {
        loop {
            let before = self.count();
            let outcome = task();
            if self.count() == before {
                return outcome;
            }
        }
    }
}
