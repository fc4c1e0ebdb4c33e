//! What is wanted of the root moves, and what is left to prove of it.

use std::num::NonZeroUsize;

use arrayvec::ArrayVec;

use crate::board::{Column, Position, Rules, Score, ScoreBounds, Verdict};
use crate::engine::limits::{Budget, Limits, Proof};
use crate::search::{RootMove, RootMoves};
use crate::solver::Goal;

/// What the findings are for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// A move, and this many of the best lines.
    Play { lines: NonZeroUsize },
    /// The worth of every move.
    Analysis,
    /// The same, but only the best move and the one that was `played` need their worth. The score
    /// of that one is `known` to be within these bounds.
    Review { played: Column, known: ScoreBounds },
}

/// The purpose and the limits, resolved.
#[derive(Clone, Copy)]
pub struct Request {
    pub purpose: Purpose,
    /// What to prove of each line. A player needs only the move.
    goal: Option<Goal>,
    /// The number of leading moves to prove that of.
    pub lines: usize,
    /// The depth at which the search must stop. The solver knows no horizon, so it then has no part.
    pub horizon: Option<usize>,
    /// Whether estimates are wanted only if the proof does not finish.
    pub is_solve: bool,
    /// Whether the work may end before the proof, so that who wins must come before how soon.
    may_be_cut_short: bool,
    pub wants_variations: bool,
}

/// Something to prove: of the position after `column`, from the opponent's view, or else of the
/// position as a whole.
#[derive(Clone, Copy)]
pub struct Obligation {
    pub column: Option<Column>,
    pub goal: Goal,
}

/// Obligations that can be worked on side by side, those of the best moves first.
pub type Obligations = ArrayVec<Obligation, { Rules::MAX_SIDE }>;

/// The score of the slowest win that takes the side to move at most `moves` moves.
pub fn score_of_mate(position: &Position, moves: usize) -> Score {
    let disc = (position.ply() + 2 * moves.min(position.empty_cells())).saturating_sub(1);
    Score::win_with_disc(position.rules(), disc).max(Score::new(1))
}

impl Request {
    pub fn new(position: &Position, purpose: Purpose, limits: &Limits) -> Request {
        let lines = match purpose {
            Purpose::Play { lines } => lines.get(),
            Purpose::Analysis => Rules::MAX_SIDE,
            Purpose::Review { .. } => 1,
        };
        let wants_scores = limits.infinite || purpose != Purpose::Play { lines: NonZeroUsize::MIN };
        let mate = limits.mate.map(|moves| Goal::AtLeast(score_of_mate(position, moves)));
        let is_solve = limits.wants_proof();
        Request {
            purpose,
            goal: limits.solve.map(Proof::goal).or(mate).or(wants_scores.then_some(Goal::Exact)),
            lines,
            horizon: (limits.depth.filter(|&depth| !is_solve || depth < position.empty_cells()))
                .map(|depth| depth.max(1)),
            is_solve,
            may_be_cut_short: !is_solve || limits.nodes.is_some() || limits.move_time.is_some(),
            wants_variations: !limits.scores_only,
        }
    }

    pub fn is_play(&self) -> bool {
        matches!(self.purpose, Purpose::Play { .. })
    }

    /// Whether a move is to be chosen in the time that there is, whatever else is wanted.
    pub fn chooses_move(&self) -> bool {
        self.is_play() && !self.is_solve
    }

    /// Whether only a move is wanted, so that a trap or chance may choose it.
    pub fn is_for_a_game(&self) -> bool {
        self.goal.is_none()
    }

    /// Whether several moves need their own worth.
    pub fn is_for_several_moves(&self) -> bool {
        self.purpose != Purpose::Play { lines: NonZeroUsize::MIN }
    }

    /// Whether this is a solve, or a search for a mate that has found one.
    pub fn is_solved(&self, moves: &RootMoves) -> bool {
        match self.goal {
            Some(Goal::AtLeast(mate)) => moves.bounds().lower >= mate,
            _ => self.is_solve,
        }
    }

    /// What to prove now. While a move is held back, there is time for its score.
    pub fn goal(&self, budget: &Budget<'_>) -> Option<Goal> {
        self.goal.or_else(|| budget.is_held().then_some(Goal::Exact))
    }

    /// The number of leading moves that are reported.
    pub fn shown(&self) -> usize {
        if self.is_play() { self.lines } else { Rules::MAX_SIDE }
    }

    /// The move under review and its rank, if there is one.
    pub fn played<'m>(&self, moves: &'m RootMoves) -> Option<(usize, &'m RootMove)> {
        let Purpose::Review { played, .. } = self.purpose else { return None };
        moves.iter().enumerate().find(|(_, it)| it.column == played)
    }

    /// The number of leading moves that need an estimate, and not just a bound on it.
    pub fn lines_to_value(&self, moves: &RootMoves) -> usize {
        match self.played(moves) {
            _ if self.horizon.is_some() => self.shown(),
            Some((rank, it)) if it.bounds.verdict().is_none() => rank + 1,
            _ => self.lines,
        }
    }

    /// What is most worth proving. It is nothing once the leading moves are proven to be the best,
    /// and their scores are as `goal` asks. One line may be proven `as_a_whole`.
    pub fn obligations(
        &self,
        moves: &RootMoves,
        goal: Option<Goal>,
        as_a_whole: bool,
    ) -> Obligations {
        let is_chosen = || moves.is_decided() || (moves.is_defending() && self.horizon.is_none());
        let goal = match goal {
            None if is_chosen() => return Obligations::new(),
            goal => goal.unwrap_or(Goal::Exact),
        };
        let own = |it: &RootMove| (!goal.is_met_by(it.bounds)).then(|| about(it, goal));
        let lines = self.lines.min(moves.len());
        let mut list = Obligations::new();
        match goal {
            Goal::AtLeast(_) if goal.is_met_by(moves.bounds()) => {}
            Goal::AtLeast(target) if !as_a_whole => {
                list.extend(rival(moves, Score::new(target.value() - 1)));
            }
            Goal::Exact | Goal::Verdict if self.lines > 1 || !as_a_whole => {
                let shown = || moves[..lines].iter().filter(|_| lines > 1);
                if self.may_be_cut_short {
                    let open = shown().filter(|it| it.bounds.verdict().is_none());
                    list.extend(open.map(|it| about(it, Goal::Verdict)));
                }
                if list.is_empty() {
                    list.extend(shown().filter_map(own));
                }
                if list.is_empty() {
                    list.extend(against_rivals(&moves[lines - 1], &moves[lines..], goal));
                }
            }
            _ if goal.is_met_by(moves.bounds()) => {}
            _ => list.push(Obligation { column: None, goal }),
        }
        list.extend(self.played(moves).and_then(|(_, it)| own(it)));
        list
    }
}

fn about(root_move: &RootMove, goal: Goal) -> Obligation {
    Obligation { column: Some(root_move.column), goal }
}

/// The next step in showing that none of `rivals` beats `leader`. Winning matters more than winning
/// quickly, and is much cheaper to prove, so it comes first.
fn against_rivals(leader: &RootMove, rivals: &[RootMove], goal: Goal) -> Option<Obligation> {
    let for_the_result = match leader.bounds.verdict() {
        None => Some(about(leader, Goal::Verdict)),
        Some(Verdict::Win) => None,
        Some(Verdict::Draw) => rival(rivals, Score::DRAW),
        Some(Verdict::Loss) => rival(rivals, Score::new(-1)),
    };
    let for_the_score = || match leader.bounds.exact() {
        None => Some(about(leader, Goal::Exact)),
        Some(score) => rival(rivals, score),
    };
    for_the_result.or_else(|| for_the_score().filter(|_| goal == Goal::Exact))
}

/// Whether the first of `rivals` that may score more than `to_beat` does. One that is proven to would
/// have become the leader, so this is open.
fn rival(rivals: &[RootMove], to_beat: Score) -> Option<Obligation> {
    let rival = rivals.iter().find(|rival| rival.bounds.upper > to_beat)?;
    Some(about(rival, Goal::AtLeast(-to_beat)))
}
