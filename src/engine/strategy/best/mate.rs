//! Looks for a win within a number of moves.

use super::DEPTH_BEFORE_SOLVE;
use super::driver::{Allowance, Driver};
use super::question::rival_question;
use crate::board::{Position, Score};

/// The score of the slowest win that takes the side to move at most `moves` moves.
pub fn score_of_mate(position: &Position, moves: usize) -> Score {
    let disc = (position.ply() + 2 * moves.min(position.empty_cells())).saturating_sub(1);
    Score::win_with_disc(position.rules(), disc).max(Score::new(1))
}

impl Driver<'_> {
    /// Works until one move is proven to win within `moves` moves, or all are proven not to.
    pub(super) fn find_mate(&mut self, moves: usize) {
        let target = score_of_mate(&self.task.position, moves);
        let is_found = |it: &Self| it.search.moves().iter().any(|it| it.bounds.lower >= target);
        // The search gives the solver an order, and a move to play if there is no such win.
        while self.deepen(self.task.multi_pv)
            && self.search.depth() < DEPTH_BEFORE_SOLVE
            && !is_found(self)
        {}
        while !is_found(self)
            && let Some(question) =
                rival_question(self.search.moves(), Score::new(target.value() - 1))
            && self.may_solve(Allowance::ALL)
        {
            self.answer(&question, Allowance::ALL);
        }
        if is_found(self) {
            self.prove_variations(Allowance::ALL);
        }
    }
}
