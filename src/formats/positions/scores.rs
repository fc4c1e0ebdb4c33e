//! Reads what a file says that a position and its columns score.

use super::words::integer;
use super::{ReadFault, Result, quote};
use crate::board::{Rules, Score};

/// The score of a column that cannot be played: in our text, in our JSON, and on Kaggle.
pub const UNPLAYABLE: [&str; 3] = ["-", "null", "-99"];
/// The score that a search was cut short of.
pub const UNKNOWN: &str = "?";

/// What a reader makes of the scores in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ScoreColumn {
    /// A position may have one, and it is dropped.
    Ignored,
    /// Every position has one.
    Required,
    /// Every position has one, or else `win`, `draw` or `loss`, which are read as 1, 0 and -1.
    Weak,
}

impl ScoreColumn {
    pub(super) fn parse(self, rules: Rules, cell: &str) -> Result<Score> {
        let most = Score::win_with_disc(rules, 1);
        let fault = || ReadFault::NotAScore { text: quote(cell), most };
        let score = integer(cell).and_then(|value| i8::try_from(value).ok()).map(Score::new);
        match (verdict(cell), self) {
            (Some(_), ScoreColumn::Required) => Err(fault().advising("--weak checks results")),
            (Some(score), _) => Ok(score),
            (None, _) => score.filter(|score| (-most..=most).contains(score)).ok_or_else(fault),
        }
    }
}

/// The weak score that `cell` names in a word.
pub fn verdict(cell: &str) -> Option<Score> {
    let is_named = |(name, _): &(&str, i8)| cell.eq_ignore_ascii_case(name);
    [("win", 1), ("draw", 0), ("loss", -1)].into_iter().find(is_named).map(|(_, it)| Score::new(it))
}

/// Whether `cell` has the form of a score, on any board.
pub fn is_score(cell: &str) -> bool {
    cell == UNKNOWN || integer(cell).is_some() || verdict(cell).is_some()
}
