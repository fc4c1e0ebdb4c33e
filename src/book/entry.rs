//! What a book says of one position, in one byte.

use std::fmt;

use crate::board::{Rules, Score, ScoreBounds, Verdict};

/// Beyond every score: the end of bounds that are open on that side.
const ENDLESS: Score = Score::new(i8::MAX);

/// Bounds on a score: the score itself, who wins, or that one side does not lose. The other side's
/// view of an entry is its negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Neg)]
pub struct Entry(i8);

impl Entry {
    pub const WIN: Entry = Entry(127);
    pub const LOSS: Entry = Entry(-127);
    pub const NO_LOSS: Entry = Entry(126);
    pub const NO_WIN: Entry = Entry(-126);

    /// The entry that files hold as `code`.
    #[inline]
    pub const fn from_code(code: i8) -> Entry {
        Entry(code)
    }

    #[inline]
    pub const fn code(self) -> i8 {
        self.0
    }

    /// The most that an entry can say of `bounds`.
    pub fn of(bounds: ScoreBounds) -> Option<Entry> {
        let one_sided = match (bounds.lower, bounds.upper) {
            (Score::DRAW, _) => Some(Entry::NO_LOSS),
            (_, Score::DRAW) => Some(Entry::NO_WIN),
            _ => None,
        };
        bounds.exact().map(Entry::from).or(bounds.verdict().map(Entry::from)).or(one_sided)
    }

    /// The bounds, which may be wider than the rules allow.
    #[inline]
    pub fn bounds(self) -> ScoreBounds {
        let at_least = |lower| ScoreBounds { lower: Score::new(lower), upper: ENDLESS };
        match self {
            Entry::WIN => at_least(1),
            Entry::LOSS => -at_least(1),
            Entry::NO_LOSS => at_least(0),
            Entry::NO_WIN => -at_least(0),
            Entry(score) => ScoreBounds::exactly(Score::new(score)),
        }
    }

    #[inline]
    pub fn score(self) -> Option<Score> {
        self.bounds().exact()
    }

    /// The same without the length of a win or a loss.
    #[must_use]
    pub fn weakened(self) -> Entry {
        self.bounds().verdict().map_or(self, Entry::from)
    }

    /// What both say together, unless they contradict each other.
    pub fn and(self, other: Entry) -> Option<Entry> {
        let [own, other] = [self, other].map(Entry::bounds);
        let (lower, upper) = (own.lower.max(other.lower), own.upper.min(other.upper));
        Entry::of(ScoreBounds { lower, upper }).filter(|_| lower <= upper)
    }

    /// Whether `other` is true if this is.
    pub fn implies(self, other: Entry) -> bool {
        self.and(other) == Some(self)
    }

    /// Whether a position with `ply` discs can have this entry.
    pub fn is_possible(self, rules: Rules, ply: usize) -> bool {
        self.score().is_none_or(|it| it.max(-it) <= Score::win_with_disc(rules, ply + 1))
    }
}

impl From<Score> for Entry {
    #[inline]
    fn from(score: Score) -> Entry {
        Entry(score.value())
    }
}

impl From<Verdict> for Entry {
    fn from(verdict: Verdict) -> Entry {
        Entry(verdict as i8 * Entry::WIN.0)
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Entry::WIN => f.write_str("a win"),
            Entry::LOSS => f.write_str("a loss"),
            Entry::NO_LOSS => f.write_str("a draw or a win"),
            Entry::NO_WIN => f.write_str("a draw or a loss"),
            Entry(score) => score.fmt(f),
        }
    }
}
