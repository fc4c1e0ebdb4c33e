//! Finds out about several moves at once, with estimates for all that stays unproven.
//!
//! Play proves one move after another, so a hard proof holds up the rest. Here each turn of the
//! solver is shared among the open questions.

use std::num::NonZeroUsize;

use super::HEAD_START;
use super::driver::{Allowance, Driver};
use super::question::{Question, goal_of, next_question, open_questions};
use super::reach::{self, SHORTEST_TURN};
use crate::board::{Column, Score, ScoreBounds};
use crate::engine::limits::Proof;
use crate::engine::strategy::Purpose;
use crate::search::RootMove;
use crate::solver::Goal;

/// The solver's nodes for each node of the search, where no limit can leave a solve with estimates.
const SHARE_IN_A_FREE_SOLVE: f64 = 16.0;
/// The same in a solve for one score that has limits. The search gets what the head start has left.
const SHARE_IN_A_LIMITED_SOLVE: f64 = HEAD_START / (1.0 - HEAD_START);
/// Its least share elsewhere. However hard the position, its bad moves may be easy to refute.
const LEAST_SHARE: f64 = 0.25;
/// The most nodes for following the line of one proven move.
const LINE_NODES: u64 = 5_000;

/// The play that bears out what was proven of a move.
struct ProvenLine {
    column: Column,
    bounds: ScoreBounds,
    pv: Vec<Column>,
}

impl Driver<'_> {
    /// Lets the search and the solver take turns, until `proof` is complete or the budget is spent.
    pub(super) fn survey(&mut self, proof: Proof) {
        let mut lines = Vec::new();
        loop {
            let is_deeper = self.wants_estimates() && self.deepen(self.lines_to_value());
            let due = (self.search.nodes() as f64 * self.solver_share()) as u64;
            let turn = if is_deeper {
                due.saturating_sub(self.solver.nodes())
            } else if self.is_sure_to_finish() {
                u64::MAX
            } else {
                self.solver.nodes().max(SHORTEST_TURN)
            };
            let before = self.solver.nodes();
            if turn >= SHORTEST_TURN {
                let nodes = self.nodes().saturating_add(turn);
                self.take_turn(proof, Allowance { nodes, ..Allowance::ALL });
            }
            let is_stuck = !is_deeper && self.solver.nodes() == before;
            self.follow_proofs(&mut lines);
            self.report_news();
            if is_stuck || self.is_surveyed(proof) {
                break;
            }
        }
    }

    /// The move under review, if there is one.
    fn played(&self) -> Option<(usize, &RootMove)> {
        let Purpose::Review { played, .. } = self.task.purpose else { return None };
        self.search.moves().iter().enumerate().find(|(_, it)| it.column == played)
    }

    /// The number of leading moves that must be proven. A review wants the best beside its own.
    fn lines_to_prove(&self) -> NonZeroUsize {
        if self.played().is_some() { NonZeroUsize::MIN } else { self.task.multi_pv }
    }

    /// The number of leading moves that need an estimate, and not just a bound on it.
    fn lines_to_value(&self) -> NonZeroUsize {
        match self.played() {
            Some((rank, it)) if it.bounds.verdict().is_none() => {
                NonZeroUsize::MIN.saturating_add(rank)
            }
            _ => self.lines_to_prove(),
        }
    }

    fn wants_estimates(&self) -> bool {
        let has_open_move = self.search.moves().iter().any(|it| it.bounds.verdict().is_none());
        self.search.depth() == 0 || (has_open_move && !self.is_sure_to_finish())
    }

    /// Whether this is a review that shows nothing until it has its proof.
    fn is_sure_to_finish(&self) -> bool {
        let budget = self.task.budget;
        self.played().is_some() && budget.limits().solve.is_some() && !budget.is_finite()
    }

    fn is_surveyed(&self, proof: Proof) -> bool {
        self.played().is_none_or(|(_, it)| proof.is_met_by(it.bounds))
            && next_question(self.search.moves(), self.lines_to_prove(), proof).is_none()
    }

    fn solver_share(&self) -> f64 {
        let budget = self.task.budget;
        let is_solve = budget.limits().solve.is_some();
        if is_solve && !budget.is_finite() {
            SHARE_IN_A_FREE_SOLVE
        } else if is_solve && self.task.multi_pv.get() == 1 {
            SHARE_IN_A_LIMITED_SOLVE
        } else {
            reach::solver_share(&self.task, &self.search, self.nodes()).max(LEAST_SHARE)
        }
    }

    fn take_turn(&mut self, proof: Proof, allowance: Allowance) {
        if let Some(question) = self.played().and_then(|(_, it)| Question::open(it, proof)) {
            self.answer(&question, self.part_of(allowance, 0.5));
        }
        let lines = self.lines_to_prove();
        if lines.get() == 1 && self.has_all_moves() {
            return self.prove_best(proof, allowance);
        }
        // The worst moves come first, as their proofs are small and leave more for the others.
        let questions = open_questions(self.search.moves(), lines, proof);
        for (rank, question) in questions.iter().enumerate().rev() {
            self.answer(question, self.part_of(allowance, 1.0 / (rank + 1) as f64));
        }
    }

    /// Works towards the score of the position, and a move that gets it.
    fn prove_best(&mut self, proof: Proof, allowance: Allowance) {
        let is_open =
            |it: &Self| next_question(it.search.moves(), NonZeroUsize::MIN, proof).is_some();
        // Most moves in a game are the best, and then a single search shows it.
        if let Some(score) = self.played().and_then(|(_, it)| it.bounds.exact())
            && proof == Proof::Strong
            && is_open(self)
        {
            self.prove_position(Goal::AtLeast(Score::new(score.value() + 1)), allowance);
        }
        if is_open(self) {
            self.prove_position(goal_of(proof), allowance);
        }
    }

    /// Gives each proven move that is shown its line, while the budget lasts. `known` keeps the
    /// lines from being found twice, or lost to the search's guesses.
    fn follow_proofs(&mut self, known: &mut Vec<ProvenLine>) {
        if self.task.budget.limits().scores_only {
            return;
        }
        let leaders = 0..self.search.moves().len().min(self.lines_to_prove().get());
        // A review shows no rival of a move that is as good as any.
        let best = self.search.moves()[0].bounds.upper;
        let has_rival = self.played().is_none_or(|(_, it)| it.bounds.lower < best);
        for rank in leaders.filter(|_| has_rival).chain(self.played().map(|(rank, _)| rank)) {
            let RootMove { column, child, bounds, .. } = self.search.moves()[rank];
            let is_its = |it: &&ProvenLine| (it.column, it.bounds) == (column, bounds);
            if bounds.verdict().is_some() && known.iter().find(is_its).is_none() {
                let allowance = Allowance { nodes: self.nodes() + LINE_NODES, ..Allowance::ALL };
                let pv = self.proven_play(child, -bounds, allowance);
                known.push(ProvenLine { column, bounds, pv });
            }
            if let Some(line) = known.iter().find(is_its).filter(|it| !it.pv.is_empty()) {
                self.search.set_pv(rank, line.pv.clone());
            }
        }
    }
}
