//! The ways to choose a move, behind one trait.

mod alphabeta;
mod best;
mod level;
mod lookahead;
mod mcts;
mod minimax;
mod naive;
mod playout;
mod random;
mod report;
mod tables;
mod task;
#[cfg(test)]
mod tests;

use std::str::FromStr;

pub use best::score_of_mate;
pub use level::{Level, UnknownLevel};
pub use report::{Effort, Evaluation, Line, Report, points_for, points_of};
pub use tables::Tables;
pub use task::{Purpose, Reporter, Task};

use crate::board::Column;

/// A way to choose a move. What lasts from move to move is in the [`Task`].
pub trait Strategy {
    /// Picks one of the task's candidates, however little budget there is.
    ///
    /// Long work calls [`Reporter::must_stop`] at least every millisecond or so.
    fn choose(&self, task: Task<'_>) -> Column;
}

/// Names a way to choose moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, derive_more::Display)]
#[display("{}", self.name())]
#[non_exhaustive]
pub enum StrategyKind {
    /// Any legal move.
    Random,
    /// A winning move, or else a block of the opponent's, or else any move.
    Naive,
    /// Minimax over the evaluation, with no pruning and no table.
    Minimax,
    /// The values of `Minimax`, found with alpha-beta pruning.
    AlphaBeta,
    /// Monte Carlo tree search that backs up proven results.
    Mcts,
    /// The search and the solver together: the strongest, unless a [`Level`] weakens it.
    #[default]
    Best,
}

/// The text names no strategy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0}' is not a strategy: choose from {names}", names = StrategyKind::names().join(", "))]
pub struct UnknownStrategy(String);

impl StrategyKind {
    /// Every strategy, weakest first.
    pub const ALL: &[StrategyKind] = {
        use StrategyKind::*;
        &[Random, Naive, Minimax, AlphaBeta, Mcts, Best]
    };

    /// The name that options and command lines use.
    pub const fn name(self) -> &'static str {
        match self {
            StrategyKind::Random => "random",
            StrategyKind::Naive => "naive",
            StrategyKind::Minimax => "minimax",
            StrategyKind::AlphaBeta => "alphabeta",
            StrategyKind::Mcts => "mcts",
            StrategyKind::Best => "best",
        }
    }

    pub(crate) fn strategy(self, level: &Level) -> &dyn Strategy {
        match self {
            StrategyKind::Random => &random::Random,
            StrategyKind::Naive => &naive::Naive,
            StrategyKind::Minimax => &minimax::Minimax,
            StrategyKind::AlphaBeta => &alphabeta::AlphaBeta,
            StrategyKind::Mcts => &mcts::Mcts,
            StrategyKind::Best => level,
        }
    }

    pub(crate) fn names() -> Vec<&'static str> {
        StrategyKind::ALL.iter().map(|kind| kind.name()).collect()
    }
}

/// Reads a name, in either case.
impl FromStr for StrategyKind {
    type Err = UnknownStrategy;

    fn from_str(text: &str) -> Result<StrategyKind, UnknownStrategy> {
        let named = StrategyKind::ALL.iter().find(|kind| kind.name().eq_ignore_ascii_case(text));
        named.copied().ok_or_else(|| UnknownStrategy(text.to_owned()))
    }
}
