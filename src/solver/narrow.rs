//! Closes in on a score by a series of null-window searches.

use super::goal::{Goal, Progress};
use super::kernel::{Bound, Hint, Kernel, MakeKernel, Task};
use super::node::Side;
use super::order::moves::MoveOrder;
use super::question::Question;
use super::search::advice::Adviser;
use super::table::{Lane, ProofTable};
use super::{Solver, threads};
use crate::board::{Column, Moves, Position, Score, ScoreBounds};
use crate::system::Stop;
use crate::system::cpu::dispatch;
use crate::system::files::Choice;

impl Solver {
    /// What is known of `position` without a search. A book names no move.
    pub(crate) fn look_up_bounds(&self, position: &Position) -> Progress {
        let start = Progress::new(position);
        let Some(book) = self.book_for(position) else { return start };
        let Some(known) = book.bounds(position) else { return start };
        // One ply beyond an exact book, its lower bound is often the score.
        let likely = (!book.header().is_weak).then_some(known.lower);
        Progress { bounds: known.intersect(start.bounds), witness: None, likely, ..start }
    }

    /// A move that scores at least `target` in `position` and the nodes that it took, if there is
    /// one and about `most_nodes` are enough.
    pub(crate) fn prove_move(
        &mut self,
        position: &Position,
        target: Score,
        most_nodes: u64,
    ) -> Option<(Column, u64)> {
        let mut progress = Progress::new(position);
        self.ask(position, target, Hint::UNKNOWN, &mut progress, &mut |nodes| nodes > most_nodes);
        progress.witness.filter(|_| progress.bounds.lower >= target).map(|it| (it, progress.nodes))
    }

    /// Lends `ask` an adviser on why the side to move scores at least `target`, if it `reaches` that,
    /// or else on why it does not. The solver must have no book, and may wipe the `spare` table.
    pub(crate) fn consult<T>(
        &mut self,
        position: &Position,
        target: Score,
        reaches: bool,
        spare: &ProofTable,
        ask: impl FnOnce(&mut dyn Adviser) -> T,
    ) -> T {
        let (prover, never) = (Side::Opponent.after(reaches.into()), &mut |_| false);
        let (kernel, task) = self.task(position, target, Hint::UNKNOWN);
        let mut adviser = kernel.adviser(task, spare, prover, never);
        let (answer, nodes) = (ask(&mut *adviser), adviser.nodes());
        drop(adviser);
        self.nodes += nodes;
        answer
    }

    /// Takes `progress` one question nearer to `goal`. False if the goal is met, or `stop` has
    /// ended the search. The table then lets a later call resume cheaply.
    pub(crate) fn ask_next(
        &mut self,
        position: &Position,
        goal: Goal,
        progress: &mut Progress,
        stop: Stop<'_>,
    ) -> bool {
        let is_known = |target| {
            let (kernel, task) = self.task(position, target, Hint::UNKNOWN);
            kernel.is_known(task)
        };
        let Some(target) = goal.next_target(*progress, position.empty_cells(), is_known) else {
            return false;
        };
        // One question is no solve.
        let is_solve = !matches!(goal, Goal::AtLeast(_));
        let is_open = target == Score::new(1) && progress.bounds.lower < Score::DRAW;
        let asks_to_hold = is_solve && is_open && self.is_loss_likelier(position) == Some(true);
        let target = if asks_to_hold { Score::DRAW } else { target };
        let is_answered = self.ask(position, target, Hint::UNKNOWN, progress, stop);
        if is_solve && goal.is_met_by(progress.bounds) && !self.keeps_old_work {
            self.table.fade();
        }
        is_answered
    }

    /// Adds to `progress` whether `position` scores at least `target`. False if `stop` came first.
    pub(crate) fn ask(
        &mut self,
        position: &Position,
        target: Score,
        hint: Hint,
        progress: &mut Progress,
        stop: Stop<'_>,
    ) -> bool {
        if Goal::AtLeast(target).is_met_by(progress.bounds) {
            return true;
        }
        let (threads, nodes_before) = (self.threads, progress.nodes);
        let reader = self.reader.take();
        let is_abandoned = || reader.as_ref().is_some_and(|it| it.strong_count() == 0);
        let (kernel, task) = self.task(position, target, hint);
        let stop = &mut |nodes| stop(nodes) || is_abandoned();
        let bound = threads::ask(kernel, task, threads, &mut progress.nodes, stop);
        if is_abandoned() {
            // To return would give the batch's work a false score.
            std::panic::resume_unwind(Box::new(()));
        }
        self.reader = reader;
        self.nodes += progress.nodes - nodes_before;
        // Only a wrong book can give a score outside the bounds, and that must not cross them.
        let ScoreBounds { lower, upper } = &mut progress.bounds;
        match bound {
            Some(Bound::AtLeast(score, column)) => {
                (*lower, progress.witness) = (score.min(*upper), Some(column));
            }
            Some(Bound::AtMost(score)) => *upper = score.max(*lower),
            None => return false,
        }
        true
    }

    /// The moves that a search for `target` would try, first to last. Proofs that make the same
    /// choices serve each other best.
    pub(crate) fn move_order(&mut self, hint: Hint, position: &Position, target: Score) -> Moves {
        let is_open = !Goal::AtLeast(target).is_met_by(Progress::new(position).bounds);
        let open = is_open.then(|| self.task(position, target, hint));
        open.map(|(kernel, task)| kernel.move_order(task)).unwrap_or_default()
    }

    /// Whether the planner, if it has an opinion, thinks a loss likelier than a win. Either takes one
    /// question to prove, so the likelier is asked about first.
    fn is_loss_likelier(&mut self, position: &Position) -> Option<bool> {
        let mut odds_of = |target| {
            let (kernel, task) = self.task(position, target, Hint::UNKNOWN);
            kernel.forecast(task).map(|it| i32::from(it.odds))
        };
        Some(odds_of(Score::new(1))? + odds_of(Score::DRAW)? < 0)
    }

    fn task<'a>(
        &'a mut self,
        position: &'a Position,
        target: Score,
        hint: Hint,
    ) -> (&'a dyn Kernel, Task<'a>) {
        let rules = position.rules();
        self.prepared.take_if(|(kernel, _)| kernel.rules() != rules);
        let (kernel, order) = self.prepared.get_or_insert_with(|| {
            (dispatch(rules, MakeKernel), MoveOrder::new(rules, self.weights))
        });
        let own_lane = self.lane.filter(|_| self.threads.get() == 1);
        let lane = own_lane.unwrap_or(Lane::new(0, self.threads.get()));
        let task = Task {
            position,
            question: Question::new(position, target),
            hint,
            order,
            weights: &self.weights,
            fewest_cells_to_split: self.fewest_cells_to_split,
            table: &self.table,
            lane,
            book: self.books.for_rules(rules),
            network: self.networks.planner_for(rules),
            recorder: self.recorder.as_deref(),
            marks: None,
        };
        (&**kernel, task)
    }
}
