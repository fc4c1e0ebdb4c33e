//! The ways to choose a move that are weaker than the [root loop](super::root).

mod alphabeta;
mod level;
mod lookahead;
mod mcts;
mod minimax;
mod playout;
mod random;
#[cfg(test)]
mod tests;

use std::num::NonZeroUsize;
use std::str::FromStr;

use derive_more::Display;
use rand_chacha::ChaCha8Rng;
use strum::{VariantArray, VariantNames};

pub use alphabeta::best_first;
pub use level::{Level, UnknownLevel};
pub use lookahead::off_centre;
pub use playout::{WIN, play_out};

use super::report::Line;
use super::reporter::Reporter;
use crate::board::{Column, Position};
use crate::solver::ProofTable;
use lookahead::{Sight, deepen};

/// One move to choose.
pub struct Task<'a> {
    /// An unfinished game.
    pub position: Position,
    /// The legal moves to choose from, from the left. There is at least one.
    pub candidates: &'a [Column],
    /// The number of lines to report.
    pub multi_pv: NonZeroUsize,
    /// Memory to borrow.
    pub table: &'a ProofTable,
    /// The source of every random choice.
    pub rng: &'a mut ChaCha8Rng,
    pub reporter: Reporter<'a, Vec<Line>>,
}

/// Names a way to choose moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray, VariantNames)]
#[display("{}", self.name())]
#[strum(serialize_all = "lowercase")]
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
#[error("'{0}' is not a strategy: choose from {names}", names = StrategyKind::NAMES.join(", "))]
pub struct UnknownStrategy(String);

impl StrategyKind {
    /// Every strategy, weakest first.
    pub const ALL: &[StrategyKind] = <StrategyKind as VariantArray>::VARIANTS;
    pub(crate) const NAMES: &[&str] = <StrategyKind as VariantNames>::VARIANTS;

    /// The name that options and command lines use.
    pub const fn name(self) -> &'static str {
        StrategyKind::NAMES[self as usize]
    }

    /// Picks one of the task's candidates, however little budget there is. `level` is below the top.
    pub(super) fn choose(self, level: Level, task: Task<'_>) -> Column {
        let sight = Sight::clear(task.position);
        match self {
            StrategyKind::Random => random::any_move(task),
            StrategyKind::Naive => random::naive_move(task),
            StrategyKind::Minimax => deepen::<minimax::Minimax>(task, sight),
            StrategyKind::AlphaBeta => deepen::<alphabeta::AlphaBeta>(task, sight),
            StrategyKind::Mcts => mcts::choose(task),
            StrategyKind::Best => level.choose(task),
        }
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
