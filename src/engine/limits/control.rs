//! Signals to a running search, from other threads or from a poll on its own.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, OnceLock};

use crate::system::{HAS_THREADS, Instant, lock};

/// Steers one search from any thread. Clones steer the same search.
///
/// Signals are never taken back, so one that is sent before the search starts is not lost.
#[derive(Clone, Debug, Default)]
pub struct Control(Arc<Signals>);

#[derive(Debug, Default)]
struct Signals {
    stopped: AtomicBool,
    ponder_hit: OnceLock<Instant>,
    waiting: Mutex<()>,
    changed: Condvar,
    poll: Option<Poll>,
}

/// Whether a poll for input may return with none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wait {
    /// There is work to get back to.
    No,
    /// Nothing can happen until input comes.
    ForInput,
}

#[derive(derive_more::Debug)]
#[debug("Poll")]
struct Poll(Box<PollFn>);
type PollFn = dyn Fn(&Control, Wait) + Send + Sync;

impl Control {
    /// A control on which nothing has been signalled.
    pub fn new() -> Control {
        Control::default()
    }

    /// A control for where there is no other thread. The search calls `poll` whenever it looks for
    /// a signal, every few hundred nodes, and `poll` sends those that have come.
    #[doc(hidden)]
    pub fn polled(poll: impl Fn(&Control, Wait) + Send + Sync + 'static) -> Control {
        let poll = Some(Poll(Box::new(poll)));
        Control(Arc::new(Signals { poll, ..Signals::default() }))
    }

    /// Ends the search, which then gives the best move that it has.
    pub fn stop(&self) {
        self.0.stopped.store(true, Ordering::Relaxed);
        self.wake();
    }

    /// Tells a pondering search that the expected move was played, which starts its clock.
    pub fn ponder_hit(&self) {
        self.0.ponder_hit.get_or_init(Instant::now);
        self.wake();
    }

    /// Whether [`Control::stop`] has been called.
    #[inline]
    pub fn is_stopped(&self) -> bool {
        if let Some(Poll(poll)) = &self.0.poll {
            poll(self, Wait::No);
        }
        self.0.stopped.load(Ordering::Relaxed)
    }

    pub(crate) fn ponder_hit_at(&self) -> Option<Instant> {
        self.0.ponder_hit.get().copied()
    }

    /// Sleeps for as long as `condition`, which depends only on the signals, holds; but not where
    /// no signal could come.
    pub(super) fn wait_while(&self, condition: impl Fn() -> bool) {
        if let Some(Poll(poll)) = &self.0.poll {
            while condition() {
                poll(self, Wait::ForInput);
            }
        } else if HAS_THREADS {
            drop(self.0.changed.wait_while(lock(&self.0.waiting), |()| condition()));
        }
    }

    fn wake(&self) {
        // Taking the lock keeps the signal from falling between a waiter's test and its sleep.
        drop(self.0.waiting.lock());
        self.0.changed.notify_all();
    }
}
