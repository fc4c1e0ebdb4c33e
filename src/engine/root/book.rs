//! Keeps in a game what the book or the last move has proven, when it does not say how soon.

use super::Root;
use super::request::{Obligation, Obligations};
use crate::board::{Position, Score};
use crate::book::Book;
use crate::search::RootMove;
use crate::solver::Goal;

/// The most that `position` scores, if `book` says that it is lost and not how soon. That would make
/// every move look alike, so a player does better without the book.
pub fn bare_loss(book: &Book, position: &Position) -> Option<Score> {
    let loss = book.bounds(position).filter(|it| it.upper < Score::DRAW && it.exact().is_none());
    loss.map(|it| it.upper)
}

/// Whether `book` promises a draw or a win in `position`, and has no move that gets it.
pub fn lacks_move(book: &Book, position: &Position) -> bool {
    let reaches = |child, score| book.bounds(&child).is_some_and(|it| -it.upper >= score);
    let promised = book.bounds(position).map(|it| it.lower).filter(|&it| it >= Score::DRAW);
    promised.is_some_and(|score| !position.children().any(|(_, child)| reaches(child, score)))
}

impl Root<'_> {
    /// Takes in that the position scores at least `score`, as if the book said so.
    pub fn promise(&mut self, score: Score) {
        self.known.bounds.lower = self.known.bounds.lower.max(score);
        self.moves.learn_that_one_reaches(score);
    }

    /// What is to be proven now towards `goal`, if the book decides that.
    pub(super) fn obligations_to_the_book(&self, goal: Option<Goal>) -> Option<Obligations> {
        if goal.is_none() && self.proofs_move().is_some_and(|it| it.bounds.lower > Score::DRAW) {
            return Some(Obligations::new());
        }
        let goal = Goal::AtLeast(self.promised_score()?);
        Some(Obligations::from_iter([Obligation { column: None, goal }]))
    }

    /// The draw or the win that the book promises a player, while no move is known to get it.
    pub(super) fn promised_score(&self) -> Option<Score> {
        let score = self.known.bounds.lower;
        // Only a wrong book promises more than the moves can give.
        let is_open = !Goal::AtLeast(score).is_met_by(self.moves.bounds());
        let is_due = self.request.chooses_move() && self.moves.is_complete && score >= Score::DRAW;
        (is_due && is_open).then_some(score)
    }

    /// The move of the book's proof, unless another is proven better or the solver can do without it.
    /// Any other move that keeps the result may leave the book where the next is too dear to find.
    pub(super) fn proofs_move(&self) -> Option<&RootMove> {
        let book = self.solver.solver.book_for(&self.moves.position)?;
        let best = self.moves.bounds().lower;
        let equals = self.moves.iter().filter(|it| best >= Score::DRAW && it.bounds.lower == best);
        let mut in_proof = equals.filter(|it| book.is_in_proof(&it.child));
        in_proof.next().filter(|_| self.request.chooses_move() && self.shortfall() > 0.0)
    }
}
