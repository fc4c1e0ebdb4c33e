//! Plays Connect Four engines against each other, and says which is stronger and by how much.
//!
//! Each module imports only from those before it:
//! `stats`, `process`, `config`, `engine`, `game`, `journal`, `tournament`, `report`, `check`, `cli`.

mod check;
mod cli;
mod config;
mod engine;
mod game;
mod journal;
mod process;
mod report;
mod stats;
mod tournament;

fn main() -> std::process::ExitCode {
    cli::main()
}
