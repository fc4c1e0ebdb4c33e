//! The rows under a header, as in CSV.
//!
//! A row must reach every column that is read. One that does not fit its header is bad, unless the
//! position is the first column and the row reads as a line with no header. Under a name that is
//! known only in part, digits may be a row's number, so a row is bad if another cell holds a longer
//! game of four moves or more.

use std::io::BufRead;

use super::header::Header;
use super::{Format, cells, line};
use crate::formats::positions::csv::Row;
use crate::formats::positions::entry::{Context, Entry};
use crate::formats::positions::names::Field;
use crate::formats::positions::scores::is_score;
use crate::formats::positions::source::Source;
use crate::formats::positions::words::{is_blank, is_digits, is_fen, is_separator};
use crate::formats::positions::words::{plain, unquoted, without_comment};
use crate::formats::positions::{ReadFault, Result, ScoreColumn};

/// Reads the row that starts on the line `raw`, unless that is blank or a comment.
pub fn read(
    context: &Context,
    format: Format,
    header: &Header,
    raw: &str,
    source: &mut Source<impl BufRead>,
) -> Result<Option<Entry>> {
    let (line, columns) = (plain(raw), header.names.len());
    if is_blank(&line) && !starts_with_data(context, header, &line) {
        return Ok(None);
    }
    let text = uncommented(&line);
    // Typographic quotes in a cell are not those of CSV, so the row is split as it came.
    let whole = if header.delimiter == ' ' { text } else { raw };
    let row = Row::read(whole, header.delimiter, source)?;
    let mut cells = row.cells();
    let read = header.fields.iter().map(|it| &it.0).chain(&header.cells);
    let last_read = read.max().copied().unwrap_or_default();
    // In any cell before the last that is read, `#` is data.
    if let Some(index) = (last_read..cells.len()).find(|&index| cells[index].contains('#')) {
        cells.truncate(index + 1);
        cells[index] = uncommented(cells[index]);
    }
    let filled = cells.iter().rposition(|it| !it.is_empty() && !it.starts_with('#'));
    cells.truncate(columns.max(filled.map_or(0, |index| index + 1)));

    if matches!(cells[..], ["Total" | "total" | "TOTAL", ..]) || cells.iter().all(|&it| it == "-") {
        return Err(ReadFault::TotalsOrUnits);
    }
    let is_in_place = |it: &(usize, Field)| !it.1.is_score() || is_score(cells[it.0]);
    if columns == 1 && context.scores == ScoreColumn::Ignored {
        cells = vec![unquoted(text.trim_matches(is_separator))];
    } else if !(last_read.max(1) + 1..=columns).contains(&cells.len())
        || (header.delimiter == ' ' && !header.fields.iter().all(is_in_place))
    {
        // Without the header, cells before the position would pass for its first moves.
        let is_as_line = |it: &(usize, Field)| *it == (0, Field::Position) || it.1.is_score();
        let is_line = header.cells.is_empty() && header.fields.iter().all(is_as_line);
        let fault = ReadFault::UnlikeHeader { columns };
        return if is_line { line::read(context, text).map(Some) } else { Err(fault) };
    }

    let (mut entry, conventions) = (Entry::default(), &context.conventions);
    let marks = header.cells.iter().map(|&index| cells[index]).collect::<Vec<_>>().join(" ");
    let marks = marks.replace(',', ".");
    let shown = if format == Format::Lines { cells::of_marks(conventions, &marks) } else { format };
    let board = if header.squares.is_some() { Field::Squares } else { Field::Cells };
    let is_tromp = board == Field::Squares || shown == Format::Tromp;
    let label = if is_tromp { Field::FirstPlayersResult } else { Field::Label };
    let (names, is_game) = (&header.names, |cell: &str| conventions.is_game(cell));
    for &(index, field) in &header.fields {
        // A column such as `game` may number the rows, as a longer game beside it shows.
        let is_doubtful = field == Field::Position && !header.is_certain && is_digits(cells[index]);
        let is_rival = |it: &&str| it.len() > cells[index].len().max(3) && is_game(it);
        if is_doubtful && let Some(other) = cells.iter().position(is_rival) {
            return Err(ReadFault::two_names(&names[index], &names[other], "position"));
        }
        let field = if field == Field::Label { label } else { field };
        entry.add(field, &names[index], plain(cells[index]));
    }
    entry.add(board, "cells", plain(&marks));
    entry.add(Field::Size, "size", header.squares.as_deref().unwrap_or_default());
    Ok(Some(entry))
}

/// `text` up to its comment. If that is all of it, it is more likely damaged.
fn uncommented(text: &str) -> &str {
    Some(without_comment(text).trim_end()).filter(|kept| !kept.is_empty()).unwrap_or(text)
}

/// Whether the `#` that may start `line` belongs to a cell, such as `#1` or `########`. It starts
/// a comment if a space or a position follows.
fn starts_with_data(context: &Context, header: &Header, line: &str) -> bool {
    let Some(rest) = line.trim_start_matches(is_separator).strip_prefix('#') else { return false };
    let (first, others) = rest.split_once(header.delimiter).unwrap_or((rest, ""));
    let is_alone = header.names.len() > 1 && others.chars().all(is_separator);
    let is_position = header.fields.contains(&(0, Field::Position))
        && (is_fen(first) || context.conventions.is_game(first));
    !is_alone && !is_position && !rest.trim_start_matches('#').starts_with(' ')
}
