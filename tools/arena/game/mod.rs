//! One game: its clocks, its referee and its record.

mod clock;
mod history;
mod record;
mod referee;

pub use history::History;
pub use record::{GameRecord, GameResult, MoveRecord};
pub use referee::Referee;
