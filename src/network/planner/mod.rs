//! The planner: it forecasts whether the side to move reaches a target, and how many nodes the
//! solver takes to find out.
//!
//! It sees only what is left to play for, so an inner game is a position like any other, and a
//! small board is an inner game of a large one. A side is known by its *role*: 1 if it gets the last
//! cell, and else 0.

mod features;
mod forecast;
mod forecaster;
mod head;
mod inputs;
mod layout;
mod lister;
#[cfg(test)]
pub(super) mod tests;
mod weights;

pub use features::features;
pub use forecast::{BIT, Forecast};
pub use forecaster::Forecaster;
pub use head::{HEAD_ROWS, LAYERS, OUTPUT_BITS, UNITS};
pub use inputs::{Rows, Scene};
pub use layout::{Layout, Meaning, Row};
pub use lister::Lister;
pub(super) use weights::Weights;
