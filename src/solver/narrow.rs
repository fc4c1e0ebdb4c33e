//! Closes in on a score by a series of null-window searches.

use std::ops::ControlFlow;

use super::goal::{Goal, Progress};
use super::kernel::{Bound, Kernel, MakeKernel, Outlook, Task};
use super::order::moves::MoveOrder;
use super::question::Question;
use super::{Solver, lookup, threads};
use crate::board::{Bits, Board, Grid, Moves, Position, Score, ScoreBounds};
use crate::system::cpu::dispatch;
use crate::system::files::Choice;

impl Solver {
    /// Narrows the bounds on the score of `position` until they settle `goal`, or `watcher` breaks.
    ///
    /// The watcher is called on this thread, every few hundred nodes and whenever the bounds move.
    /// The result is proven either way, and the table lets a later call resume cheaply.
    pub(crate) fn narrow(
        &mut self,
        position: &Position,
        goal: Goal,
        watcher: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Progress {
        self.narrow_with(Outlook::UNKNOWN, position, goal, watcher)
    }

    /// As [`Solver::narrow`], for a caller that knows something about the answer.
    pub(crate) fn narrow_with(
        &mut self,
        outlook: Outlook,
        position: &Position,
        mut goal: Goal,
        watcher: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Progress {
        let mut progress = at_a_glance(position);
        if let Some(score) = self.look_up(position) {
            goal = lookup::at_root(goal, &mut progress, score);
        }
        self.narrow_from(progress, outlook, position, goal, watcher)
    }

    /// As [`Solver::narrow`], for a caller that needs no move. That lets a book give the score, or
    /// one ply beyond its end a lower bound.
    pub(crate) fn bound(
        &mut self,
        position: &Position,
        mut goal: Goal,
        watcher: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> ScoreBounds {
        if let Some(score) = self.look_up(position) {
            return ScoreBounds::exactly(score);
        }
        let mut start = at_a_glance(position);
        let book = self.books.for_rules(position.rules());
        if let Some(least) = book.and_then(|book| book.lower_bound(position)) {
            start.bounds.lower = least.clamp(start.bounds.lower, start.bounds.upper);
            if goal == Goal::Exact {
                goal = Goal::ExactFrom(least);
            }
        }
        self.narrow_from(start, Outlook::UNKNOWN, position, goal, watcher).bounds
    }

    fn narrow_from(
        &mut self,
        mut progress: Progress,
        outlook: Outlook,
        position: &Position,
        goal: Goal,
        watcher: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Progress {
        while let Some(target) = goal.next_target(progress, position.empty_cells()) {
            let (target, outlook) = match goal {
                Goal::AtLeast(_) => (target, outlook),
                _ => self
                    .plan_question(position, target, progress.bounds)
                    .unwrap_or((target, outlook)),
            };
            let threads = self.threads;
            let (kernel, task) = self.task(position, target, outlook);
            let known = progress;
            let poll = &mut |nodes| watcher(Progress { nodes, ..known });
            let bound = threads::ask(kernel, task, threads, &mut progress.nodes, poll);
            let Some(bound) = bound else { break };
            // Only a wrong book can give a score outside the bounds, and that must not cross them.
            let ScoreBounds { lower, upper } = &mut progress.bounds;
            match bound {
                Bound::AtLeast(score, column) => {
                    (*lower, progress.witness) = (score.min(*upper), Some(column));
                }
                Bound::AtMost(score) => *upper = score.max(*lower),
            }
            if watcher(progress).is_break() {
                break;
            }
        }
        if progress.nodes > 0 && goal.is_solved_by(progress.bounds) {
            self.table.fade();
        }
        self.nodes += progress.nodes;
        progress
    }

    /// The moves that a search for `target` would try, first to last. Proofs that make the same
    /// choices serve each other best.
    pub(crate) fn move_order(
        &mut self,
        outlook: Outlook,
        position: &Position,
        target: Score,
    ) -> Moves {
        let is_open = Goal::AtLeast(target).next_target(at_a_glance(position), 0).is_some();
        let open = is_open.then(|| self.task(position, target, outlook));
        open.map(|(kernel, task)| kernel.move_order(task)).unwrap_or_default()
    }

    /// The question to ask in place of that for `target`, and its likely answer, if the planner has
    /// an opinion. A win or a loss takes one question, so it asks first about the likelier.
    fn plan_question(
        &mut self,
        position: &Position,
        target: Score,
        bounds: ScoreBounds,
    ) -> Option<(Score, Outlook)> {
        let mut odds_of = |target| {
            let (kernel, task) = self.task(position, target, Outlook::UNKNOWN);
            kernel.forecast(task).map(|it| (target, i32::from(it.odds)))
        };
        let mut choice = odds_of(target)?;
        if target == Score::new(1) && bounds.lower < Score::DRAW {
            choice = odds_of(Score::DRAW).filter(|hold| hold.1 + choice.1 < 0).unwrap_or(choice);
        }
        Some((choice.0, Outlook { is_hopeful: choice.1 > 0, spent: 0 }))
    }

    fn task<'a>(
        &'a mut self,
        position: &'a Position,
        target: Score,
        outlook: Outlook,
    ) -> (&'a dyn Kernel, Task<'a>) {
        let rules = position.rules();
        self.prepared.take_if(|(kernel, _)| kernel.rules() != rules);
        let (kernel, order) = self.prepared.get_or_insert_with(|| {
            (dispatch(rules, MakeKernel), MoveOrder::new(rules, self.weights))
        });
        let task = Task {
            position,
            question: Question::new(position, target),
            outlook,
            order,
            weights: &self.weights,
            fewest_cells_to_split: self.fewest_cells_to_split,
            table: &self.table,
            book: self.books.for_rules(rules),
            network: self.networks.planner_for(rules),
            recorder: self.recorder.as_deref(),
            marks: None,
        };
        (&**kernel, task)
    }
}

/// What the next two discs prove. Unless that is the score, the side to move has a safe move and
/// no winning one.
fn at_a_glance(position: &Position) -> Progress {
    let grid = Grid::new(position.rules());
    let board = Board::new(grid, position);
    let by_the_rules = ScoreBounds::before_search(position);
    let (winning_moves, safe_moves) = (board.winning_moves(grid), board.safe_moves(grid));
    let (bounds, moves) = if position.outcome().is_some() {
        (by_the_rules, 0)
    } else if winning_moves.any() {
        (ScoreBounds::exactly(by_the_rules.upper), winning_moves)
    } else {
        // Even when all is lost, block a threat.
        let blocks = board.playable(grid) & board.opponent_threats;
        let moves = safe_moves.if_any(safe_moves, blocks.if_any(blocks, board.playable(grid)));
        let win_in = |plies| Score::win_with_disc(grid.rules, position.ply() + plies);
        let bounds = if safe_moves.any() {
            ScoreBounds { lower: -win_in(4), upper: win_in(3) }
        } else {
            ScoreBounds::exactly(by_the_rules.lower)
        };
        (bounds, moves)
    };
    Progress { bounds, nodes: 0, witness: moves.any().then(|| grid.cell(moves).column) }
}
