//! The search and the solver at work on one move, under one budget and one node count.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use rand::seq::IndexedRandom;

use super::choice::candidates;
use super::lines::lines;
use super::opponent::Judgement;
use super::question::{Question, next_question};
use crate::board::{Column, Position, ScoreBounds};
use crate::book::Books;
use crate::engine::limits::Proof;
use crate::engine::strategy::tables::Tables;
use crate::engine::strategy::{Line, Task};
use crate::network::Networks;
use crate::search::{Approach, Breadth, Search};
use crate::solver::{Goal, Progress, Solver};
use crate::system;

/// The pause between looks at the budget, while a table waits for its memory.
const MEMORY_POLL: Duration = Duration::from_micros(200);
/// For variety, iterations up to this depth start with a random move, which wins any tie. They are
/// too small for the order to cost anything.
const DEEPEST_SHUFFLE: usize = 6;

/// How far the solver may go, within the budget.
#[derive(Clone, Copy)]
pub struct Allowance {
    /// The driver's node count at which to stop.
    pub nodes: u64,
    /// The share of the planned time and nodes at which to stop.
    pub share: f64,
}

impl Allowance {
    /// As far as the budget goes.
    pub const ALL: Allowance = Allowance { nodes: u64::MAX, share: f64::INFINITY };

    fn is_spent(self, task: &mut Task<'_>, nodes: u64) -> bool {
        task.reporter.must_stop(nodes)
            || nodes >= self.nodes
            || task.budget.share_used(nodes) >= self.share
    }
}

pub struct Driver<'a> {
    pub task: Task<'a>,
    pub search: Search<'a>,
    pub solver: Solver,
    pub networks: Networks,
    pub judgement: Judgement,
    /// The best move after the last iteration.
    favourite: Option<Column>,
    /// The lines and the node count of the last report.
    reported: (Vec<Line>, u64),
}

impl<'a> Driver<'a> {
    pub fn new(mut task: Task<'a>, breadth: Breadth) -> Driver<'a> {
        let approach = Approach { breadth, network: task.network, threads: task.threads };
        let candidates = candidates(&mut task);
        let search = Search::new(task.position, &candidates, &task.tables.search, approach);
        let books = task.book.cloned().map_or(Books::None, Books::Custom);
        let networks = task.network.cloned().map_or(Networks::None, Networks::Custom);
        let solver = Solver::with_table(Arc::clone(&task.tables.solver));
        let mut solver = solver.with_books(books).with_networks(networks.clone());
        solver.set_threads(task.threads);
        Driver {
            task,
            search,
            solver,
            networks,
            judgement: Judgement::default(),
            favourite: None,
            reported: (Vec::new(), 0),
        }
    }

    pub fn nodes(&self) -> u64 {
        self.search.nodes() + self.solver.nodes() + self.judgement.nodes
    }

    /// The first `part`, from 0 to 1, of what is left of `allowance`.
    pub fn part_of(&self, allowance: Allowance, part: f64) -> Allowance {
        let (nodes, used) = (self.nodes(), self.task.budget.share_used(self.nodes()));
        Allowance {
            nodes: nodes
                .saturating_add((allowance.nodes.saturating_sub(nodes) as f64 * part) as u64),
            share: used + (allowance.share - used) * part,
        }
    }

    /// Searches a ply deeper for the best `lines` moves, and reports. False if there was no time
    /// for that, or no deeper to go.
    pub fn deepen(&mut self, lines: NonZeroUsize) -> bool {
        if self.search.depth() > 0 && !self.may_deepen() {
            return false;
        }
        if self.task.wants_variety()
            && self.search.depth() < DEEPEST_SHUFFLE
            && let Some(first) = self.search.moves().choose(self.task.rng)
        {
            self.search.prefer(first.column);
        }
        let other_nodes = self.nodes() - self.search.nodes();
        let must_stop = &mut |nodes| self.task.reporter.must_stop(nodes + other_nodes);
        let is_whole = self.search.deepen(lines, must_stop).is_continue();
        if is_whole {
            self.favourite = Some(self.search.moves()[0].column);
            self.report();
        }
        is_whole
    }

    fn may_deepen(&mut self) -> bool {
        // A move that leads only because the solver refuted another is worth overtime to check.
        let is_checked = self.favourite == Some(self.search.moves()[0].column);
        let is_done = self.search.is_exhausted() || self.task.budget.is_nearly_spent(self.nodes());
        !(is_checked && is_done) && self.may_use(|it| it.search.request_memory(), Allowance::ALL)
    }

    /// Whether `allowance` lets the solver start on something. Every use of it follows this check.
    pub fn may_solve(&mut self, allowance: Allowance) -> bool {
        self.may_use(|it| it.solver.request_memory(), allowance)
    }

    /// Waits for the memory of a new table, so that no page fault can overrun a deadline.
    fn may_use(&mut self, request_memory: fn(&Tables) -> bool, allowance: Allowance) -> bool {
        while !self.is_spent(allowance) {
            if request_memory(self.task.tables) {
                return true;
            }
            system::sleep(MEMORY_POLL);
        }
        false
    }

    /// Has the solver answer the most pressing questions, until there is none or `is_enough`.
    pub fn prove(&mut self, proof: Proof, allowance: Allowance, is_enough: fn(&Self) -> bool) {
        while !is_enough(self)
            && let Some(question) = self
                .question_from_book(proof)
                .or_else(|| next_question(self.search.moves(), self.task.multi_pv, proof))
            && self.may_solve(allowance)
        {
            self.answer(&question, allowance);
            self.report_news();
        }
    }

    /// Has the solver work on `question`, and tells the search what comes of it.
    pub fn answer(&mut self, question: &Question, allowance: Allowance) {
        if self.may_solve(allowance) {
            let progress = self.narrow(&question.child, question.goal, allowance);
            self.search.learn(question.column, -progress.bounds);
        }
    }

    /// Has the solver settle `goal` for the position as a whole, which is quicker than move by move.
    pub fn prove_position(&mut self, goal: Goal, allowance: Allowance) {
        let (position, nodes_before) = (self.task.position, self.nodes());
        if !self.may_solve(allowance) {
            return;
        }
        let Driver { task, search, solver, reported, .. } = self;
        let mut known = ScoreBounds::before_search(&position);
        let mut watcher = |progress: Progress| {
            let nodes = nodes_before + progress.nodes;
            if std::mem::replace(&mut known, progress.bounds) != progress.bounds {
                learn_of_position(search, &position, progress);
                *reported = (lines(task, search), nodes);
                task.reporter.report(reported.0.clone(), nodes);
            }
            stop_if(allowance.is_spent(task, nodes))
        };
        let progress = solver.narrow(&position, goal, &mut watcher);
        learn_of_position(search, &position, progress);
    }

    /// Works towards `goal` for any position. The bounds may fall short of it.
    pub fn narrow(&mut self, position: &Position, goal: Goal, allowance: Allowance) -> Progress {
        let nodes_before = self.nodes();
        self.solver.narrow(position, goal, &mut |progress| {
            stop_if(allowance.is_spent(&mut self.task, nodes_before + progress.nodes))
        })
    }

    pub fn is_spent(&mut self, allowance: Allowance) -> bool {
        let nodes = self.nodes();
        allowance.is_spent(&mut self.task, nodes)
    }

    /// The best move, with which the last report then starts.
    pub fn finish(mut self) -> Column {
        if (lines(&self.task, &self.search), self.nodes()) != self.reported {
            self.report();
        }
        self.search.moves()[0].column
    }

    /// Reports, if a line has changed.
    pub fn report_news(&mut self) {
        if lines(&self.task, &self.search) != self.reported.0 {
            self.report();
        }
    }

    fn report(&mut self) {
        self.reported = (lines(&self.task, &self.search), self.nodes());
        self.task.reporter.report(self.reported.0.clone(), self.reported.1);
    }
}

/// No move scores more than the position, and the witness scores no less.
fn learn_of_position(search: &mut Search<'_>, position: &Position, progress: Progress) {
    let worst = ScoreBounds::before_search(position).lower;
    for column in position.legal_moves() {
        let lower = if progress.witness == Some(column) { progress.bounds.lower } else { worst };
        search.learn(column, ScoreBounds { lower, ..progress.bounds });
    }
}

fn stop_if(condition: bool) -> ControlFlow<()> {
    if condition { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}
