//! What one move is worth.

use crate::board::{Column, Position, Score, ScoreBounds};
use crate::engine::strategy::{Evaluation, Line, points_for, points_of};
use crate::network::Estimate;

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

impl Assessment {
    pub(super) fn new(position: &Position, line: &Line) -> Assessment {
        let (bounds, estimate) = match line.evaluation {
            Evaluation::Proven(bounds) => (bounds, None),
            Evaluation::Open { estimate, bounds } => (bounds, Some(estimate)),
            Evaluation::Estimate(it) => (ScoreBounds::before_search(position), Some(it)),
        };
        let [least, most] = [bounds.lower, bounds.upper].map(|score| points_of(score.verdict()));
        Assessment {
            column: line.moves[0],
            bounds,
            estimate,
            expected_points: estimate.map_or(least, |it| points_for(it).max(least).min(most)),
            plies_to_end: bounds.exact().map(|score| score.plies_to_end(position)),
            line: line.moves.clone(),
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
