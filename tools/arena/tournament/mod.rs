//! Runs a tournament: chooses its openings, tries its engines, and plays and counts its games.

mod generator;
mod ladder;
mod preflight;
mod runner;
mod scoreboard;
mod tally;

pub use generator::{Generator, generate_ahead};
pub use preflight::try_engines;
pub use runner::{Event, play_games};
pub use scoreboard::{CheckedGame, Matchup, Score, Scoreboard};
pub use tally::Tally;
