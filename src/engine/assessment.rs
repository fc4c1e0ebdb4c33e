//! What one move is worth.

use crate::board::{Column, Position, Score, ScoreBounds, Verdict};
use crate::network::{Estimate, HUNDREDTHS_PER_LOGIT};
use crate::search::RootMove;

/// The network learns from imperfect games, so a search's estimates are too timid for perfect play.
/// This factor on their log-odds is fitted to exact results, on five boards from 7x7 to 9x7.
const BOLDNESS: f64 = 1.4;
/// Only a proof gives all the points or none, even to three decimals.
const LEAST_DOUBT: f64 = 0.001;

/// What one move is worth to the player who makes it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Assessment {
    /// The move.
    pub column: Column,
    /// What is proven of its score.
    pub bounds: ScoreBounds,
    /// A guess, unless the bounds settle who wins.
    pub estimate: Option<Estimate>,
    /// 1 for a proven win, 0.5 for a draw and 0 for a loss. Otherwise, what the estimate makes
    /// likely within the bounds.
    pub expected_points: f64,
    /// The discs that perfect play adds, this one included, if the score is exact.
    pub plies_to_end: Option<usize>,
    /// The move and the best play after it: legal, and never empty. The line of a proven move
    /// bears its result out, but stops where the next move would be costly to find.
    pub line: Vec<Column>,
}

/// What the root loop has found so far.
#[derive(Default, PartialEq)]
pub struct Findings {
    /// The moves that are shown, best first.
    pub moves: Vec<Assessment>,
    /// The most that any other move may score.
    pub ceiling: Option<Score>,
    pub depth: usize,
    pub selective_depth: usize,
}

impl Assessment {
    pub(super) fn new(position: &Position, root_move: &RootMove, with_line: bool) -> Assessment {
        let RootMove { column, bounds, .. } = *root_move;
        let estimate = bounds.verdict().is_none().then(|| root_move.estimate());
        let [least, most] = [bounds.lower, bounds.upper].map(|score| points_of(score.verdict()));
        Assessment {
            column,
            bounds,
            estimate,
            expected_points: estimate.map_or(least, |it| likely_points(it).max(least).min(most)),
            plies_to_end: bounds.exact().map(|score| score.plies_to_end(position)),
            line: if with_line { root_move.line() } else { vec![column] },
        }
    }

    /// The exact score, if it is proven.
    pub fn score(&self) -> Option<Score> {
        self.bounds.exact()
    }

    /// The `N` of "wins in N" or "loses in N", which counts the winner's moves, if the score is
    /// exact. In a draw, it counts this player's.
    pub fn moves_to_end(&self) -> Option<usize> {
        self.plies_to_end.map(|plies| plies.div_ceil(2))
    }
}

/// The points that a search's `estimate` promises the side to move.
fn likely_points(estimate: Estimate) -> f64 {
    logistic(BOLDNESS * log_odds(estimate)).clamp(LEAST_DOUBT, 1.0 - LEAST_DOUBT)
}

/// The network's log-odds of a win, with a draw as half of one.
pub fn log_odds(estimate: Estimate) -> f64 {
    f64::from(estimate.hundredths()) / f64::from(HUNDREDTHS_PER_LOGIT)
}

/// 1 for a win, 0.5 for a draw and 0 for a loss.
pub fn points_of(verdict: Verdict) -> f64 {
    f64::from(verdict as i8 + 1) / 2.0
}

/// The chance with these log-odds.
pub fn logistic(logit: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-logit))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_estimate_never_passes_for_a_proof() {
        let estimates = [-Estimate::MAX, Estimate::new(0), Estimate::new(100), Estimate::MAX];
        let thousandths = estimates.map(|it| (1000.0 * likely_points(it)).round());
        assert_eq!(thousandths, [1.0, 500.0, 718.0, 999.0]);
    }
}
