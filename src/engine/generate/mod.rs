//! Makes seeded sets of positions: solved suites, data sets, and openings for matches.

mod class;
mod openings;
mod samples;
mod walk;

pub use class::{Difficulty, Phase};
pub use openings::{OpeningPlan, Openings};
pub use samples::{Sample, SampleError, SamplePlan};
pub use walk::{MOST_POSITIONS, Walks};
