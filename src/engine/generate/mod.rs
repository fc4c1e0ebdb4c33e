//! Makes seeded sets of positions: solved suites, and openings for matches.

mod class;
mod openings;
mod walk;

pub use class::{Difficulty, Phase};
pub use openings::{OpeningPlan, Openings};
pub use walk::Walks;
