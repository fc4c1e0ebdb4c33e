//! Makes it safe to fork while other threads search.
//!
//! The library prepares books, networks and the like on first use, and other threads wait for that. A
//! process that was forked meanwhile would wait for ever, since it lacks the thread that prepares
//! them. Python forks only while it holds the GIL, so the first use is made with the GIL held.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};

use fourfold::{Control, Engine, HashSize, Limits, Options, Position, Rules};
use pyo3::prelude::*;

use crate::arguments::value_error;

/// Prepares all that the searches of one solver or engine share with other threads.
pub struct WarmUp {
    options: Options,
    /// Locked only with the GIL held.
    done: Mutex<HashSet<Rules>>,
}

impl WarmUp {
    pub fn new(options: &Options) -> WarmUp {
        let mut options = options.clone();
        (options.hash, options.threads) = (HashSize::MIN, NonZeroUsize::MIN);
        WarmUp { options, done: Mutex::default() }
    }

    /// Must come before the GIL is released for a search under `rules`. The first time, it runs a very
    /// short one.
    pub fn ensure(&self, _gil: Python<'_>, rules: Rules) -> PyResult<()> {
        let mut done = self.done.lock().unwrap_or_else(PoisonError::into_inner);
        if !done.contains(&rules) {
            let mut engine = Engine::new(self.options.clone()).map_err(value_error)?;
            // The first has a network at work, and the second a book.
            for limits in [Limits::depth(1), Limits::nodes(1)] {
                engine.analyze(&Position::new(rules), &limits, &Control::new(), |_| {});
            }
            done.insert(rules);
        }
        Ok(())
    }
}
