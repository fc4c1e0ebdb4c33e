//! Learns from the settled leaves how good an estimate must be before a side is likely to win.
//!
//! That differs from board to board: where draws are rare, a slight lead is enough.

use crate::board::Player;

/// The guess before any leaf is settled: three quarters of the points, halfway from a draw to a win.
const WINNING_ESTIMATE: i32 = 165;
/// The thresholds to choose from are this far apart, from 0 to twice the guess.
const STEP: i32 = 15;
const THRESHOLDS: usize = (2 * WINNING_ESTIMATE / STEP) as usize;

/// For each attacker and threshold, the leaves whose result it would have guessed wrongly.
#[derive(Default)]
pub struct Calibration([[u32; THRESHOLDS]; 2]);

impl Calibration {
    /// Notes whether `attacker` wins a position in which it had this `estimate`, in hundredths.
    pub fn add(&mut self, attacker: Player, estimate: i32, wins: bool) {
        for (threshold, errors) in thresholds().zip(&mut self.0[attacker.index()]) {
            *errors += u32::from((estimate > threshold) != wins);
        }
    }

    /// The estimate above which `attacker` is expected to win. Each step away from the first guess
    /// must spare half an error.
    pub fn winning_estimate(&self, attacker: Player) -> i32 {
        let cost = |&(threshold, errors): &(i32, u32)| {
            2 * u64::from(errors) + u64::from(threshold.abs_diff(WINNING_ESTIMATE) / STEP as u32)
        };
        let best = thresholds().zip(self.0[attacker.index()]).min_by_key(cost);
        best.map_or(WINNING_ESTIMATE, |(threshold, _)| threshold)
    }
}

fn thresholds() -> impl Iterator<Item = i32> {
    (0..).map(|step| step * STEP)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_threshold_moves_to_where_one_attackers_results_change() {
        for change in [40, 250] {
            let mut calibration = Calibration::default();
            for estimate in -100..400 {
                calibration.add(Player::Second, estimate, estimate > change);
            }
            assert!(calibration.winning_estimate(Player::Second).abs_diff(change) < 15);
            assert_eq!(calibration.winning_estimate(Player::First), WINNING_ESTIMATE);
        }
    }
}
