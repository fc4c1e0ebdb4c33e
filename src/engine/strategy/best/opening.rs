//! What the opening book and a proof say about the root moves, and the play that follows them.

use super::driver::Driver;
use super::question::{Question, question_towards};
use crate::board::{Column, Position, Score, ScoreBounds, Verdict};
use crate::engine::limits::Proof;
use crate::engine::strategy::lookahead::off_centre;

impl Driver<'_> {
    /// Takes in each move's score if the book has it, and else that none beats the position's.
    pub(super) fn consult_book(&mut self) {
        let position = self.task.position;
        let ceiling = self.solver.look_up(&position);
        let worst = ScoreBounds::before_search(&position).lower;
        for (column, child) in position.children() {
            let exact = self.solver.look_up(&child).map(|score| ScoreBounds::exactly(-score));
            if let Some(bounds) = exact.or(ceiling.map(|upper| ScoreBounds { lower: worst, upper }))
            {
                self.search.learn(column, bounds);
            }
        }
    }

    /// Takes in the least that the proof's move gets. Only a move that is proven as good can then
    /// take its place.
    pub(super) fn consult_proof(&mut self) {
        let position = self.task.position;
        if let Some((column, least)) = self.task.proof.and_then(|proof| proof.look_up(&position)) {
            let lower = Score::new((least == Verdict::Win).into());
            self.search
                .learn(column, ScoreBounds { lower, ..ScoreBounds::before_search(&position) });
        }
    }

    /// Whether the book gave the score of the leading move.
    pub(super) fn is_book_move(&self) -> bool {
        self.solver.look_up(&self.search.moves()[0].child).is_some()
    }

    /// The most central move that the book shows to keep the score of `position`.
    pub(super) fn book_move(&self, position: &Position) -> Option<Column> {
        let score = self.solver.look_up(position)?;
        let best =
            position.children().filter(|(_, child)| self.solver.look_up(child) == Some(-score));
        best.map(|(column, _)| column).min_by_key(|&it| off_centre(position.rules(), it))
    }

    /// On the book's last ply, the score is known and only a move that reaches it is to be found.
    pub(super) fn question_from_book(&self, proof: Proof) -> Option<Question> {
        question_towards(self.search.moves(), self.solver.look_up(&self.task.position)?, proof)
    }
}
