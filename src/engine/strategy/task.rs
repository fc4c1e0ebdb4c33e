//! All that a strategy is given to choose one move.

use std::num::NonZeroUsize;
use std::time::Duration;

use rand_chacha::ChaCha8Rng;

use super::{Line, Report, Tables};
use crate::board::{Column, Position, ScoreBounds};
use crate::book::Book;
use crate::engine::limits::Budget;
use crate::network::Network;
use crate::prove::ProofTree;

/// The longest silence between reports; well under the second that front ends are promised.
const HEARTBEAT: Duration = Duration::from_millis(750);

/// What a task is for. Only `best` at full strength serves anything but play.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// A move, with lines that each speak for all the moves that rank no higher.
    Play,
    /// The worth of every move. Each line speaks for its own move.
    Analysis,
    /// The same, but only the best move and the one that was `played` need their worth. The score
    /// of that one is `known` to be within these bounds.
    Review { played: Column, known: ScoreBounds },
}

/// One move to choose.
pub struct Task<'a> {
    /// What is wanted.
    pub purpose: Purpose,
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
    /// A proof that may have a move for the position.
    pub proof: Option<&'a ProofTree>,
    /// The source of every random choice.
    pub rng: &'a mut ChaCha8Rng,
    /// Whether the seed asks even full strength to vary its moves.
    pub is_seeded: bool,
    /// Where findings go.
    pub reporter: Reporter<'a>,
}

impl Task<'_> {
    /// Whether the scores are wanted, and not only a move to play.
    pub fn is_analysis(&self) -> bool {
        let limits = self.budget.limits();
        limits.wants_proof() || limits.infinite || self.multi_pv.get() > 1
    }

    /// Whether chance is to choose among equally good moves.
    pub fn wants_variety(&self) -> bool {
        self.is_seeded && !self.is_analysis()
    }
}

/// A strategy's link to whoever waits for it. It repeats the last report when a search is long
/// silent. `nodes` is always the total for the task.
pub struct Reporter<'a> {
    pub budget: &'a Budget<'a>,
    pub tables: &'a Tables,
    pub listener: &'a mut dyn FnMut(&Report),
    /// The last lines that were reported, with the latest node count.
    pub latest: &'a mut Report,
}

impl Reporter<'_> {
    /// Publishes the best lines, best first.
    pub fn report(&mut self, lines: Vec<Line>, nodes: u64) {
        self.latest.lines = lines;
        self.publish(nodes);
    }

    /// Notes progress, and tells whether the budget is spent. This reads the clock.
    pub fn must_stop(&mut self, nodes: u64) -> bool {
        self.latest.effort.nodes = nodes;
        if self.budget.elapsed() >= self.latest.effort.elapsed + HEARTBEAT {
            self.publish(nodes);
        }
        self.budget.is_spent(nodes)
    }

    fn publish(&mut self, nodes: u64) {
        self.latest.effort = self.tables.effort(nodes, self.budget);
        (self.listener)(self.latest);
    }
}
