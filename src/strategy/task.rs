//! All that a strategy is given to choose one move.

use std::num::NonZeroUsize;
use std::time::Duration;

use rand_chacha::ChaCha8Rng;

use super::{Effort, Line, Report, Tables};
use crate::board::{Column, Position};
use crate::book::Book;
use crate::limits::Budget;
use crate::network::Network;

/// The longest silence between reports; well under the second that front ends are promised.
const HEARTBEAT: Duration = Duration::from_millis(750);

/// One move to choose.
pub struct Task<'a> {
    /// An unfinished game.
    pub position: Position,
    /// The legal moves to choose from, from the left. There is at least one.
    pub candidates: &'a [Column],
    /// The number of lines to report.
    pub multi_pv: NonZeroUsize,
    /// The most threads to use.
    pub threads: NonZeroUsize,
    /// The limits.
    pub budget: &'a Budget<'a>,
    /// What earlier searches under the same rules have left.
    pub tables: &'a Tables,
    /// The book for the position's rules, if one may be used.
    pub book: Option<&'a Book>,
    /// The network for those rules, if one may be used.
    pub network: Option<&'a Network>,
    /// The source of every random choice.
    pub rng: &'a mut ChaCha8Rng,
    /// Where findings go.
    pub reporter: &'a mut dyn Reporter,
}

/// A strategy's link to whoever waits for it. `nodes` is always the total for the task.
pub trait Reporter {
    /// Publishes the best lines, best first.
    fn report(&mut self, lines: Vec<Line>, nodes: u64);

    /// Notes progress, and tells whether the budget is spent. This reads the clock.
    fn must_stop(&mut self, nodes: u64) -> bool;
}

/// Passes reports on to a listener, and repeats the last when a search is long silent.
pub struct Relay<'a> {
    budget: &'a Budget<'a>,
    tables: &'a Tables,
    listener: &'a mut dyn FnMut(&Report),
    latest: Report,
    nodes: u64,
}

impl<'a> Relay<'a> {
    pub fn new(
        budget: &'a Budget<'a>,
        tables: &'a Tables,
        listener: &'a mut dyn FnMut(&Report),
    ) -> Relay<'a> {
        Relay { budget, tables, listener, latest: Report::default(), nodes: 0 }
    }

    /// The last lines that were reported, with all the work done.
    pub fn finish(self) -> Report {
        Report { effort: self.effort(), ..self.latest }
    }

    fn effort(&self) -> Effort {
        let permille_full = self.tables.permille_full();
        Effort { nodes: self.nodes, elapsed: self.budget.elapsed(), permille_full }
    }

    fn publish(&mut self) {
        self.latest.effort = self.effort();
        (self.listener)(&self.latest);
    }
}

impl Reporter for Relay<'_> {
    fn report(&mut self, lines: Vec<Line>, nodes: u64) {
        self.nodes = nodes;
        self.latest.lines = lines;
        self.publish();
    }

    fn must_stop(&mut self, nodes: u64) -> bool {
        self.nodes = nodes;
        if self.budget.elapsed() >= self.latest.effort.elapsed + HEARTBEAT {
            self.publish();
        }
        self.budget.is_spent(nodes)
    }
}
