//! An exact Connect Four solver and engine, for any board size.

mod board;
mod book;
mod cli;
mod cpu;
mod engine;
mod eval;
mod files;
#[doc(hidden)]
pub mod fuzzing;
mod generate;
mod limits;
mod play;
mod positions;
mod protocol;
mod search;
mod solver;
mod strategy;
mod table;

pub use board::{
    Cell, Column, FenError, IllegalMove, MoveError, MoveFault, Notation, Outcome, Player, Position,
    Rules, RulesError, Score, ScoreBounds, Verdict,
};
pub use book::{Book, BookError, Books};
pub use engine::{Decision, Engine, Options};
pub use eval::Estimate;
pub use limits::{Clock, Control, Limits, Proof};
pub use solver::Solver;
pub use strategy::{
    Effort, Evaluation, Level, Line, Report, StrategyKind, UnknownLevel, UnknownStrategy,
};
pub use table::{HashError, HashSize};

/// What this package's own binaries, tools and benchmarks need beyond the public interface.
/// Nothing here is stable.
#[doc(hidden)]
pub mod internal {
    pub use crate::board::{Perft, perft};
    pub use crate::cli::run_command_line;
    pub use crate::eval::evaluate_position;
    pub use crate::files::write_atomically;
    pub use crate::generate::{OpeningPlan, Openings, Walks};
    pub use crate::positions::{
        Fault, FileError, Lines, PositionReader, Record, Scores, Setup, format_line, read_openings,
    };
    pub use crate::solver::nodes_to_solve;
    pub use crate::solver::weights::{TUNED, Weights};
}
