//! The ways to choose a move, behind one trait.

mod best;
mod report;
mod tables;
mod task;

use std::fmt;
use std::str::FromStr;

pub use report::{Effort, Evaluation, Line, Report};
pub use tables::Tables;
pub use task::{Relay, Reporter, Task};

use crate::board::Column;

/// A way to choose a move. What lasts from move to move is in the [`Task`].
pub trait Strategy {
    /// Picks one of the task's candidates, however little budget there is.
    ///
    /// Long work calls [`Reporter::must_stop`] at least every millisecond or so.
    fn choose(&self, task: Task<'_>) -> Column;
}

/// Names a way to choose moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum StrategyKind {
    /// The search and the solver together: the strongest.
    #[default]
    Best,
}

/// The text names no strategy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0}' is not a strategy: choose from {names}", names = StrategyKind::names().join(", "))]
pub struct UnknownStrategy(String);

impl StrategyKind {
    /// Every strategy, weakest first.
    pub const ALL: &[StrategyKind] = &[StrategyKind::Best];

    /// The name that options and command lines use.
    pub const fn name(self) -> &'static str {
        match self {
            StrategyKind::Best => "best",
        }
    }

    pub(crate) fn strategy(self) -> &'static dyn Strategy {
        match self {
            StrategyKind::Best => &best::Best,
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

impl fmt::Display for StrategyKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
