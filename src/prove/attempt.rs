//! One thread's attempts at the leaves of a proof.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use super::answer::{Answer, Effort, Finding};
use super::problem::{Problem, Target};
use crate::board::{Column, Position, safe_columns};
use crate::network::{Estimate, Networks};
use crate::search::{Approach, Breadth, Search, Table};
use crate::solver::{Goal, Outlook, Solver};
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
pub struct Hunch {
    /// Whether the side to move is expected to reach the target.
    pub is_hopeful: bool,
    /// The estimate above which it would be.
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
    pub fn attempt(&mut self, problem: Problem, hunch: Hunch) -> Option<Answer> {
        let (started, position) = (ThreadTime::now(), problem.game.position);
        let outlook = Outlook { is_hopeful: hunch.is_hopeful, spent: 0 };
        let finding = (self.solve(&position, problem.target, outlook, self.leaf_nodes))
            .or_else(|| self.rank(&position, problem.target, hunch.needed).map(Finding::Open))?;
        self.uncounted.time += started.elapsed();
        Some(Answer { problem, effort: std::mem::take(&mut self.uncounted), finding })
    }

    /// Has the solver answer a problem whose children it has just settled. That takes a few nodes,
    /// and leaves a reason in the table that serves similar positions too. False if it took more.
    pub fn recall(&mut self, position: &Position, target: Target, outlook: Outlook) -> bool {
        let started = ThreadTime::now();
        let finding = self.solve(position, target, outlook, self.leaf_nodes / RECALL_SHARE);
        self.uncounted.time += started.elapsed();
        finding.is_some()
    }

    fn solve(
        &mut self,
        position: &Position,
        target: Target,
        outlook: Outlook,
        most_nodes: u64,
    ) -> Option<Finding> {
        let goal = Goal::AtLeast(target.score());
        let progress = self.solver.narrow_with(outlook, position, goal, &mut |progress| {
            let is_over = progress.nodes >= most_nodes || (self.must_stop)();
            if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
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
        let mut search = Search::new(*position, &safe_columns(position), self.table, approach);
        // Only whole iterations give estimates that can be compared.
        loop {
            search.deepen(NonZeroUsize::MAX, &mut |_| (self.must_stop)()).continue_value()?;
            if search.nodes() >= most_nodes || search.is_exhausted() {
                break;
            }
        }
        self.uncounted.nodes += search.nodes();

        let mut moves: Vec<_> =
            search.moves().iter().map(|it| (it.column, it.estimate())).collect();
        let is_enough = |(_, worth): &(_, Estimate)| worth.hundredths() > needed;
        let outlook = Outlook { is_hopeful: moves.iter().any(is_enough), spent: 0 };
        let order = self.solver.move_order(outlook, position, target.score());
        moves.sort_by_key(|(column, _)| order.iter().take_while(|&it| it != column).count());
        Some(moves)
    }
}
