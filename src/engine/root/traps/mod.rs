//! In a game that is lost or drawn, finds the points that each move can expect from a fallible
//! [opponent], by proving what its replies lead to.

mod opponent;
mod prospect;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::limited::LimitedSolver;
use crate::board::{Column, Position, ScoreBounds, safe_columns};
use crate::engine::limits::Allowance;
use crate::network::Estimate;
use crate::search::RootMove;
use crate::solver::{Goal, Progress};
use opponent::{Looks, chances};
use prospect::Prospect;

/// The solver's nodes for each reply, by the end of each pass. Where they prove too little, an
/// estimate stands in for the result.
const PASSES: [u64; 4] = [500, 3_000, 20_000, 50_000];
/// The least share of the best move's points that a move needs, to get a pass beyond the second.
const CONTENDING: f64 = 0.6;

/// One of our moves, with what is known of the opponent's safe replies.
pub struct Trap {
    pub column: Column,
    child: Position,
    replies: Vec<Reply>,
}

struct Reply {
    position: Position,
    progress: Progress,
    estimate: Estimate,
    looks: Looks,
}

/// The better of `moves`, none of which loses at once, with the points that each can expect. There are
/// none if `allowance` is too small for a look at them all.
pub fn expected_points(
    solver: &mut LimitedSolver<'_>,
    moves: &[RootMove],
    allowance: Allowance,
) -> Vec<(Trap, f64)> {
    // These numbers are its own, so that the game's seed varies only the choice among equal traps.
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let trap = |it| solver.may_start(allowance).then(|| (Trap::new(solver, &mut rng, it), 0.0));
    let Some(mut traps) = moves.iter().map(trap).collect::<Option<Vec<_>>>() else { return vec![] };
    for (pass, nodes) in PASSES.into_iter().enumerate() {
        for (trap, points) in &mut traps {
            for Reply { position, progress, .. } in &mut trap.replies {
                let turn = solver.next(nodes.saturating_sub(progress.nodes)).nodes;
                let turn = Allowance { nodes: turn.min(allowance.nodes), ..allowance };
                solver.narrow(position, Goal::Exact, progress, turn);
            }
            *points = trap.points();
        }
        let least = if pass == 0 { 0.0 } else { CONTENDING * most_points(&traps) };
        traps.retain(|&(_, points)| points >= least);
        if traps.len() == 1 {
            break;
        }
    }
    traps
}

/// The most that any of `traps` is expected to take.
pub fn most_points(traps: &[(Trap, f64)]) -> f64 {
    traps.iter().map(|&(_, points)| points).fold(0.0, f64::max)
}

impl Trap {
    fn new(
        LimitedSolver { solver, reporter }: &LimitedSolver<'_>,
        rng: &mut ChaCha8Rng,
        root_move: &RootMove,
    ) -> Trap {
        let RootMove { column, child, bounds, .. } = *root_move;
        let reply = |position: Position| {
            let (looks, nodes) = Looks::of(&position, rng);
            reporter.budget.count(reporter.budget.nodes() + nodes);
            let mut progress = solver.look_up_bounds(&position);
            // No reply does better for the opponent than its best.
            let ScoreBounds { lower, upper } = progress.bounds;
            progress.bounds.lower = bounds.lower.clamp(lower, upper);
            Reply { position, progress, estimate: solver.networks.estimate(&position), looks }
        };
        let safe = safe_columns(&child).into_iter().filter_map(|it| child.play(it).ok());
        Trap { column, child, replies: safe.map(reply).collect() }
    }

    /// What the replies prove of the move's score.
    pub fn bounds(&self) -> ScoreBounds {
        let worst = |a: ScoreBounds, b: ScoreBounds| ScoreBounds {
            lower: a.lower.min(b.lower),
            upper: a.upper.min(b.upper),
        };
        let proven = self.replies.iter().map(|it| it.progress.bounds).reduce(worst);
        proven.unwrap_or(-ScoreBounds::before_search(&self.child))
    }

    fn points(&self) -> f64 {
        let prospect =
            |it: &Reply| (Prospect::new(it.position, it.progress.bounds, it.estimate), it.looks);
        let replies: Vec<_> = self.replies.iter().map(prospect).collect();
        let mean =
            replies.iter().zip(chances(&replies)).map(|((it, _), chance)| chance * it.expected);
        // A move that does not win leaves no safe reply only on a full board.
        if replies.is_empty() { 0.5 } else { mean.sum() }
    }
}
