//! An exact Connect Four solver and engine, for any board size.

mod board;
mod cpu;
mod solver;
mod table;

pub use board::{
    Cell, Column, FenError, IllegalMove, MoveError, MoveFault, Notation, Outcome, Player, Position,
    Rules, RulesError, Score, ScoreBounds, Verdict,
};
pub use solver::Solver;
pub use table::{HashError, HashSize};

/// What this package's own binaries, tools and benchmarks need beyond the public interface.
/// Nothing here is stable.
#[doc(hidden)]
pub mod internal {}
