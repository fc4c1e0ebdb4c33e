//! Decides what the solver should prove next.

use std::num::NonZeroUsize;

use crate::board::{Column, Position, Score, Verdict};
use crate::engine::limits::Proof;
use crate::search::RootMove;
use crate::solver::Goal;

/// Something to prove about the position after one move, from the opponent's view.
pub struct Question {
    pub column: Column,
    pub child: Position,
    pub goal: Goal,
}

impl Question {
    fn about(root_move: &RootMove, goal: Goal) -> Question {
        Question { column: root_move.column, child: root_move.child, goal }
    }

    /// What `proof` asks about the move itself, unless that is known.
    pub fn open(root_move: &RootMove, proof: Proof) -> Option<Question> {
        (!proof.is_met_by(root_move.bounds)).then(|| Question::about(root_move, goal_of(proof)))
    }

    /// Whether the move scores more than `score`.
    fn beats(root_move: &RootMove, score: Score) -> Question {
        Question::about(root_move, Goal::AtLeast(-score))
    }
}

pub fn goal_of(proof: Proof) -> Goal {
    if proof == Proof::Weak { Goal::Verdict } else { Goal::Exact }
}

/// Whether no move can be better than the first of `moves`.
pub fn is_decided(moves: &[RootMove]) -> bool {
    moves[1..].iter().all(|other| other.bounds.upper <= moves[0].bounds.lower)
}

/// What is most worth proving about `moves`, which come best first; `None` once the first `lines`
/// of them are proven to be the best, in that order, and their scores are as `proof` asks.
pub fn next_question(moves: &[RootMove], lines: NonZeroUsize, proof: Proof) -> Option<Question> {
    (0..moves.len().min(lines.get())).find_map(|rank| {
        let (leader, rivals) = (&moves[rank], &moves[rank + 1..]);
        let distance = || distance_question(leader, rivals).filter(|_| proof == Proof::Strong);
        verdict_question(leader, rivals).or_else(distance)
    })
}

/// What can be worked on side by side towards the same end: the first `lines` of `moves`
/// themselves, and then their rivals.
pub fn open_questions(moves: &[RootMove], lines: NonZeroUsize, proof: Proof) -> Vec<Question> {
    let own: Vec<_> =
        moves.iter().take(lines.get()).filter_map(|it| Question::open(it, proof)).collect();
    if own.is_empty() { Vec::from_iter(next_question(moves, lines, proof)) } else { own }
}

/// The next step towards a move that reaches `score`, which is known to be the position's; `None`
/// once there is one, as far as `proof` asks.
pub fn question_towards(moves: &[RootMove], score: Score, proof: Proof) -> Option<Question> {
    let assured = moves[0].bounds.lower;
    let keeps_result = (score >= Score::DRAW).then_some(score.min(Score::new(1)));
    let keeps_score = (proof == Proof::Strong).then_some(score);
    let target = keeps_result.into_iter().chain(keeps_score).find(|&target| target > assured)?;
    let to_beat = Score::new(target.value() - 1);
    rival_question(moves, to_beat)
}

/// Winning matters more than winning quickly, and is much cheaper to prove, so it comes first.
fn verdict_question(leader: &RootMove, rivals: &[RootMove]) -> Option<Question> {
    let to_beat = match leader.bounds.verdict() {
        None => return Some(Question::about(leader, Goal::Verdict)),
        Some(Verdict::Win) => return None,
        Some(Verdict::Draw) => Score::DRAW,
        Some(Verdict::Loss) => Score::new(-1),
    };
    rival_question(rivals, to_beat)
}

fn distance_question(leader: &RootMove, rivals: &[RootMove]) -> Option<Question> {
    match leader.bounds.exact() {
        None => Some(Question::about(leader, Goal::Exact)),
        Some(score) => rival_question(rivals, score),
    }
}

/// A rival that is proven to beat the leader would have become the leader, so this one is open.
pub fn rival_question(rivals: &[RootMove], to_beat: Score) -> Option<Question> {
    let rival = rivals.iter().find(|rival| rival.bounds.upper > to_beat)?;
    Some(Question::beats(rival, to_beat))
}
