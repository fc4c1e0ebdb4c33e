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
//!
//! With default features off, the library has no command line and no embedded data, and it also
//! runs on `wasm32-unknown-unknown`. The features `embedded-books` and `embedded-networks` bring the
//! data back.

// The library holds all that our programs do, and only they call some of it.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// Only the items at the top are stable. The modules are public for this repository's own programs.
#[cfg(feature = "cli")]
#[doc(hidden)]
#[path = "../tools/arena/mod.rs"]
pub mod arena;
#[doc(hidden)]
pub mod board;
#[doc(hidden)]
pub mod book;
#[doc(hidden)]
#[path = "../tools/check/checker/mod.rs"]
pub mod checker;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod engine;
#[doc(hidden)]
pub mod formats;
#[doc(hidden)]
pub mod network;
#[doc(hidden)]
pub mod protocol;
#[doc(hidden)]
pub mod prove;
#[doc(hidden)]
pub mod search;
#[doc(hidden)]
pub mod solver;
#[doc(hidden)]
pub mod system;

pub use board::{
    Cell, CellsError, Column, FenError, Game, IllegalMove, MoveError, MoveFault, Notation, Outcome,
    Player, Position, RowOrder, Rules, RulesError, Score, ScoreBounds, SwapRule, Turn,
    UnknownSwapRule, Verdict,
};
pub use book::{Book, BookError, Books};
pub use engine::{
    Analysis, Assessment, Clock, Control, Decision, Effort, Engine, Evaluation, Explanation, Grade,
    Idea, IdeaKind, Level, Limits, Line, MoveReview, OpeningReview, Options, OptionsError, Proof,
    Report, Review, StrategyKind, UnknownLevel, UnknownStrategy,
};
pub use formats::{
    Conventions, FirstMark, Format, Layout, Marks, PositionReader, ReadError, ReadFault, Record,
    ScoreColumn, Setup,
};
pub use network::{Estimate, Network, NetworkError, Networks};
pub use prove::{ProofTree, ProofTreeError};
pub use solver::Solver;
pub use system::{HashError, HashSize};
