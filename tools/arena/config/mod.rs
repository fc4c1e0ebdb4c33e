//! What a tournament is: its players, rules and schedule. All of it is stored in the journal.

mod engine;
mod keys;
mod ladder;
mod schedule;
mod time;
mod tournament;

pub use crate::system::Shard;
pub use engine::{EngineConfig, Limits, MoveStyle, Protocol, free_name};
pub use keys::{is_strategy, parse_engine, parse_sprt, strategy_keys};
pub use ladder::{LEVEL_RATINGS, levels, nearest_level};
pub use schedule::{Fixture, Format};
pub use time::{Millis, TimeControl};
pub use tournament::Tournament;
