//! Chooses among moves that the proofs leave equal: for a trap, or for variety.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::driver::{Allowance, Driver};
use super::traps::most_points;
use crate::board::{Column, Moves, Position, Score, Verdict};
use crate::engine::strategy::Task;
use crate::search::RootMove;
use crate::solver::Goal;

/// Traps are equally good if their expected points are within this share of the best one's.
const EQUAL_PROSPECTS: f64 = 0.02;
/// The share of the allowance for proving what each move scores. The rest compares their traps.
const SHARE_FOR_RIVALS: f64 = 0.5;

/// The candidates of `task`. For variety, a symmetrical position loses those on a random side, whose
/// mirror images are exactly as good.
pub fn candidates(task: &mut Task<'_>) -> Moves {
    let mut candidates = Moves::from_slice(task.candidates);
    if task.wants_variety() && task.position == task.position.mirrored() {
        let (rules, keeps_left) = (task.position.rules(), task.rng.random::<bool>());
        candidates.retain(|&mut column| {
            let image = rules.mirror(column);
            image == column || (column < image) == keeps_left || !task.candidates.contains(&image)
        });
    }
    candidates
}

impl Driver<'_> {
    /// Whether it is proven that no move has a better result than the first, and that none wins.
    pub(super) fn is_defending(&self) -> bool {
        let moves = self.search.moves();
        moves[0].bounds.verdict().is_some_and(|result| {
            result != Verdict::Win && moves.iter().all(|it| it.bounds.upper.verdict() <= result)
        })
    }

    /// The move with the best prospects against a fallible opponent, of those that keep the result.
    /// Analysis also keeps the score.
    pub(super) fn best_trap(&mut self, allowance: Allowance) -> Option<Column> {
        let mut moves = self.search.moves().to_vec();
        let score = moves[0].bounds.lower;
        if score == Score::DRAW || self.task.is_analysis() {
            let allowance = self.part_of(allowance, SHARE_FOR_RIVALS);
            moves.retain_mut(|it| self.is_as_good(it, score, allowance));
        } else {
            // Where every move loses at once, the first one blocks what it can.
            moves.retain(|it| it.child.winning_move().is_none());
            self.measure_losses(&mut moves, self.part_of(allowance, SHARE_FOR_RIVALS));
        }
        if moves.len() < 2 {
            return None;
        }
        let mut expected = self.expected_points(moves, allowance);
        if expected.is_empty() && self.task.wants_variety() {
            return self.any_equal(allowance);
        }
        let most = most_points(&expected);
        // A draw's half point is safe, so only what comes on top of it tells moves apart.
        let gain = if score == Score::DRAW { most - 0.5 } else { most };
        let margin = if self.task.wants_variety() { gain * EQUAL_PROSPECTS } else { 0.0 };
        expected.retain(|&(_, points)| points >= most - margin);
        let choice = if self.task.wants_variety() {
            expected.choose(self.task.rng)
        } else {
            expected.first()
        };
        choice.map(|&(column, _)| column)
    }

    /// Finds how long each of `moves` holds out, with an even share of what is left of `allowance`.
    /// The best come last, as their proofs are the largest.
    fn measure_losses(&mut self, moves: &mut [RootMove], allowance: Allowance) {
        for (rank, root_move) in moves.iter_mut().enumerate().rev() {
            if root_move.bounds.exact().is_none() && self.may_solve(allowance) {
                let part = self.part_of(allowance, 1.0 / (rank + 1) as f64);
                let proven = -self.narrow(&root_move.child, Goal::Exact, part).bounds;
                root_move.bounds = root_move.bounds.intersect(proven);
                self.search.learn(root_move.column, proven);
            }
        }
    }

    /// A random move of those that are proven to score as much as the first.
    pub(super) fn any_equal(&mut self, allowance: Allowance) -> Option<Column> {
        let mut moves = self.search.moves().to_vec();
        let score = moves[0].bounds.exact()?;
        moves.shuffle(self.task.rng);
        moves.iter_mut().find_map(|it| self.is_as_good(it, score, allowance).then_some(it.column))
    }

    /// Whether `root_move` is proven to reach `score`, which both it and the search then know.
    fn is_as_good(&mut self, root_move: &mut RootMove, score: Score, allowance: Allowance) -> bool {
        let bounds = &mut root_move.bounds;
        if bounds.lower < score
            && score <= bounds.upper
            && self.keeps(&root_move.child, score, allowance) == Some(true)
        {
            bounds.lower = score;
            self.search.learn(root_move.column, *bounds);
        }
        bounds.lower >= score
    }

    /// Whether the move that led to `child` scores at least `score`, if that is settled in time.
    pub(super) fn keeps(
        &mut self,
        child: &Position,
        score: Score,
        allowance: Allowance,
    ) -> Option<bool> {
        if let Some(known) = self.solver.look_up(child) {
            return Some(-known >= score);
        }
        if !self.may_solve(allowance) {
            return None;
        }
        let refutes = Goal::AtLeast(Score::new(1 - score.value()));
        let bounds = -self.narrow(child, refutes, allowance).bounds;
        (bounds.lower >= score || bounds.upper < score).then_some(bounds.lower >= score)
    }
}
