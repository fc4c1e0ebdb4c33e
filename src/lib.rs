//! An exact Connect Four solver and engine, for any board size.
//!
//! A [`Position`] knows its [`Rules`]. A [`Solver`] finds its exact [`Score`], and an [`Engine`]
//! chooses a move within [`Limits`].
//!
//! ```
//! use fourfold::{Engine, HashSize, Limits, Options, Position, Rules, Score, Solver};
//!
//! let position = Position::from_moves(Rules::STANDARD, "226744515337")?;
//! assert_eq!(Solver::new(HashSize::default())?.solve(&position), Score::new(7));
//!
//! let large = Position::new("9x7".parse()?);
//! let column = Engine::new(Options::default())?.best_move(&large, &Limits::depth(8));
//! assert!(column.is_some_and(|column| large.play(column).is_ok()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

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
mod network;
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
pub use network::{Network, NetworkError, Networks};
pub use solver::Solver;
pub use strategy::{
    Effort, Evaluation, Level, Line, Report, StrategyKind, UnknownLevel, UnknownStrategy,
};
pub use table::{HashError, HashSize};

/// What this package's own binaries, tools and benchmarks need beyond the public interface.
/// Nothing here is stable.
#[doc(hidden)]
pub mod internal {
    pub use crate::board::{Perft, perft, safe_columns};
    pub use crate::cli::run_command_line;
    pub use crate::cpu::with_best_features;
    pub use crate::eval::evaluate_position;
    pub use crate::files::{with_checksum, without_checksum, write_atomically};
    pub use crate::generate::{OpeningPlan, Openings, Walks};
    pub use crate::network::{
        HUNDREDTHS_PER_LOGIT, Inputs, Layout, Row, UNITS, encode_network, estimate_with, quantize,
    };
    pub use crate::positions::{
        Fault, FileError, Lines, PositionReader, Record, Scores, Setup, format_line, read_openings,
    };
    pub use crate::search::{Approach, Breadth, Search};
    pub use crate::solver::weights::{TUNED, Weights};
    pub use crate::solver::{nodes_to_solve, verdict_within};
    pub use crate::table::Table;
}
