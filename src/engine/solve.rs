//! Solves that a limit, or another thread, can cut short.

use std::ops::ControlFlow;
use std::time::Duration;

use crate::board::{Position, Score, ScoreBounds};
use crate::engine::limits::{Budget, Control, Limits, Proof};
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
        let proof = proof_of(limits);
        let Some(limits) = limits_on_effort(limits) else {
            return self.prove_until(position, proof, |_| control.is_stopped());
        };
        let budget = Budget::start(&limits, control, position, Duration::ZERO);
        self.prove_until(position, proof, |nodes| budget.is_spent(nodes))
    }

    /// For each column, bounds on the score that the side to move gets by playing there, if it can.
    ///
    /// The limits are those of [`Solver::solve_within`], and hold for all columns together. Each
    /// column gets an equal share, and what one leaves goes to the others. With no limit, the
    /// columns are solved from the left.
    pub fn analyze_within(
        &mut self,
        position: &Position,
        limits: &Limits,
        control: &Control,
    ) -> Vec<Option<ScoreBounds>> {
        let shared = limits_on_effort(limits);
        let budget = shared.as_ref().map(|it| Budget::start(it, control, position, Duration::ZERO));
        let proof = proof_of(limits);
        let children = position.rules().columns().map(|column| position.play(column).ok());
        let mut without_search = |child| (child, self.prove_until(&child, proof, |_| true));
        let mut columns: Vec<_> = children.map(|child| child.map(&mut without_search)).collect();
        let children = columns.iter_mut().flatten().collect();
        match budget {
            Some(budget) => self.take_turns(children, proof, &budget),
            None => self.solve_in_order(position, children, proof, control),
        }
        columns.into_iter().map(|column| column.map(|(_, bounds)| -bounds)).collect()
    }

    /// Settles the bounds of all the `children` of `parent`. Some move reaches the score that a
    /// book gives the parent, so the last one that still can needs no search.
    fn solve_in_order(
        &mut self,
        parent: &Position,
        mut children: Vec<&mut (Position, ScoreBounds)>,
        proof: Proof,
        control: &Control,
    ) {
        let least = self.look_up(parent).map(|score| -score);
        for index in 0..children.len() {
            let (child, bounds) = *children[index];
            if proof.is_met_by(bounds) {
                continue;
            }
            let is_only_best = |&least: &Score| {
                (0..children.len()).filter(|&it| children[it].1.lower <= least).eq([index])
            };
            children[index].1 = match least.filter(is_only_best) {
                Some(score) => ScoreBounds::exactly(score),
                None => self.prove_until(&child, proof, |_| control.is_stopped()),
            };
        }
    }

    /// Narrows the bounds of each position in turn, until all are settled or `budget` is spent.
    fn take_turns(
        &mut self,
        mut open: Vec<&mut (Position, ScoreBounds)>,
        proof: Proof,
        budget: &Budget,
    ) {
        let first_node = self.nodes();
        open.retain(|(_, bounds)| !proof.is_met_by(*bounds));
        while !open.is_empty() && !budget.is_spent(self.nodes() - first_node) {
            let mut turns_left = open.len();
            open.retain_mut(|(position, bounds)| {
                let spent = self.nodes() - first_node;
                let share = budget.share_used(spent);
                let last_share = share + (1.0 - share) / turns_left as f64;
                turns_left -= 1;
                // A turn always starts, as those before it may have overrun a small budget.
                let found = self.prove_until(position, proof, |nodes| {
                    let total = spent + nodes;
                    nodes > 0 && (budget.is_spent(total) || budget.share_used(total) >= last_share)
                });
                // A finished proof stands alone, since a wrong book can make two turns disagree.
                *bounds = if proof.is_met_by(found) { found } else { bounds.intersect(found) };
                !proof.is_met_by(*bounds)
            });
        }
    }

    /// Works on `proof` until `is_over`, which is given the nodes of this call, says to stop.
    fn prove_until(
        &mut self,
        position: &Position,
        proof: Proof,
        is_over: impl Fn(u64) -> bool,
    ) -> ScoreBounds {
        let goal = match proof {
            // The rules alone meet this goal, so it gives only what takes no search.
            _ if is_over(0) => Goal::AtLeast(ScoreBounds::before_search(position).lower),
            Proof::Weak => Goal::Verdict,
            Proof::Strong => Goal::Exact,
        };
        self.bound(position, goal, &mut |progress| {
            if is_over(progress.nodes) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    }
}

fn proof_of(limits: &Limits) -> Proof {
    limits.solve.unwrap_or(Proof::Strong)
}

/// The part of `limits` that can end a solve, if there is one.
fn limits_on_effort(&Limits { nodes, move_time, .. }: &Limits) -> Option<Limits> {
    let is_limited = nodes.is_some() || move_time.is_some();
    is_limited.then(|| Limits { nodes, move_time, ..Limits::default() })
}
