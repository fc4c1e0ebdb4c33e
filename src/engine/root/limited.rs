//! The solver, within the budget of one request.

use crate::board::Position;
use crate::engine::assessment::Findings;
use crate::engine::limits::Allowance;
use crate::engine::reporter::Reporter;
use crate::solver::{Goal, Progress, Solver};

pub struct LimitedSolver<'a> {
    pub solver: &'a mut Solver,
    pub reporter: Reporter<'a, Findings>,
}

impl LimitedSolver<'_> {
    /// The nodes that the request has taken, the search's included.
    pub fn nodes(&self) -> u64 {
        self.reporter.budget.nodes()
    }

    /// The next `nodes`, as far as the budget has them.
    pub fn next(&self, nodes: u64) -> Allowance {
        Allowance { nodes: self.nodes().saturating_add(nodes), ..Allowance::ALL }
    }

    /// Whether `allowance` lets the solver start on something. Every use of it follows this check.
    pub fn may_start(&mut self, allowance: Allowance) -> bool {
        self.reporter.may_start(allowance, || self.solver.table.request_memory())
    }

    pub fn is_spent(&mut self, allowance: Allowance) -> bool {
        self.reporter.must_stop_within(allowance, self.nodes())
    }

    /// [`Solver::ask_next`], within `allowance`.
    pub fn ask_next(
        &mut self,
        position: &Position,
        goal: Goal,
        progress: &mut Progress,
        allowance: Allowance,
    ) -> bool {
        let others = self.nodes() - progress.nodes;
        let stop = &mut |nodes| self.reporter.must_stop_within(allowance, others + nodes);
        let is_answered = self.solver.ask_next(position, goal, progress, stop);
        self.reporter.budget.count(others + progress.nodes);
        is_answered
    }

    /// Takes `progress` towards `goal`, as far as `allowance` goes.
    pub fn narrow(
        &mut self,
        position: &Position,
        goal: Goal,
        progress: &mut Progress,
        allowance: Allowance,
    ) {
        while !goal.is_met_by(progress.bounds)
            && self.may_start(allowance)
            && self.ask_next(position, goal, progress, allowance)
        {}
    }
}
