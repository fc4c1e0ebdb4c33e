//! Plays Connect Four programs against each other, and says which is stronger and by how much.
//!
//! It is part of the library so that `fourfold suite` and the Python package can use it too. Its
//! commands are in `cli::arena`. Each module imports only from those before it:
//! `stats`, `process`, `config`, `engine`, `game`, `journal`, `tournament`, `report`, `check`.

pub mod check;
pub mod config;
pub mod engine;
pub mod game;
pub mod journal;
pub mod process;
pub mod report;
pub mod stats;
pub mod tournament;
