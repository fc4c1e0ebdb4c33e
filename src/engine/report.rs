//! What a search tells of its findings while it runs.

use std::time::Duration;

use super::assessment::{Assessment, Findings};
use crate::board::{Column, Score, ScoreBounds};
use crate::network::Estimate;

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

impl Line {
    /// The lines of `findings`. Each has the value of choosing among its move and all that rank lower,
    /// which is exact only once none of those can beat it.
    pub(super) fn all_of(findings: &Findings, is_solving: bool) -> Vec<Line> {
        let Findings { ref moves, ceiling, depth, selective_depth } = *findings;
        let line = |(rank, first): (usize, &Assessment)| {
            let uppers = moves[rank..].iter().map(|it| it.bounds.upper).chain(ceiling);
            let bounds =
                ScoreBounds { upper: uppers.fold(first.bounds.upper, Score::max), ..first.bounds };
            let rules_out_a_result = bounds.lower >= Score::DRAW || bounds.upper <= Score::DRAW;
            let estimate = first.estimate.unwrap_or_default();
            let evaluation = if bounds.verdict().is_some() || (is_solving && rules_out_a_result) {
                Evaluation::Proven(bounds)
            } else if is_solving {
                Evaluation::Open { estimate, bounds }
            } else {
                Evaluation::Estimate(estimate)
            };
            Line { depth, selective_depth, evaluation, moves: first.line.clone() }
        };
        moves.iter().enumerate().map(line).collect()
    }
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
