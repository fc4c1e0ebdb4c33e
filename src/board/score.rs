//! Exact results under perfect play.

use std::ops::Neg;

use derive_more::Display;
use serde::Serialize;

use super::{Outcome, Player, Position, Rules};

/// The exact value of a position for the side to move, on Pascal Pons's scale.
///
/// A draw is 0. A win whose last disc is disc number `m` of the game scores
/// `1 + (cells - m) / 2`, so a quicker win scores more. A loss is the negative of the winner's
/// score. Seen from one side, the score stays the same along a perfect game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, Serialize)]
pub struct Score(i8);

impl Score {
    /// Neither side can force a win.
    pub const DRAW: Score = Score(0);

    /// The score with this number on the scale.
    #[inline]
    pub const fn new(value: i8) -> Score {
        Score(value)
    }

    /// The score's number on the scale.
    #[inline]
    pub const fn value(self) -> i8 {
        self.0
    }

    /// Whether this is a win, a draw or a loss.
    pub const fn verdict(self) -> Verdict {
        match self.0 {
            ..0 => Verdict::Loss,
            0 => Verdict::Draw,
            1.. => Verdict::Win,
        }
    }

    /// The score of winning with disc number `disc` of the game; a draw if the game has no such disc.
    #[inline]
    pub(crate) const fn win_with_disc(rules: Rules, disc: usize) -> Score {
        Score(((rules.cells() + 2).saturating_sub(disc) / 2) as i8)
    }

    /// The number of discs that a perfect game adds to `position`, if this is its score.
    pub fn plies_to_end(self, position: &Position) -> usize {
        if self == Score::DRAW {
            return position.empty_cells();
        }
        let winner = Player::at_ply(position.ply() + usize::from(self < Score::DRAW));
        self.winning_disc(position.rules(), winner).saturating_sub(position.ply())
    }

    /// The number of the disc with which `winner` ends a game of this score, which is no draw.
    #[inline(always)]
    pub(crate) fn winning_disc(self, rules: Rules, winner: Player) -> usize {
        // Two discs in a row give each score, and one of them is the winner's.
        let later = (rules.cells() + 2).saturating_sub(2 * usize::from(self.0.unsigned_abs()));
        later.saturating_sub((later + winner.index() + 1) % 2)
    }
}

impl Neg for Score {
    type Output = Score;

    #[inline]
    fn neg(self) -> Score {
        Score(self.0.saturating_neg())
    }
}

/// The result of perfect play for the side to move, without its length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The opponent can force a win.
    Loss = -1,
    /// Neither side can force a win.
    Draw = 0,
    /// The side to move can force a win.
    Win = 1,
}

/// What has been proven about a score: it is at least `lower` and at most `upper`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct ScoreBounds {
    /// The side to move can force this score or better.
    pub lower: Score,
    /// The opponent can hold the side to move to this score or worse.
    pub upper: Score,
}

impl ScoreBounds {
    /// Bounds that leave only `score`.
    #[inline]
    pub(crate) const fn exactly(score: Score) -> ScoreBounds {
        ScoreBounds { lower: score, upper: score }
    }

    /// What follows from the rules alone: nobody wins before their next disc.
    pub(crate) fn before_search(position: &Position) -> ScoreBounds {
        let win_in = |plies| Score::win_with_disc(position.rules(), position.ply() + plies);
        match position.outcome() {
            Some(Outcome::Win(_)) => ScoreBounds::exactly(-win_in(0)),
            Some(Outcome::Draw) => ScoreBounds::exactly(Score::DRAW),
            None => ScoreBounds { lower: -win_in(2), upper: win_in(1) },
        }
    }

    /// The score, if the bounds have met.
    #[inline]
    pub fn exact(self) -> Option<Score> {
        (self.lower == self.upper).then_some(self.lower)
    }

    /// Win, draw or loss, if the bounds settle that much.
    pub fn verdict(self) -> Option<Verdict> {
        let verdict = self.lower.verdict();
        (verdict == self.upper.verdict()).then_some(verdict)
    }

    /// What is known of the better of two moves.
    #[inline]
    #[must_use]
    pub(crate) fn best(self, other: ScoreBounds) -> ScoreBounds {
        ScoreBounds { lower: self.lower.max(other.lower), upper: self.upper.max(other.upper) }
    }

    /// All that two proofs about one position say together. Only a wrong book can make them
    /// disagree, and then `other` stands.
    #[inline]
    #[must_use]
    pub(crate) fn intersect(self, other: ScoreBounds) -> ScoreBounds {
        let within = |score: Score| score.max(other.lower).min(other.upper);
        ScoreBounds { lower: within(self.lower), upper: within(self.upper) }
    }
}

/// The same knowledge, from the other side's view.
impl Neg for ScoreBounds {
    type Output = ScoreBounds;

    #[inline]
    fn neg(self) -> ScoreBounds {
        ScoreBounds { lower: -self.upper, upper: -self.lower }
    }
}
