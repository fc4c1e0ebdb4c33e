//! The positions that a search holds.

use super::entry::Place;
use crate::board::{Board, Score, ScoreBounds};

/// A position in which the side to move has no winning move.
#[derive(Clone, Copy)]
pub struct Node<B> {
    pub board: Board<B>,
    /// The moves that need a search: at least one, and all safe.
    pub moves: B,
}

/// The position after one move and the forced moves that follow it.
#[derive(Clone, Copy)]
pub struct Child<'a, B> {
    pub node: Node<B>,
    /// Where the first move landed.
    pub cell: B,
    /// Whether the parent's mover is to move again.
    pub keeps_turn: bool,
    /// What is known of the score, seen from the parent.
    pub bounds: ScoreBounds,
    pub rank: i32,
    pub place: Option<Place<'a>>,
}

/// Turns bounds from the child's view to the parent's, or back.
#[inline(always)]
pub fn across(bounds: ScoreBounds, keeps_turn: bool) -> ScoreBounds {
    std::hint::select_unpredictable(keeps_turn, bounds, -bounds)
}

impl<B> Child<'_, B> {
    /// Adds what the table knows to the bounds.
    #[inline(always)]
    pub fn probe(&mut self) {
        if let Some(place) = self.place {
            self.bounds = self.bounds.intersect(across(place.probe(), self.keeps_turn));
        }
    }

    /// Puts the bounds, which took `nodes` to prove, in the table.
    #[inline(always)]
    pub fn store(&self, nodes: u64) {
        if let Some(place) = self.place {
            place.store(across(self.bounds, self.keeps_turn), nodes);
        }
    }
}

/// The result of a search, which is a bound on the score.
#[derive(Clone, Copy)]
pub struct Answer<B> {
    /// A lower bound if it reaches the target, and otherwise an upper bound.
    pub score: Score,
    /// The move that reaches the target, if one does.
    pub cell: B,
}
