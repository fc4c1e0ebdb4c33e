//! Solves of every column, and solves that a limit or another thread can cut short.

use std::time::Duration;

use super::limits::{Budget, Control, Limits, Proof};
use super::reporter::Reporter;
use super::root::{Purpose, Request, Root};
use crate::board::{Position, Score, ScoreBounds};
use crate::search::RootMoves;
use crate::solver::{Goal, Solver};

impl Solver {
    /// For each column, the score that the side to move gets by playing there, if it can.
    pub fn analyze(&mut self, position: &Position) -> Vec<Option<Score>> {
        let columns = self.analyze_within(position, &Limits::default(), &Control::new());
        columns.into_iter().map(|bounds| Some(bounds?.lower)).collect()
    }

    /// What can be proven about the score of `position` within `limits`, or until `control` stops.
    ///
    /// The solve is finished if the bounds have an [exact](ScoreBounds::exact) score, or a
    /// [verdict](ScoreBounds::verdict) where [`Limits::solve`] is [`Proof::Weak`]. Of the other
    /// limits only `nodes` and `move_time` apply, and there is no default time. They are checked
    /// every few hundred nodes. A limit of zero gives what is known without a search.
    ///
    /// ```
    /// use fourfold::{Control, HashSize, Limits, Position, Rules, Score, Solver};
    ///
    /// let mut solver = Solver::new(HashSize::default())?;
    /// let (limits, control) = (Limits::nodes(10_000), Control::new());
    /// let easy = Position::from_moves(Rules::STANDARD, "4455")?;
    /// assert_eq!(solver.solve_within(&easy, &limits, &control).exact(), Some(Score::new(18)));
    ///
    /// let hard = Position::new("9x7".parse()?);
    /// assert_eq!(solver.solve_within(&hard, &limits, &control).exact(), None);
    ///
    /// let bounds = std::thread::scope(|scope| {
    ///     let solve = scope.spawn(|| solver.solve_within(&hard, &Limits::default(), &control));
    ///     control.stop();
    ///     solve.join().expect("the solver does not panic")
    /// });
    /// assert!(bounds.lower < Score::DRAW && Score::DRAW < bounds.upper);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_within(
        &mut self,
        position: &Position,
        limits: &Limits,
        control: &Control,
    ) -> ScoreBounds {
        let limits = for_the_solver(limits);
        let budget = Budget::start(&limits, control, position, Duration::ZERO);
        let (goal, mut progress) =
            (limits.solve.map_or(Goal::Exact, Proof::goal), self.look_up_bounds(position));
        let stop = &mut |nodes| {
            budget.count(nodes);
            budget.is_spent()
        };
        while !goal.is_met_by(progress.bounds)
            && !stop(progress.nodes)
            && self.ask_next(position, goal, &mut progress, stop)
        {}
        progress.bounds
    }

    /// For each column, bounds on the score that the side to move gets by playing there, if it can.
    ///
    /// The limits are those of [`Solver::solve_within`], and hold for all columns together. Each
    /// column gets an equal share, and what one leaves goes to the others.
    pub fn analyze_within(
        &mut self,
        position: &Position,
        limits: &Limits,
        control: &Control,
    ) -> Vec<Option<ScoreBounds>> {
        let mut columns = vec![None; position.rules().width()];
        let Some(moves) = RootMoves::new(position, |_| true) else { return columns };
        let (limits, listener) = (for_the_solver(limits), &mut |_: &_| {});
        let budget = Budget::start(&limits, control, position, Duration::ZERO);
        let request = Request::new(position, Purpose::Analysis, &limits);
        let mut root = Root::new(request, moves, self, Reporter::new(&budget, listener));
        root.take_turns();
        root.moves.iter().for_each(|it| columns[it.column.index()] = Some(it.bounds));
        columns
    }
}

/// The part of `limits` that applies to the solver alone.
fn for_the_solver(&Limits { nodes, move_time, solve, .. }: &Limits) -> Limits {
    Limits { nodes, move_time, scores_only: true, ..Limits::solve(solve.unwrap_or(Proof::Strong)) }
}
