//! What a search tells of its findings while it runs.

use std::time::Duration;

use super::playout::{WIN, half_points};
use crate::board::{Column, ScoreBounds, Verdict};
use crate::network::{Estimate, HUNDREDTHS_PER_LOGIT};

/// What is known of a line's value, for the side to move at its start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evaluation {
    /// A guess.
    Estimate(Estimate),
    /// A proof that rules out a win, a loss or both. The score is exact if the bounds meet.
    Proven(ScoreBounds),
    /// An unfinished solve that still allows both a win and a loss.
    #[non_exhaustive]
    Open {
        /// The best guess.
        estimate: Estimate,
        /// What has been proven.
        bounds: ScoreBounds,
    },
}

/// The points, from 0 to 1, that `estimate` promises the side to move.
pub fn points_for(estimate: Estimate) -> f64 {
    logistic(f64::from(estimate.hundredths()) / f64::from(HUNDREDTHS_PER_LOGIT))
}

/// 1 for a win, 0.5 for a draw and 0 for a loss.
pub fn points_of(verdict: Verdict) -> f64 {
    f64::from(half_points(verdict)) / f64::from(WIN)
}

/// The chance with these log-odds.
pub fn logistic(logit: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-logit))
}

/// A move, with the play that is expected to follow it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The depth of the search in plies. Without a depth limit, unlikely lines get less.
    pub depth: usize,
    /// The plies to which the longest variation was searched.
    pub selective_depth: usize,
    /// The line's value.
    pub evaluation: Evaluation,
    /// The move and the play that follows: legal, and never empty.
    pub moves: Vec<Column>,
}

/// The work that a search has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// The positions visited, by all threads.
    pub nodes: u64,
    /// The time since the search started.
    pub elapsed: Duration,
    /// The share of the tables that is in use, in thousandths.
    pub permille_full: usize,
}

impl Effort {
    /// The mean speed.
    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-6)) as u64
    }
}

/// The state of a search. One comes with each finding, and at least once a second.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The best lines, best first. There are none until the strategy has one to show.
    pub lines: Vec<Line>,
    /// The work done.
    pub effort: Effort,
}
