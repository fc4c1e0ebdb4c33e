//! Match statistics. A figure that the games do not define is `None`, never NaN or infinite.

mod elo;
mod matrix;
mod pairs;
mod performance;
mod ratings;
mod sprt;

pub use elo::{Comparison, Estimate};
pub use pairs::PairCounts;
pub use performance::{Encounter, performance};
pub use ratings::{Meeting, all_linked, all_linked_both_ways, fit_ratings};
pub use sprt::{Conclusion, Model, Sprt};

use crate::engine::Z_95;

/// Elo points in one unit of natural log odds.
const ELO_PER_LOG_ODDS: f64 = 400.0 / std::f64::consts::LN_10;
/// Normalized Elo points in one standard deviation of a game's score.
const NELO_PER_DEVIATION: f64 = 2.0 * ELO_PER_LOG_ODDS;

/// The share of the points that an advantage of `elo` is expected to take.
fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / ELO_PER_LOG_ODDS).exp())
}

fn finite(value: f64) -> Option<f64> {
    value.is_finite().then_some(value)
}

#[cfg(test)]
#[track_caller]
fn assert_close(actual: Option<f64>, expected: f64) {
    let actual = actual.unwrap();
    assert!((actual - expected).abs() <= 0.01 * expected.abs(), "{actual} is not {expected}");
}
