//! What one null-window search asks.

use super::node::Side;
use crate::board::{Player, Position, Rules, Score};

/// Whether the side to move scores at least `target`.
///
/// Every such question is really whether one side, the *attacker*, can win by a deadline: the side
/// to move if the target is a win, and otherwise its opponent.
#[derive(Clone, Copy, Debug)]
pub struct Question {
    pub target: Score,
    /// The number of the last disc with which the attacker may win.
    deadline: u8,
}

impl Question {
    pub fn new(position: &Position, target: Score) -> Question {
        Question::of_side(position.rules(), position.ply(), Side::Mover, target)
    }

    /// Whether `side`, of a position with `ply` discs, scores at least `target`.
    #[inline(always)]
    pub fn of_side(rules: Rules, ply: usize, side: Side, target: Score) -> Question {
        let asked = Question { target, deadline: 0 }.for_side(side);
        let attacker = if asked.mover_attacks() { Side::Mover } else { Side::Opponent };
        let slowest_win = asked.for_side(attacker).target;
        let deadline = slowest_win.winning_disc(rules, Player::at_ply(ply + attacker as usize));
        Question { deadline: deadline as u8, ..asked }
    }

    /// Whether the deadline is later than disc number `disc`.
    #[inline(always)]
    pub fn is_due_after(self, disc: usize) -> bool {
        usize::from(self.deadline) > disc
    }

    /// Whether the side to move is the attacker.
    #[inline(always)]
    pub fn mover_attacks(self) -> bool {
        self.target > Score::DRAW
    }

    /// The plies from a position with `ply` discs to the deadline, which is not past.
    #[inline(always)]
    pub fn plies_left(self, ply: usize) -> usize {
        usize::from(self.deadline) - ply
    }

    /// The question for `side`. The opponent's has the opposite answer.
    #[inline(always)]
    pub fn for_side(self, side: Side) -> Question {
        let opposite = Score::new(1 - self.target.value());
        let target = std::hint::select_unpredictable(side == Side::Mover, self.target, opposite);
        Question { target, ..self }
    }
}
