//! A search's link to whoever waits for it.

use std::time::Duration;

use super::limits::{Allowance, Budget};
use crate::system;

/// The longest silence between reports; well under the second that front ends are promised.
const HEARTBEAT: Duration = Duration::from_millis(750);
/// The pause between looks at the budget, while a table waits for its memory.
const MEMORY_POLL: Duration = Duration::from_micros(200);

/// Passes findings of type `T` on, and repeats the last when a search is long silent.
pub struct Reporter<'a, T> {
    pub budget: &'a Budget<'a>,
    listener: &'a mut dyn FnMut(&T),
    pub latest: T,
    /// The time and the node count of the last report.
    reported: Option<(Duration, u64)>,
}

impl<'a, T: Default> Reporter<'a, T> {
    pub fn new(budget: &'a Budget<'a>, listener: &'a mut dyn FnMut(&T)) -> Self {
        Reporter { budget, listener, latest: T::default(), reported: None }
    }

    pub fn report(&mut self, findings: T) {
        self.latest = findings;
        self.publish();
    }

    /// Whether there has been work since the last report, or none yet.
    pub fn is_stale(&self) -> bool {
        self.reported.is_none_or(|(_, nodes)| nodes != self.budget.nodes())
    }

    /// Notes that the work has taken `nodes` in all, and tells whether the budget is spent. Long work
    /// calls this at least every millisecond or so.
    pub fn must_stop(&mut self, nodes: u64) -> bool {
        self.budget.count(nodes);
        if self.reported.is_some_and(|(time, _)| self.budget.elapsed() >= time + HEARTBEAT) {
            self.publish();
        }
        self.budget.is_spent()
    }

    /// The same for a part of the budget.
    pub fn must_stop_within(&mut self, allowance: Allowance, nodes: u64) -> bool {
        self.must_stop(nodes) || self.budget.is_past(allowance)
    }

    /// Whether `allowance` lets work start. Against the clock, that first waits until its table
    /// `has_memory`, so that no page fault can overrun a deadline.
    pub fn may_start(&mut self, allowance: Allowance, has_memory: impl Fn() -> bool) -> bool {
        while !self.must_stop_within(allowance, self.budget.nodes()) {
            if self.budget.planned_time().is_none() || has_memory() {
                return true;
            }
            system::sleep(MEMORY_POLL);
        }
        false
    }

    fn publish(&mut self) {
        self.reported = Some((self.budget.elapsed(), self.budget.nodes()));
        (self.listener)(&self.latest);
    }
}
