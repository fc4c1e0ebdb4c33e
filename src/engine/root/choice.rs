//! Chooses among moves that the proofs leave equal: for the book's proof, a trap, or variety.

use rand::seq::{IndexedRandom, SliceRandom};

use super::Root;
use super::traps::{expected_points, most_points};
use crate::board::{Column, Score, Verdict};
use crate::engine::limits::Allowance;
use crate::search::RootMove;
use crate::solver::Goal;

/// The least nodes for the score of a move that is good enough already, and for its equals.
const NODES_FOR_SCORE: u64 = 3_000;
/// The least nodes for traps. A third of them cost points, and more gain none.
const NODES_FOR_TRAPS: u64 = 80_000;
/// The share of them for proving which moves keep a draw.
const SHARE_FOR_RIVALS: f64 = 0.5;
/// Traps are equally good if their expected points are within this share of the best one's.
const EQUAL_PROSPECTS: f64 = 0.02;

impl Root<'_> {
    /// Puts first the move to play, which has the same result as the one that is there.
    pub(super) fn choose_move(&mut self) {
        let request = self.request;
        if !request.chooses_move() || request.horizon.is_some() {
            return;
        }
        // A known result is worth half as much work again: on a win's score, or else on a trap.
        let extra = self.solver.nodes() / 2;
        let is_won = |it: &Self| it.moves[0].bounds.verdict() == Some(Verdict::Win);
        let for_score = self.solver.next(NODES_FOR_SCORE.max(if is_won(self) { extra } else { 0 }));
        self.prove(Some(Goal::Exact), for_score);
        let choice = if let Some(proofs_move) = self.proofs_move() {
            Some(proofs_move.column)
        } else if self.moves.is_defending() {
            self.best_trap(self.solver.next(NODES_FOR_TRAPS.max(extra)))
        } else {
            is_won(self).then(|| self.any_equal(for_score)).flatten()
        };
        if let Some(column) = choice {
            self.moves.prefer(column);
        }
    }

    /// The move with the best prospects against a fallible opponent, of those that keep the result.
    /// Analysis also keeps the score.
    fn best_trap(&mut self, allowance: Allowance) -> Option<Column> {
        let (mut moves, score) = (self.moves.to_vec(), self.moves[0].bounds.lower);
        // Where every move loses at once, the first one blocks what it can.
        moves.retain(|it| it.child.winning_move().is_none());
        if score == Score::DRAW || !self.request.is_for_a_game() {
            let for_rivals = self.budget().part_of(allowance, SHARE_FOR_RIVALS);
            moves.retain_mut(|it| self.is_as_good(it, score, for_rivals));
        }
        if moves.len() < 2 {
            return None;
        }
        let mut traps = expected_points(&mut self.solver, &moves, allowance);
        traps.iter().for_each(|(trap, _)| self.moves.learn(trap.column, trap.bounds()));
        let most = most_points(&traps);
        let Some(rng) = &mut self.variety else {
            return traps.iter().find(|it| it.1 == most).map(|it| it.0.column);
        };
        // A draw's half point is safe, so only what comes on top of it tells moves apart.
        let gain = if score == Score::DRAW { most - 0.5 } else { most };
        traps.retain(|&(_, points)| points >= most - gain.abs() * EQUAL_PROSPECTS);
        traps.choose(rng).map(|it| it.0.column).or_else(|| self.any_equal(allowance))
    }

    /// For variety, a random move of those that are proven to score as much as the first.
    fn any_equal(&mut self, allowance: Allowance) -> Option<Column> {
        let (mut moves, score) = (self.moves.to_vec(), self.moves[0].bounds.exact()?);
        moves.shuffle(self.variety.as_mut()?);
        moves.iter_mut().find_map(|it| self.is_as_good(it, score, allowance).then_some(it.column))
    }

    /// Whether `root_move` is proven to reach `score` in time, which both it and the list then know.
    fn is_as_good(&mut self, root_move: &mut RootMove, score: Score, allowance: Allowance) -> bool {
        let mut progress = self.progress_of(root_move);
        let refutes = Goal::AtLeast(Score::new(1 - score.value()));
        self.solver.narrow(&root_move.child, refutes, &mut progress, allowance);
        root_move.bounds = -progress.bounds;
        self.moves.learn(root_move.column, root_move.bounds);
        root_move.bounds.lower >= score
    }
}
