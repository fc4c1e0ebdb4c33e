//! Carries a proven draw or win from one move of a game to the next.
//!
//! The solver's share of a move depends on how hard the position looks, and it starts with the
//! search's favourite. Unless it is told that a result is there, it may never find it again.

use std::collections::VecDeque;

use super::assessment::Assessment;
use crate::board::{Position, Score};

/// Enough for an engine that plays both sides, and ponders.
const MOST_PROMISES: usize = 4;

/// The positions after the last proven moves, each with the least score of the side that moved.
#[derive(Default)]
pub struct Promises(VecDeque<(Position, Score)>);

impl Promises {
    /// Notes that `chosen` is played in `position`. Only its result is kept, since proving the
    /// length of a win again could take the whole of the next move.
    pub fn record(&mut self, position: &Position, chosen: &Assessment) {
        let score = chosen.bounds.lower.min(Score::new(1));
        if let Some(after) = position.play(chosen.column).ok().filter(|_| score >= Score::DRAW) {
            self.0.truncate(MOST_PROMISES - 1);
            self.0.push_front((after, score));
        }
    }

    /// The least that `position` scores, if it is a reply to one of those moves.
    pub fn least_score(&self, position: &Position) -> Option<Score> {
        let is_parent = |it: &Position| {
            it.ply() + 1 == position.ply() && it.children().any(|(_, child)| child == *position)
        };
        self.0.iter().filter(|(after, _)| is_parent(after)).map(|&(_, score)| score).max()
    }

    pub fn forget(&mut self) {
        self.0.clear();
    }
}
