//! A board as one line of cells, as on Kaggle or in John Tromp's data set, and perhaps a score.

use super::Format;
use crate::formats::Conventions;
use crate::formats::positions::entry::{Context, Entry};
use crate::formats::positions::forms::as_cells;
use crate::formats::positions::names::Field;
use crate::formats::positions::scores::verdict;
use crate::formats::positions::words::{is_fen, is_separator, pieces, unquoted};

/// The format of a file that starts with `line`, if that is cells. The last word may be a score.
pub fn format(conventions: &Conventions, line: &str) -> Option<Format> {
    let (head, _) = line.trim_matches(is_separator).rsplit_once(is_separator)?;
    let is_list = head.contains(is_separator) && !line.contains(['[', '(']) && !is_fen(line);
    let is_board = [line, head].iter().any(|it| as_cells(conventions, it).is_some());
    (is_list && is_board && !conventions.is_game(head)).then(|| of_marks(conventions, head))
}

/// Only John Tromp's data set has `b` for an empty cell.
pub fn of_marks(conventions: &Conventions, cells: &str) -> Format {
    let has_b = conventions.mark("b") == Some(0) && cells.contains(['b', 'B']);
    if has_b { Format::Tromp } else { Format::Cells }
}

pub fn read(Context { conventions, .. }: &Context, format: Format, line: &str) -> Entry {
    let line = line.trim_matches(is_separator);
    let has_one_more = [2, conventions.rules.cells() + 1].contains(&pieces(line).count());
    let has_label = |(_, last): &(&str, &str)| has_one_more || verdict(unquoted(last)).is_some();
    let (cells, label) = line.rsplit_once(is_separator).filter(has_label).unwrap_or((line, ""));
    let score = if format == Format::Tromp { Field::FirstPlayersResult } else { Field::Score };
    Entry::unnamed([(Field::Cells, cells), (score, unquoted(label))])
}
