//! The limits of a search that has started.

use std::time::Duration;

use super::deadlines::Deadlines;
use super::{Control, Limits};
use crate::board::Position;
use crate::system::Instant;

/// Tells a running search whether it may go on.
pub struct Budget<'a> {
    limits: &'a Limits,
    control: &'a Control,
    deadlines: Option<Deadlines>,
    started: Instant,
}

impl<'a> Budget<'a> {
    /// Starts the clock for a move in `position`, holding `overhead` back.
    pub fn start(
        limits: &'a Limits,
        control: &'a Control,
        position: &Position,
        overhead: Duration,
    ) -> Budget<'a> {
        let deadlines = Deadlines::new(limits, position, overhead);
        Budget { limits, control, deadlines, started: Instant::now() }
    }

    /// What was asked for.
    pub fn limits(&self) -> &'a Limits {
        self.limits
    }

    /// The time since the search started.
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The time that the move is meant to take, if a clock is running.
    pub fn planned_time(&self) -> Option<Duration> {
        self.clock_started().and(self.deadlines).map(|deadlines| deadlines.soft)
    }

    /// Whether the time or the nodes can run out.
    pub fn is_finite(&self) -> bool {
        self.deadlines.is_some() || self.limits.nodes.is_some()
    }

    /// Whether work must be dropped now, after `nodes` nodes. This reads the clock.
    pub fn is_spent(&self, nodes: u64) -> bool {
        self.is_past(nodes, |deadlines| deadlines.hard)
    }

    /// Whether it is too late, after `nodes` nodes, to start new work such as another iteration.
    pub fn is_nearly_spent(&self, nodes: u64) -> bool {
        self.is_past(nodes, |deadlines| deadlines.soft)
    }

    /// How much of the planned time or of the node limit is used after `nodes` nodes, whichever is
    /// more: 1 is all of it.
    pub fn share_used(&self, nodes: u64) -> f64 {
        let of_nodes = self.limits.nodes.map_or(0.0, |most| nodes as f64 / most as f64);
        let timed = self.deadlines.zip(self.clock_started());
        timed.map_or(0.0, |(it, start)| start.elapsed().div_duration_f64(it.soft)).max(of_nodes)
    }

    /// Whether the move must be held back, even if it is known.
    pub fn is_held(&self) -> bool {
        !self.control.is_stopped() && (self.limits.infinite || self.clock_started().is_none())
    }

    /// Sleeps until the move may be given.
    pub fn wait_for_release(&self) {
        self.control.wait_while(|| self.is_held());
    }

    fn is_past(&self, nodes: u64, deadline: impl Fn(Deadlines) -> Duration) -> bool {
        let timed = self.deadlines.zip(self.clock_started());
        self.control.is_stopped()
            || self.limits.nodes.is_some_and(|most| nodes >= most)
            || timed.is_some_and(|(deadlines, start)| start.elapsed() >= deadline(deadlines))
    }

    fn clock_started(&self) -> Option<Instant> {
        if self.limits.ponder { self.control.ponder_hit_at() } else { Some(self.started) }
    }
}
