//! Openings for matches. From a decided opening, strong players split every pair of games, which
//! says nothing about them; so these are balanced, and hard to decide.

use super::Walks;
use crate::board::{Game, Position, Rules, Verdict};
use crate::engine::limits::{Control, Limits};
use crate::engine::{Engine, Evaluation, Options};
use crate::network::Networks;
use crate::solver::{Goal, Progress, Solver};
use crate::system::{HashError, HashSize};

/// Each opening is the most level of this many random ones. Choosing by rank needs no threshold
/// that would have to follow the evaluation's scale.
const RIVALS: usize = 8;
/// The plies of the search that judges balance.
const JUDGING_DEPTH: usize = 4;
/// After this many decided candidates in a row, the board is taken to have no more openings.
const MOST_REJECTIONS: usize = 300;
const TABLE_MIB: usize = 8;

/// Which openings to make. Equal plans give equal openings.
#[derive(Clone, Copy, Debug)]
pub struct OpeningPlan {
    /// The game.
    pub rules: Rules,
    /// The seed of the random choices.
    pub seed: u64,
    /// The discs in each opening.
    pub plies: usize,
    /// The nodes within which the solver must fail to prove a win for either side.
    pub nodes: u64,
}

impl OpeningPlan {
    /// The default for `nodes`, at which an opening takes a few milliseconds.
    pub const QUICK_NODES: u64 = 4_000;

    /// A quick plan, with 8 discs, or a quarter of a small board.
    pub fn new(rules: Rules, seed: u64) -> OpeningPlan {
        let plies = (rules.cells() / 4).min(8);
        OpeningPlan { rules, seed, plies, nodes: OpeningPlan::QUICK_NODES }
    }
}

/// Distinct openings, mirror images counted as one. They run out only on small boards or few plies.
pub struct Openings {
    walks: Walks,
    nodes: u64,
    engine: Engine,
    solver: Solver,
}

impl Openings {
    /// The openings of `plan`.
    pub fn new(plan: OpeningPlan) -> Result<Openings, HashError> {
        let hash = HashSize::from_mib(TABLE_MIB)?;
        Ok(Openings {
            walks: Walks::new(plan.rules, plan.plies..=plan.plies, plan.seed),
            nodes: plan.nodes,
            // Openings test networks, so none may have a part in choosing them.
            engine: Engine::new(Options { hash, networks: Networks::None, ..Options::default() })?,
            solver: Solver::new(hash)?.with_networks(Networks::None),
        })
    }

    fn most_level_rival(&mut self) -> Option<Game> {
        let mut rivals: Vec<Game> = self.walks.by_ref().take(RIVALS).collect();
        rivals.sort_by_cached_key(|rival| self.imbalance(&rival.position));
        rivals.iter().skip(1).for_each(|loser| self.walks.put_back(&loser.position));
        rivals.into_iter().next()
    }

    fn imbalance(&mut self, position: &Position) -> u32 {
        let limits = Limits::depth(JUDGING_DEPTH);
        let report = self.engine.search(position, &limits, &Control::new(), |_| {}).report;
        match report.lines.first().map(|line| line.evaluation) {
            Some(Evaluation::Estimate(estimate)) => estimate.hundredths().unsigned_abs(),
            _ => u32::MAX,
        }
    }

    fn is_decided(&mut self, position: &Position) -> bool {
        let (mut progress, stop) = (Progress::new(position), &mut |nodes| nodes >= self.nodes);
        // Asking for the score tries quick wins first, which a small budget can find.
        while self.solver.ask_next(position, Goal::Exact, &mut progress, stop)
            && progress.bounds.verdict().is_none()
            && !stop(progress.nodes)
        {}
        progress.bounds.verdict().is_some_and(|verdict| verdict != Verdict::Draw)
    }
}

impl Iterator for Openings {
    type Item = Game;

    fn next(&mut self) -> Option<Game> {
        for _ in 0..MOST_REJECTIONS {
            let candidate = self.most_level_rival()?;
            if !self.is_decided(&candidate.position) {
                return Some(candidate);
            }
        }
        None
    }
}
