//! What a search is asked for, and when it must end.

mod budget;
mod control;
mod deadlines;

use std::time::Duration;

pub use budget::{Allowance, Budget};
pub use control::{Control, Wait};

use crate::board::Column;
use crate::solver::Goal;

/// The bounds of one search. They combine: the first to be reached ends it.
///
/// Zero never means unlimited, and a legal move is found however tight the limits are. With no
/// limit at all, a search takes [`Limits::DEFAULT_MOVE_TIME`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The most plies to look ahead.
    pub depth: Option<usize>,
    /// The most positions to visit.
    pub nodes: Option<u64>,
    /// The most time to take.
    pub move_time: Option<Duration>,
    /// The clock of the side to move.
    pub clock: Option<Clock>,
    /// Hold the move back until [`Control::stop`].
    pub infinite: bool,
    /// Think in the opponent's time: hold the move back, and start no clock, until
    /// [`Control::ponder_hit`].
    pub ponder: bool,
    /// The moves to choose from. If none of them is legal, all legal moves are searched.
    pub search_moves: Vec<Column>,
    /// Go on until this much is proven, whatever the strategy.
    pub solve: Option<Proof>,
    /// Spend nothing on the play that follows each move: a solve, or `best` at full strength, then
    /// reports lines of one move. Lines often cost far more than their scores.
    pub scores_only: bool,
    /// Go on until a win within this many moves is proven or ruled out, whatever the strategy.
    pub(crate) mate: Option<usize>,
}

/// A player's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The player's moves until the clock is refilled, if it ever is.
    pub moves_to_go: Option<usize>,
}

/// How much a solve must prove.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Proof {
    /// Win, draw or loss.
    Weak,
    /// The exact score.
    Strong,
}

impl Proof {
    pub(crate) fn goal(self) -> Goal {
        if self == Proof::Weak { Goal::Verdict } else { Goal::Exact }
    }
}

impl Limits {
    /// The length of a search that has no limit.
    pub const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(1);

    /// A search to `plies` plies.
    pub fn depth(plies: usize) -> Limits {
        Limits { depth: Some(plies), ..Limits::default() }
    }

    /// A search of `nodes` positions.
    pub fn nodes(nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..Limits::default() }
    }

    /// A search that takes at most `time`.
    pub fn move_time(time: Duration) -> Limits {
        Limits { move_time: Some(time), ..Limits::default() }
    }

    /// A search that takes a fair share of `clock`.
    pub fn clock(clock: Clock) -> Limits {
        Limits { clock: Some(clock), ..Limits::default() }
    }

    /// A search that ends with a proof.
    pub fn solve(proof: Proof) -> Limits {
        Limits { solve: Some(proof), ..Limits::default() }
    }

    /// Whether the search is to prove something, which only full strength can.
    pub(crate) fn wants_proof(&self) -> bool {
        self.solve.is_some() || self.mate.is_some()
    }

    /// Whether nothing says when the search is to end.
    pub(crate) fn is_bare(&self) -> bool {
        self.depth.is_none()
            && self.nodes.is_none()
            && self.move_time.is_none()
            && self.clock.is_none()
            && !self.wants_proof()
            && !self.infinite
    }
}

impl Clock {
    /// A clock that must last for the rest of the game.
    pub const fn new(remaining: Duration, increment: Duration) -> Clock {
        Clock { remaining, increment, moves_to_go: None }
    }
}
