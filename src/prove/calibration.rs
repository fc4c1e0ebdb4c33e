//! Learns from the settled leaves how good an estimate must be before a side is likely to win.
//!
//! That differs from board to board: where draws are rare, a slight lead is enough.

use super::problem::Target;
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
    /// Notes whether `mover` reaches `target` in a position with this `estimate`, in hundredths.
    pub fn add(&mut self, mover: Player, target: Target, estimate: i32, reaches: bool) {
        let (attacker, sign) = attacker(mover, target);
        let wins = reaches == (attacker == mover);
        for (threshold, errors) in thresholds().zip(&mut self.0[attacker.index()]) {
            *errors += u32::from((sign * estimate > threshold) != wins);
        }
    }

    /// The estimate above which `mover` is expected to reach `target`. Each step away from the first
    /// guess must spare half an error.
    pub fn needed(&self, mover: Player, target: Target) -> i32 {
        let (attacker, sign) = attacker(mover, target);
        let cost = |&(threshold, errors): &(i32, u32)| {
            2 * u64::from(errors) + u64::from(threshold.abs_diff(WINNING_ESTIMATE) / STEP as u32)
        };
        let best = thresholds().zip(self.0[attacker.index()]).min_by_key(cost);
        sign * best.map_or(WINNING_ESTIMATE, |(threshold, _)| threshold)
    }
}

/// The side whose win is in question, and the sign that turns the mover's estimates into its own.
fn attacker(mover: Player, target: Target) -> (Player, i32) {
    match target {
        Target::Win => (mover, 1),
        Target::Draw => (mover.opponent(), -1),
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
                calibration.add(Player::First, Target::Draw, -estimate, estimate <= change);
            }
            assert!(calibration.needed(Player::Second, Target::Win).abs_diff(change) < 15);
            assert!(calibration.needed(Player::First, Target::Draw).abs_diff(-change) < 15);
            assert_eq!(calibration.needed(Player::First, Target::Win), WINNING_ESTIMATE);
        }
    }
}
