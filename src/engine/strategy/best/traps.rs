//! In a game that is lost or drawn, finds the points that each move can expect from a fallible
//! opponent: an expectimax search, in which we choose and [the opponent](super::opponent) is chance.

use super::driver::{Allowance, Driver};
use super::opponent::chances;
use super::prospect::Prospect;
use crate::board::{Column, Position, Score, ScoreBounds, safe_columns};
use crate::search::RootMove;
use crate::solver::Goal;

/// How closely one pass looks.
#[derive(Clone, Copy)]
struct Pass {
    /// The solver's nodes for each position, after which an estimate stands in for the result.
    proof_nodes: u64,
    /// Play is followed beyond a reply if it has more than this chance of getting there.
    least_chance: f64,
    allowance: Allowance,
}

/// The `proof_nodes` and `least_chance` of each pass. Proofs come before depth, since a search
/// among guesses finds the errors of the guesses.
const PASSES: [(u64, f64); 9] = [
    (0, 1.0),
    (500, 1.0),
    (3_000, 1.0),
    (20_000, 1.0),
    (50_000, 0.3),
    (50_000, 0.1),
    (50_000, 0.03),
    (50_000, 0.01),
    (50_000, 0.003),
];

/// After a pass whose proofs had this many nodes, only the contenders are looked at again.
const TRUSTED_PROOF_NODES: u64 = 3_000;
/// The least share of the best move's points that a contender has.
const CONTENDING: f64 = 0.6;

/// The most that any move is `expected` to take.
pub fn most_points(expected: &[(Column, f64)]) -> f64 {
    expected.iter().map(|&(_, points)| points).fold(0.0, f64::max)
}

impl Driver<'_> {
    /// The points that the better of `moves` can expect, by the last pass that `allowance` let finish.
    pub(super) fn expected_points(
        &mut self,
        mut moves: Vec<RootMove>,
        allowance: Allowance,
    ) -> Vec<(Column, f64)> {
        let mut expected = Vec::new();
        for (proof_nodes, least_chance) in PASSES {
            let pass = Pass { proof_nodes, least_chance, allowance };
            let look_at = |it: &RootMove| {
                Some((it.column, self.after_move(&it.child, it.bounds, 1.0, pass)?))
            };
            let Some(closer) = moves.iter().map(look_at).collect() else { break };
            expected = closer;
            if proof_nodes >= TRUSTED_PROOF_NODES {
                let least = CONTENDING * most_points(&expected);
                moves.retain(|it| {
                    expected.iter().any(|&(column, points)| column == it.column && points >= least)
                });
            }
            if moves.len() == 1 {
                break;
            }
        }
        expected
    }

    /// Our points with the opponent to move in `position`, where our score is within `bounds` and
    /// which play has this `chance` to reach. `None` if the allowance is spent.
    fn after_move(
        &mut self,
        position: &Position,
        bounds: ScoreBounds,
        chance: f64,
        pass: Pass,
    ) -> Option<f64> {
        if position.winning_move().is_some() {
            return Some(0.0);
        }
        let safe = safe_columns(position);
        let mut replies = Vec::new();
        for (_, reply) in position.children().filter(|(column, _)| safe.contains(column)) {
            let proven = self.bounds_of(&reply, bounds.lower, pass)?;
            let prospect = Prospect::new(reply, proven, self.networks.estimate(&reply));
            replies.push((prospect, self.judgement.looks(&reply)));
        }
        if replies.is_empty() {
            return Some(if position.outcome().is_some() { 0.5 } else { 1.0 });
        }

        let mut mean = 0.0;
        for ((reply, _), share) in replies.iter().zip(chances(&replies)) {
            let Prospect { position, proven, expected: mut points, .. } = *reply;
            let is_open = proven.upper <= Score::DRAW && !safe_columns(&position).is_empty();
            if is_open && chance * share > pass.least_chance {
                points = self.after_reply(&position, proven, chance * share, pass)?;
            }
            mean += share * points;
        }
        Some(mean)
    }

    /// Like [`Driver::after_move`], with us to move.
    fn after_reply(
        &mut self,
        position: &Position,
        bounds: ScoreBounds,
        chance: f64,
        pass: Pass,
    ) -> Option<f64> {
        let safe = safe_columns(position);
        let lower = ScoreBounds::before_search(position).lower;
        let mut best: f64 = 0.0;
        for (_, child) in position.children().filter(|(column, _)| safe.contains(column)) {
            let mut after = ScoreBounds { lower, ..bounds };
            if bounds.lower == Score::DRAW {
                if !self.keeps(&child, Score::DRAW, pass.allowance)? {
                    continue;
                }
                after = bounds;
            }
            best = best.max(self.after_move(&child, after, chance, pass)?);
        }
        Some(best)
    }

    /// What `pass` can prove of `position`, whose score is known to be at least `lower`.
    fn bounds_of(&mut self, position: &Position, lower: Score, pass: Pass) -> Option<ScoreBounds> {
        if !self.may_solve(pass.allowance) {
            return None;
        }
        self.judgement.nodes += 1;
        let mut bounds = ScoreBounds::before_search(position);
        if let Some(score) = self.solver.look_up(position) {
            bounds = ScoreBounds::exactly(score);
        } else if pass.proof_nodes > 0 {
            let nodes = pass.allowance.nodes.min(self.nodes() + pass.proof_nodes);
            bounds =
                self.narrow(position, Goal::Exact, Allowance { nodes, ..pass.allowance }).bounds;
        }
        Some(ScoreBounds { lower: lower.clamp(bounds.lower, bounds.upper), ..bounds })
    }
}
