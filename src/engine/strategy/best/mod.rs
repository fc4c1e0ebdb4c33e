//! The default strategy: the search always has a move ready, and the solver proves what it can.
//!
//! Both work on one list of root moves. The search ranks them, which tells the solver what to prove
//! first; the solver's bounds then overrule the search's guesses.

mod choice;
mod driver;
mod lines;
mod mate;
mod opening;
mod opponent;
mod prospect;
mod question;
mod reach;
mod survey;
#[cfg(test)]
mod tests;
mod traps;
mod variations;

use std::num::NonZeroUsize;

pub use mate::score_of_mate;

use super::{Purpose, Strategy, Task};
use crate::board::{Column, Verdict};
use crate::engine::limits::Proof;
use crate::search::Breadth;
use driver::{Allowance, Driver};
use question::{goal_of, is_decided, next_question};

/// The depth of the search that gives a solve a move to fall back on, and an order for its proofs.
const DEPTH_BEFORE_SOLVE: usize = 8;
/// The share of its limits that a solve for one score gives to the solver alone. Taking turns with
/// the search would cost it a third more nodes.
const HEAD_START: f64 = 0.9;
/// The same for several scores, of which the first must not starve the others.
const HEAD_START_FOR_LINES: f64 = 0.125;
/// The share of a move's budget after which the solver rests, so that the search has time to
/// replace a move that the solver has just refuted.
const SOLVER_DEADLINE: f64 = 0.85;
/// The least number of nodes for choosing among equal moves and finding their lines.
const POLISH_NODES: u64 = 150_000;
/// The least number of nodes for all that in a lost or drawn game, which has traps to look for.
const DEFENCE_NODES: u64 = 200_000;
/// The share of them for the exact score, which a defender needs less than a good trap.
const SHARE_FOR_SCORE: f64 = 0.15;
/// The share of the rest for choosing the move. What it leaves finds the line to show.
const SHARE_FOR_CHOICE: f64 = 0.95;
/// The nodes for following a book move's line beyond the book. More would delay a known move.
const BOOK_LINE_NODES: u64 = 5_000;
/// The nodes that the search and the solver each spend on a move that is forced.
const GLANCE_NODES: u64 = 2_000;

/// Plays as well as the limits allow.
pub struct Best;

/// How the search and the solver divide a task.
#[derive(Clone, Copy)]
enum Method {
    Play,
    SearchTo(usize),
    Solve(Proof),
    Mate(usize),
    Survey(Proof),
}

impl Method {
    fn of(task: &Task<'_>) -> Method {
        let limits = task.budget.limits();
        // The solver knows no horizon, so it has no part in a search that must keep to one.
        let is_horizon =
            |&depth: &usize| !limits.wants_proof() || depth < task.position.empty_cells();
        match (limits.depth.filter(is_horizon), limits.solve, limits.mate) {
            (Some(depth), ..) => Method::SearchTo(depth),
            (_, proof, _) if task.purpose != Purpose::Play => {
                Method::Survey(proof.unwrap_or(Proof::Strong))
            }
            (_, Some(proof), _) => Method::Solve(proof),
            (.., Some(moves)) => Method::Mate(moves),
            _ => Method::Play,
        }
    }
}

impl Strategy for Best {
    fn choose(&self, task: Task<'_>) -> Column {
        let method = Method::of(&task);
        let is_selective = match method {
            Method::Play | Method::Survey(_) => true,
            Method::Solve(_) => task.budget.is_finite(),
            // A depth promises that no line within it is overlooked.
            Method::SearchTo(_) | Method::Mate(_) => false,
        };
        let breadth = if is_selective { Breadth::Selective } else { Breadth::Full };
        let mut driver = Driver::new(task, breadth);
        driver.consult_book();
        if driver.task.purpose == Purpose::Play && !driver.task.budget.limits().wants_proof() {
            driver.consult_proof();
        }
        if let Purpose::Review { played, known } = driver.task.purpose {
            driver.search.learn(played, known);
        }
        match method {
            Method::Play => driver.play(),
            Method::SearchTo(depth) => driver.search_to(depth),
            Method::Solve(proof) => driver.solve(proof),
            Method::Mate(moves) => driver.find_mate(moves),
            Method::Survey(proof) => driver.survey(proof),
        }
        driver.finish()
    }
}

impl Driver<'_> {
    /// Searches without the solver.
    fn search_to(&mut self, depth: usize) {
        while self.deepen(self.task.multi_pv) && self.search.depth() < depth {
            if self.task.budget.planned_time().is_some() && self.has_answer() {
                break;
            }
        }
    }

    /// Lets the search and the solver take turns, each longer than the last.
    fn play(&mut self) {
        while self.deepen(self.task.multi_pv) && !self.has_answer() {
            let share = reach::solver_share(&self.task, &self.search, self.nodes());
            let due = (self.search.nodes() as f64 * share) as u64;
            let turn = due.saturating_sub(self.solver.nodes());
            if turn >= reach::SHORTEST_TURN {
                let allowance = Allowance { nodes: self.nodes() + turn, share: SOLVER_DEADLINE };
                self.prove(Proof::Strong, allowance, Driver::has_answer);
            }
            if self.has_answer() {
                break;
            }
        }
        // A selective search can run out of depth with scores still open.
        if self.search.is_exhausted() {
            let allowance = Allowance { share: SOLVER_DEADLINE, ..Allowance::ALL };
            self.prove(Proof::Strong, allowance, Driver::has_answer);
            if !self.has_answer() {
                self.deepen(self.task.multi_pv);
            }
        }
        if self.has_answer() {
            self.glance();
        }
        if self.search.moves()[0].bounds.verdict().is_some() {
            self.polish();
        }
    }

    /// Takes a quick look behind a move that is forced, only to have a score worth showing. If an
    /// earlier move proved the result, the table gives it at once.
    fn glance(&mut self) {
        let allowance = Allowance { nodes: self.nodes() + GLANCE_NODES, share: SOLVER_DEADLINE };
        self.prove(Proof::Weak, allowance, |_| false);
        while self.search.moves()[0].bounds.verdict().is_none()
            && self.search.nodes() < GLANCE_NODES
            && self.deepen(self.task.multi_pv)
        {}
    }

    /// Spends a little more on a known result: on its exact score, on the choice among equal
    /// moves, and on the line to show.
    fn polish(&mut self) {
        let least = if self.is_defending() { DEFENCE_NODES } else { POLISH_NODES };
        let extra = least.max(self.nodes() / 2);
        let mut allowance = Allowance { nodes: self.nodes() + extra, share: 1.0 };
        if self.task.budget.is_held() {
            self.prove(Proof::Strong, Allowance::ALL, |_| false);
            allowance = Allowance { nodes: self.nodes() + extra, ..Allowance::ALL };
        } else if self.is_defending() && !self.task.is_analysis() {
            self.prove(Proof::Strong, self.part_of(allowance, SHARE_FOR_SCORE), |_| false);
        } else {
            self.prove(Proof::Strong, allowance, |_| false);
        }
        self.choose_among_equals(self.part_of(allowance, SHARE_FOR_CHOICE));
        if self.task.budget.is_held() {
            allowance = Allowance::ALL;
        }
        if self.is_book_move() && !self.task.budget.is_held() {
            allowance.nodes = allowance.nodes.min(self.nodes() + BOOK_LINE_NODES);
        }
        self.prove_variations(allowance);
    }

    /// Puts first the move to play, which has the same result as the one that is there.
    fn choose_among_equals(&mut self, allowance: Allowance) {
        let is_won = self.search.moves()[0].bounds.verdict() == Some(Verdict::Win);
        let choice = if self.is_defending() {
            self.best_trap(allowance)
        } else if is_won && self.task.wants_variety() {
            self.any_equal(allowance)
        } else {
            None
        };
        if let Some(column) = choice {
            self.search.prefer(column);
        }
    }

    fn solve(&mut self, proof: Proof) {
        let lines = self.task.multi_pv;
        // With a value for every move, the solver takes them in a good order.
        let valued = if self.has_all_moves() { lines } else { NonZeroUsize::MAX };
        while self.deepen(valued)
            && self.search.depth() < DEPTH_BEFORE_SOLVE
            && next_question(self.search.moves(), lines, proof).is_some()
        {}
        let is_open = |it: &Self| next_question(it.search.moves(), lines, proof).is_some();
        let share = if lines.get() == 1 { HEAD_START } else { HEAD_START_FOR_LINES };
        let head_start = Allowance { share, ..Allowance::ALL };
        if self.has_all_moves() && is_open(self) {
            self.prove_position(goal_of(proof), head_start);
        }
        self.prove(proof, head_start, |_| false);
        // The limits may now end the solve unfinished, and then it needs good estimates.
        if is_open(self) && !self.is_spent(Allowance::ALL) {
            self.survey(proof);
        }
        self.prove_variations(Allowance::ALL);
    }

    /// Whether more work cannot change what was asked for. A player only needs the move, but
    /// whoever analyses wants the scores too.
    fn has_answer(&self) -> bool {
        let (moves, lines) = (self.search.moves(), self.task.multi_pv);
        if self.task.budget.is_held() || lines.get() > 1 {
            next_question(moves, lines, Proof::Strong).is_none()
        } else {
            is_decided(moves) || (self.is_defending() && self.task.budget.limits().depth.is_none())
        }
    }

    fn has_all_moves(&self) -> bool {
        self.task.candidates.len() == self.task.position.legal_moves().count()
    }
}
