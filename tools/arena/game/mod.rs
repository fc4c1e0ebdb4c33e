//! One game: its clocks, its referee and its record.

mod clock;
mod record;
mod referee;

pub use clock::Clocks;
pub use record::{GameRecord, GameResult, MoveRecord};
pub use referee::Referee;
