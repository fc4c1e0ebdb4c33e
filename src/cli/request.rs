//! What `solve` and `suite` ask of the solver for each position.

use super::LimitArgs;
use crate::board::{Notation, Position, Score, ScoreBounds};
use crate::engine::{Control, Limits, Proof};
use crate::solver::Solver;

#[derive(Clone)]
pub struct Request {
    limits: Limits,
    /// Never signalled, as Ctrl-C ends the whole process.
    control: Control,
    /// How the columns of a position are numbered when it is printed.
    pub notation: Notation,
}

impl Request {
    pub fn new(limits: LimitArgs, weak: bool, notation: Notation) -> Request {
        let solve = Some(if weak { Proof::Weak } else { Proof::Strong });
        Request { limits: Limits { solve, ..limits.limits() }, control: Control::new(), notation }
    }

    pub fn solve(&self, solver: &mut Solver, position: &Position) -> ScoreBounds {
        solver.solve_within(position, &self.limits, &self.control)
    }

    pub fn analyze(&self, solver: &mut Solver, position: &Position) -> Vec<Option<ScoreBounds>> {
        solver.analyze_within(position, &self.limits, &self.control)
    }

    /// The number that is printed for `score`.
    pub fn number(&self, score: Score) -> i8 {
        if self.limits.solve == Some(Proof::Weak) { score.verdict() as i8 } else { score.value() }
    }

    /// The number that is printed for a score within `bounds`, if they leave only one.
    pub fn proven(&self, bounds: ScoreBounds) -> Option<i8> {
        let lower = self.number(bounds.lower);
        (lower == self.number(bounds.upper)).then_some(lower)
    }
}
