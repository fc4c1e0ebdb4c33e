//! Finds principal variations that bear proven results out.

use super::Root;
use super::limited::LimitedSolver;
use crate::board::{Column, Position, ScoreBounds, Verdict, safe_columns};
use crate::engine::limits::Allowance;
use crate::engine::strategy::off_centre;
use crate::search::RootMove;
use crate::solver::{Goal, Progress};

/// The nodes for the variation of one move among several.
const NODES_EACH: u64 = 5_000;
/// The least nodes for that of a move in a game, which they delay. It gets this part of its other work.
const NODES_IN_A_GAME: u64 = 1_000;
const PART_IN_A_GAME: u64 = 8;

impl Root<'_> {
    /// Follows what has been proven of several moves, while the budget lasts.
    pub(super) fn follow_proofs_briefly(&mut self) {
        if self.request.is_for_several_moves() && self.request.wants_variations {
            self.follow_proofs(NODES_EACH);
        }
    }

    /// Follows the proofs as far as the request deserves, once all else is done.
    pub(super) fn follow_proofs_to_the_end(&mut self) {
        let (request, budget) = (self.request, self.budget());
        if request.horizon.is_some() || !request.wants_variations {
            return;
        }
        if request.is_play() && (request.is_solved(&self.moves) || budget.is_held()) {
            // The scores are news already, and their lines may take long.
            self.report(false);
            self.followed = Default::default();
            self.follow_proofs(u64::MAX);
        } else if request.is_for_several_moves() {
            self.follow_proofs(NODES_EACH);
        } else {
            self.follow_proofs(NODES_IN_A_GAME.max(self.solver.nodes() / PART_IN_A_GAME));
        }
    }

    /// Spends up to `nodes` on the variation of each move that is shown with a new result.
    fn follow_proofs(&mut self, nodes: u64) {
        let played = self.request.played(&self.moves);
        // A review shows no rival of a move that is as good as any.
        let has_rival = played.is_none_or(|(_, it)| it.bounds.lower < self.moves[0].bounds.upper);
        let leaders = 0..if has_rival { self.moves.len().min(self.request.lines) } else { 0 };
        for rank in leaders.chain(played.map(|(rank, _)| rank)) {
            let RootMove { column, child, bounds, .. } = self.moves[rank];
            if bounds.verdict().is_some()
                && self.followed[column.index()].replace(bounds) != Some(bounds)
            {
                let allowance = self.solver.next(nodes);
                let pv = proven_play(&mut self.solver, child, -bounds, allowance);
                // If time ran out, a line that the search itself has proven may be the fuller one.
                if !self.solver.is_spent(allowance) || pv.len() > self.moves[rank].pv.len() {
                    self.moves.set_pv(rank, pv);
                }
            }
        }
    }
}

/// Play from `position` in which each side gets what `bounds` promise it, until one has no safe move
/// or `allowance` ends.
fn proven_play(
    solver: &mut LimitedSolver<'_>,
    mut position: Position,
    mut bounds: ScoreBounds,
    allowance: Allowance,
) -> Vec<Column> {
    let mut line = Vec::new();
    while !safe_columns(&position).is_empty()
        && let Some(column) = book_move(solver, &position, bounds)
            .or_else(|| proven_move(solver, &position, bounds, allowance))
        && let Ok(child) = position.play(column)
    {
        line.push(column);
        (position, bounds) = (child, -bounds);
    }
    line
}

/// A move that the book shows to get what it or `bounds` promise: its proof's, or the most central.
fn book_move(
    LimitedSolver { solver, .. }: &LimitedSolver<'_>,
    position: &Position,
    bounds: ScoreBounds,
) -> Option<Column> {
    let book = solver.book_for(position)?;
    let least =
        book.bounds(position)?.lower.max(bounds.lower).max(Progress::new(position).bounds.lower);
    let keeps = |child: &Position| {
        book.bounds(child).is_some() && -solver.look_up_bounds(child).bounds.upper >= least
    };
    let rank = |(column, child): &(_, Position)| {
        (!book.is_in_proof(child), off_centre(position.rules(), *column))
    };
    position.children().filter(|(_, child)| keeps(child)).min_by_key(rank).map(|(column, _)| column)
}

/// A move that gets what `bounds` promise, if `allowance` is enough to find one.
fn proven_move(
    solver: &mut LimitedSolver<'_>,
    position: &Position,
    bounds: ScoreBounds,
    allowance: Allowance,
) -> Option<Column> {
    let mut progress = Progress::new(position);
    // A loser whose exact score is open owes nothing, but should still block what it can.
    let is_free = bounds.exact().is_none() && bounds.verdict() == Some(Verdict::Loss);
    let target = if is_free { progress.bounds.lower } else { bounds.lower };
    solver.narrow(position, Goal::AtLeast(target), &mut progress, allowance);
    progress.witness.filter(|_| progress.bounds.lower >= target)
}
