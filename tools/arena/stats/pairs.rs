//! Results of game pairs. The two games of an opening are not independent, so a pair is the unit.

use serde::Serialize;

/// The share of a pair's points that each of its five results is worth.
pub(super) const PAIR_SHARES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// How many pairs ended `[LL, LD, WL or DD, WD, WW]` for one player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct PairCounts(pub [u64; 5]);

impl PairCounts {
    /// Counts a pair from which the player took 0 to 4 `half_points`.
    pub fn add(&mut self, half_points: u8) {
        self.0[usize::from(half_points)] += 1;
    }

    pub fn total(self) -> u64 {
        self.0.iter().sum()
    }

    pub(super) fn weights(self) -> [f64; 5] {
        self.0.map(|count| count as f64)
    }
}

/// The mean and population variance of a pair's share, when the five results have these weights.
pub(super) fn moments(weights: [f64; 5]) -> (f64, f64) {
    let mean = average(weights, |share| share);
    (mean, average(weights, |share| (share - mean).powi(2)))
}

/// The weighted average of `value` over the five shares.
pub(super) fn average(weights: [f64; 5], value: impl Fn(f64) -> f64) -> f64 {
    let sum: f64 = weights.iter().zip(PAIR_SHARES).map(|(weight, x)| weight * value(x)).sum();
    sum / weights.iter().sum::<f64>()
}
