//! Keeps in a game what the book has proven, when it does not say how soon.

use super::Root;
use super::request::{Obligation, Obligations};
use crate::board::Score;
use crate::search::RootMove;
use crate::solver::Goal;

impl Root<'_> {
    /// All that is left to prove in a game, if the book decides that.
    pub(super) fn obligations_to_the_book(&self) -> Option<Obligations> {
        if self.proofs_move().is_some_and(|it| it.bounds.lower > Score::DRAW) {
            return Some(Obligations::new());
        }
        let goal = Goal::AtLeast(self.promised_score()?);
        Some(Obligations::from_iter([Obligation { column: None, goal }]))
    }

    /// The draw or the win that the book promises a player, if no move is known to get it.
    pub(super) fn promised_score(&self) -> Option<Score> {
        let score = self.known.bounds.lower;
        let is_for_us = self.request.is_for_a_game() && self.moves.is_complete;
        (is_for_us && score >= Score::DRAW && self.moves.bounds().lower < score).then_some(score)
    }

    /// The move of the book's proof, unless another is proven better or the solver can do without it.
    /// Any other move that keeps the result may leave the book where the next is too dear to find.
    pub(super) fn proofs_move(&self) -> Option<&RootMove> {
        let book = self.solver.solver.book_for(&self.moves.position)?;
        let best = self.moves.bounds().lower;
        let equals = self.moves.iter().filter(|it| best >= Score::DRAW && it.bounds.lower == best);
        let mut in_proof = equals.filter(|it| book.is_in_proof(&it.child));
        in_proof.next().filter(|_| self.request.is_for_a_game() && self.shortfall() > 0.0)
    }
}
