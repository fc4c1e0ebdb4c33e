//! Finds principal variations that bear proven results out.

use super::driver::{Allowance, Driver};
use crate::board::{Column, Position, ScoreBounds, Verdict, safe_columns};
use crate::search::RootMove;
use crate::solver::Goal;

impl Driver<'_> {
    /// Gives each reported move whose result is known a variation that bears it out.
    pub(super) fn prove_variations(&mut self, allowance: Allowance) {
        if self.task.budget.limits().scores_only {
            return;
        }
        let count = self.search.moves().len().min(self.task.multi_pv.get());
        for rank in 0..count {
            // A costly line must leave something for those after it.
            let allowance = match count - rank {
                1 => allowance,
                left => self.part_of(allowance, 1.0 / left as f64),
            };
            let RootMove { child, bounds, .. } = self.search.moves()[rank];
            if bounds.verdict().is_some() {
                let pv = self.proven_play(child, -bounds, allowance);
                // If time ran out, a line that the search itself has proven may be the fuller one.
                if !self.is_spent(allowance) || self.search.moves()[rank].pv.is_empty() {
                    self.search.set_pv(rank, pv);
                }
            }
        }
    }

    /// Play from `position` in which each side gets what `bounds` promise it, until one has no
    /// safe move or `allowance` ends.
    pub(super) fn proven_play(
        &mut self,
        mut position: Position,
        mut bounds: ScoreBounds,
        allowance: Allowance,
    ) -> Vec<Column> {
        let mut line = Vec::new();
        while !safe_columns(&position).is_empty()
            && let Some(column) =
                self.book_move(&position).or_else(|| self.proven_move(&position, bounds, allowance))
            && let Ok(child) = position.play(column)
        {
            line.push(column);
            (position, bounds) = (child, -bounds);
        }
        line
    }

    /// A move that gets what `bounds` promise, if `allowance` is enough to find one.
    fn proven_move(
        &mut self,
        position: &Position,
        bounds: ScoreBounds,
        allowance: Allowance,
    ) -> Option<Column> {
        if !self.may_solve(allowance) {
            return None;
        }
        // A loser whose exact score is open owes nothing, but should still block what it can.
        let is_free = bounds.exact().is_none() && bounds.verdict() == Some(Verdict::Loss);
        let target =
            if is_free { ScoreBounds::before_search(position).lower } else { bounds.lower };
        let progress = self.narrow(position, Goal::AtLeast(target), allowance);
        progress.witness.filter(|_| progress.bounds.lower >= target)
    }
}
