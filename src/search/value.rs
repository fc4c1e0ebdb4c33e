//! The one scale on which the search compares estimates and proofs.

use std::ops::Neg;

use crate::board::{Position, Score, ScoreBounds};
use crate::network::Estimate;

/// A win with score `s` has the value `DECISIVE + s`.
const DECISIVE: i16 = Estimate::MAX.hundredths() as i16;

/// An estimate, or a win or a loss beyond every estimate. A draw is the estimate 0.
///
/// Only the end of a game gives a win or a loss, and a search passes it up only once every defence
/// has been tried. So a win as a lower bound, and a loss as an upper bound, are proofs. Scores do
/// not depend on the distance from the root, so values go into the table as they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, derive_more::Neg)]
pub struct Value(i16);

impl Value {
    /// The bits that a packed value takes.
    pub const BITS: u32 = 12;
    /// Above every value that a position can have.
    pub const INFINITE: Value = Value((1 << (Value::BITS - 1)) - 1);

    #[inline(always)]
    pub fn estimated(estimate: Estimate) -> Value {
        Value(estimate.hundredths() as i16)
    }

    #[inline(always)]
    pub fn proven(score: Score) -> Value {
        let score = i16::from(score.value());
        Value(score + score.signum() * DECISIVE)
    }

    /// The score of a win or a loss, and otherwise a draw.
    pub fn score(self) -> Score {
        Score::new((self.0 - self.0.clamp(-DECISIVE, DECISIVE)) as i8)
    }

    /// The nearest estimate.
    pub fn estimate(self) -> Estimate {
        Estimate::new(self.0.into())
    }

    #[inline(always)]
    pub fn is_win(self) -> bool {
        self.0 > DECISIVE
    }

    #[inline(always)]
    pub fn is_loss(self) -> bool {
        (-self).is_win()
    }

    /// Whether this is a win, a loss or infinite.
    #[inline(always)]
    pub fn is_decisive(self) -> bool {
        self.0.abs() > DECISIVE
    }

    /// The estimate nearest to this value plus `hundredths`.
    #[inline(always)]
    pub fn shifted(self, hundredths: i32) -> Value {
        Value::estimated(Estimate::new(i32::from(self.0) + hundredths))
    }

    /// The hundredths by which this value is above `other`.
    #[inline(always)]
    pub fn lead_over(self, other: Value) -> i32 {
        self.estimate().hundredths() - other.estimate().hundredths()
    }

    /// The least value above this one.
    #[inline(always)]
    pub fn next(self) -> Value {
        Value(self.0 + 1)
    }

    /// The greatest value below this one.
    pub fn previous(self) -> Value {
        Value(self.0 - 1)
    }

    /// The nearest value that `bounds` allow.
    #[inline(always)]
    pub fn within(self, bounds: ScoreBounds) -> Value {
        self.max(Value::proven(bounds.lower)).min(Value::proven(bounds.upper))
    }

    /// The least that the mover scores, if this is a lower bound from a search that tried every
    /// move for `plies` plies: a loss is no quicker than the search found, or could have seen.
    pub fn proven_lower(self, position: &Position, plies: usize) -> Score {
        let opponents_next_ply = plies + 2 - plies % 2;
        -(-self).ceiling(position, opponents_next_ply)
    }

    /// The most that the mover scores, if this is an upper bound from such a search.
    pub fn proven_upper(self, position: &Position, plies: usize) -> Score {
        let movers_next_ply = plies + 1 + plies % 2;
        self.ceiling(position, movers_next_ply)
    }

    fn ceiling(self, position: &Position, first_unseen_ply: usize) -> Score {
        let unseen_win = Score::win_with_disc(position.rules(), position.ply() + first_unseen_ply);
        if self.is_loss() { self.score() } else { self.score().max(unseen_win) }
    }

    #[inline(always)]
    pub fn pack(self) -> u32 {
        (self.0 + Value::INFINITE.0) as u32
    }

    #[inline(always)]
    pub fn unpack(bits: u32) -> Value {
        Value(bits as i16 - Value::INFINITE.0)
    }
}

/// The values between which a search must be exact. At or beyond them, a bound is enough.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub alpha: Value,
    pub beta: Value,
}

impl Window {
    /// The window that every value is inside.
    pub const ALL: Window = Window { alpha: Value(-Value::INFINITE.0), beta: Value::INFINITE };

    /// The window that only asks whether the value is above `alpha`.
    #[inline(always)]
    pub fn null(alpha: Value) -> Window {
        Window { alpha, beta: alpha.next() }
    }

    #[inline(always)]
    pub fn is_null(self) -> bool {
        self.beta == self.alpha.next()
    }
}

/// The same window, from the other side's view.
impl Neg for Window {
    type Output = Window;

    #[inline(always)]
    fn neg(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }
}
