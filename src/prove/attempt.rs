//! One thread's attempts at the leaves of a proof.

use std::num::NonZeroUsize;

use super::answer::{Answer, Effort, Finding};
use super::problem::{Problem, Target};
use crate::board::{Column, Position, safe_columns};
use crate::network::{Estimate, Networks};
use crate::search::{Approach, Breadth, RootMoves, Search, Table};
use crate::solver::{Hint, NodeType, Progress, Solver};
use crate::system::ThreadTime;
use crate::system::files::Choice;

/// The search that ranks moves gets this share of a leaf's nodes, up to this many empty cells. It
/// doubles with every few more: a poor move near the root costs more than everything else.
const RANKING_SHARE: u64 = 32;
const FEW_EMPTY_CELLS: usize = 36;
const CELLS_PER_DOUBLING: usize = 4;
const MOST_DOUBLINGS: usize = 8;
/// The share of a leaf's nodes that recalling a settled node may take.
const RECALL_SHARE: u64 = 64;

/// What the graph expects of a leaf.
#[derive(Clone, Copy)]
pub struct Prediction {
    pub expected: NodeType,
    /// The estimate above which the side to move would reach the target.
    pub needed: i32,
}

pub struct Prover<'a> {
    pub solver: &'a mut Solver,
    /// The heuristic search's.
    pub table: &'a Table,
    pub networks: &'a Networks,
    /// A problem that takes more is split.
    pub leaf_nodes: u64,
    pub must_stop: &'a (dyn Fn() -> bool + Sync),
    /// Work that no answer has counted yet.
    pub uncounted: Effort,
}

impl Prover<'_> {
    /// Settles `problem` or splits it, unless the work must stop.
    pub fn attempt(&mut self, problem: Problem, prediction: Prediction) -> Option<Answer> {
        let (started, position) = (ThreadTime::now(), problem.game.position);
        let hint = Hint::of(prediction.expected);
        let finding =
            (self.solve(&position, problem.target, hint, self.leaf_nodes)).or_else(|| {
                self.rank(&position, problem.target, prediction.needed).map(Finding::Open)
            })?;
        self.uncounted.time += started.elapsed();
        Some(Answer { problem, effort: std::mem::take(&mut self.uncounted), finding })
    }

    /// Has the solver answer a problem whose children it has just settled. That takes a few nodes,
    /// and leaves a reason in the table that serves similar positions too. False if it took more.
    pub fn recall(&mut self, position: &Position, target: Target, hint: Hint) -> bool {
        let started = ThreadTime::now();
        let finding = self.solve(position, target, hint, self.leaf_nodes / RECALL_SHARE);
        self.uncounted.time += started.elapsed();
        finding.is_some()
    }

    fn solve(
        &mut self,
        position: &Position,
        target: Target,
        hint: Hint,
        most_nodes: u64,
    ) -> Option<Finding> {
        let mut progress = Progress::new(position);
        let stop = &mut |nodes| nodes >= most_nodes || (self.must_stop)();
        self.solver.ask(position, target.score(), hint, &mut progress, stop);
        self.uncounted.nodes += progress.nodes;
        if progress.bounds.lower >= target.score() {
            progress.witness.map(Finding::Yes)
        } else {
            (progress.bounds.upper < target.score()).then_some(Finding::No)
        }
    }

    /// The safe moves in the solver's order, with the heuristic search's estimates.
    fn rank(
        &mut self,
        position: &Position,
        target: Target,
        needed: i32,
    ) -> Option<Vec<(Column, Estimate)>> {
        let doublings = position.empty_cells().saturating_sub(FEW_EMPTY_CELLS) / CELLS_PER_DOUBLING;
        let most_nodes =
            (self.leaf_nodes / RANKING_SHARE).saturating_mul(1 << doublings.min(MOST_DOUBLINGS));
        let approach = Approach {
            breadth: Breadth::Selective,
            network: self.networks.for_rules(position.rules()),
            threads: NonZeroUsize::MIN,
        };
        let safe = safe_columns(position);
        let mut moves = RootMoves::new(position, |it| safe.contains(&it))?;
        let mut search = Search::new(position, self.table, approach);
        // Only whole iterations give estimates that can be compared.
        loop {
            search.deepen(&mut moves, usize::MAX, &mut |_| (self.must_stop)()).then_some(())?;
            if search.nodes() >= most_nodes || search.is_exhausted() {
                break;
            }
        }
        self.uncounted.nodes += search.nodes();

        let mut moves: Vec<_> = moves.iter().map(|it| (it.column, it.estimate())).collect();
        let is_enough = |(_, worth): &(_, Estimate)| worth.hundredths() > needed;
        let hint = Hint::of(NodeType::cut_if(moves.iter().any(is_enough)));
        let order = self.solver.move_order(hint, position, target.score());
        moves.sort_by_key(|(column, _)| order.iter().take_while(|&it| it != column).count());
        Some(moves)
    }
}
