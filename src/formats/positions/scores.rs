//! Reads what a file says that a position and its columns score.

use super::entry::Entry;
use super::names::Field;
use super::words::{integer, pieces};
use super::{ReadFault, Result, quote};
use crate::board::{Player, Position, Rules, Score, ScoreBounds};

/// The score of a column that cannot be played: in our text, in our JSON, and on Kaggle.
const UNPLAYABLE: [&str; 3] = ["-", "null", "-99"];
/// The score that a search was cut short of.
const UNKNOWN: &str = "?";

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

/// The score of `position` that `entry` states, and those of its columns.
pub fn read(
    entry: &Entry,
    wanted: ScoreColumn,
    position: &Position,
) -> Result<(Option<Score>, Vec<Option<Score>>)> {
    let rules = position.rules();
    if wanted == ScoreColumn::Ignored {
        // What only its place shows to be a score may be more moves, unless it is a possible one.
        let unnamed = entry.0.iter().filter(|(field, name, _)| field.is_score() && name.is_empty());
        for cell in unnamed.flat_map(|(.., text)| pieces(text)) {
            (cell != UNKNOWN && cell != "-").then(|| wanted.parse(rules, cell)).transpose()?;
        }
        return Ok((None, Vec::new()));
    }
    let parse = |cell| (!UNPLAYABLE.contains(&cell)).then(|| wanted.parse(rules, cell)).transpose();
    let cells = entry.values(Field::ColumnScores).flat_map(|(_, text)| pieces(text));
    let columns: Vec<_> = cells.map(parse).collect::<Result<_, _>>()?;
    // A table may call its column of single scores `scores`.
    if columns.len() > 1 && columns.len() != rules.width() {
        return Err(ReadFault::ColumnScores { scores: columns.len(), width: rules.width() });
    }
    let of_finished_game = || ScoreBounds::before_search(position).exact();
    let fields = [Field::Score, Field::Label, Field::FirstPlayersResult];
    let field = fields.into_iter().find(|&field| entry.values(field).next().is_some());
    let score = match field.iter().flat_map(|&it| entry.values(it)).collect::<Vec<_>>()[..] {
        [] if columns.is_empty() => None,
        [] => columns.iter().copied().max().flatten().or_else(of_finished_game),
        [(_, label)] if field == Some(Field::FirstPlayersResult) => {
            verdict(label).ok_or_else(|| ReadFault::NotAVerdict(quote(label)))?;
            let result = wanted.parse(rules, label)?;
            Some(if position.side_to_move() == Player::First { result } else { -result })
        }
        [(_, cell)] => Some(wanted.parse(rules, cell)?),
        [one, two, ..] => return Err(ReadFault::two_names(one.0, two.0, "score")),
    };
    let columns = if columns.len() > 1 { columns } else { Vec::new() };
    Ok((Some(score.ok_or(ReadFault::NoScore)?), columns))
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
