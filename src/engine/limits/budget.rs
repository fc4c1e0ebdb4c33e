//! The limits of a search that has started.

use std::cell::Cell;
use std::time::Duration;

use super::deadlines::Deadlines;
use super::{Control, Limits};
use crate::board::Position;
use crate::system::Instant;

/// Tells a running search whether it may go on.
pub struct Budget<'a> {
    pub limits: &'a Limits,
    control: &'a Control,
    deadlines: Option<Deadlines>,
    started: Instant,
    nodes: Cell<u64>,
}

/// How far one part of the work may go, within the budget.
#[derive(Clone, Copy)]
pub struct Allowance {
    /// The node count at which to stop.
    pub nodes: u64,
    /// The share of the planned time and nodes at which to stop.
    pub share: f64,
}

impl Allowance {
    /// As far as is planned.
    pub const ALL: Allowance = Allowance { nodes: u64::MAX, share: 1.0 };
    /// Up to the hard deadline.
    pub const OVERTIME: Allowance = Allowance { nodes: u64::MAX, share: f64::INFINITY };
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
        Budget { limits, control, deadlines, started: Instant::now(), nodes: Cell::new(0) }
    }

    /// The time since the search started.
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The time that the move is meant to take, if a clock is running.
    pub fn planned_time(&self) -> Option<Duration> {
        self.clock_started().and(self.deadlines).map(|deadlines| deadlines.soft)
    }

    /// The nodes that were last counted.
    pub fn nodes(&self) -> u64 {
        self.nodes.get()
    }

    /// Notes that the work has taken `nodes` in all.
    pub fn count(&self, nodes: u64) {
        self.nodes.set(nodes);
    }

    /// Whether work must be dropped now. This reads the clock.
    pub fn is_spent(&self) -> bool {
        self.has_reached(|deadlines| deadlines.hard)
    }

    /// Whether it is too late to start new work, such as another iteration.
    pub fn is_nearly_spent(&self) -> bool {
        self.has_reached(|deadlines| deadlines.soft)
    }

    /// Whether the work has used up `allowance`.
    pub fn is_past(&self, allowance: Allowance) -> bool {
        self.nodes() >= allowance.nodes || self.share_used() >= allowance.share
    }

    /// The first `part`, from 0 to 1, of what is left of `allowance`.
    pub fn part_of(&self, allowance: Allowance, part: f64) -> Allowance {
        let (left, used) = (allowance.nodes.saturating_sub(self.nodes()), self.share_used());
        Allowance {
            nodes: self.nodes().saturating_add((left as f64 * part) as u64),
            share: used + (allowance.share - used) * part,
        }
    }

    /// How much of the planned time or of the node limit is used, whichever is more: 1 is all of it.
    fn share_used(&self) -> f64 {
        let of_nodes = self.limits.nodes.map_or(0.0, |most| self.nodes() as f64 / most as f64);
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

    fn has_reached(&self, deadline: impl Fn(Deadlines) -> Duration) -> bool {
        let timed = self.deadlines.zip(self.clock_started());
        self.control.is_stopped()
            || self.limits.nodes.is_some_and(|most| self.nodes() >= most)
            || timed.is_some_and(|(deadlines, start)| start.elapsed() >= deadline(deadlines))
    }

    fn clock_started(&self) -> Option<Instant> {
        if self.limits.ponder { self.control.ponder_hit_at() } else { Some(self.started) }
    }
}
