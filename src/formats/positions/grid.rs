//! Boards as they are printed: rows, and the frame and the labels around them.

use super::board::{Cells, Reading};
use super::marks::unpack;
use super::words::{is_blank, is_digits, is_separator, pieces};
use super::{Conventions, Layout, ReadFault, quote};
use crate::board::Rules;

const BARS: [char; 3] = ['|', '│', '║'];

/// Reads the `lines` of one grid. Each that is not blank, a frame or labels must be a row.
pub fn read<'a>(conventions: &Conventions, lines: impl Iterator<Item = &'a str>) -> Reading {
    let mut rows = Vec::new();
    for line in lines {
        let row = cells(conventions, line);
        let is_known = row.len() >= Rules::MIN_SIDE && row.iter().all(|it| conventions.is_mark(it));
        if is_known || !(row.is_empty() || is_blank(line) || is_frame(line) || is_labels(line)) {
            rows.push(row);
        }
    }
    // Dashes are a frame, unless they are above the discs of a grid with no other empty cells.
    let is_other_blank = |&cell: &&str| conventions.mark(cell) == Some(0) && !is_dashes(&[cell]);
    let has_other_blanks = rows.iter().flatten().any(is_other_blank);
    let width = rows.iter().find(|row| !is_dashes(row)).or(rows.last()).map_or(1, Vec::len);
    let mut is_above = true;
    rows.retain(|row| {
        is_above &= is_dashes(row) || conventions.layout.is_some_and(|it| it != Layout::TopFirst);
        !is_dashes(row) || (is_above && !has_other_blanks && row.len() == width)
    });
    for (row, cells) in (1..).zip(&rows) {
        if let Some(cell) = cells.iter().find(|it| !conventions.is_mark(it)) {
            return Err(ReadFault::InRow(row, Box::new(ReadFault::NotACell(quote(cell)))));
        }
    }
    let cells = Cells::new(conventions, &rows.concat(), Some(width))?;
    match (1..).zip(&rows).find(|(_, row)| row.len() != width) {
        Some((row, cells)) => Err(ReadFault::RaggedGrid { row, cells: cells.len(), width }),
        None if rows.len() > Rules::MAX_SIDE => Err(ReadFault::TallGrid),
        None => cells.position(conventions),
    }
}

/// Whether `line` has the shape of a row: known marks, or one sign that is repeated.
pub fn is_row(conventions: &Conventions, line: &str) -> bool {
    let row = cells(conventions, line);
    let is_one_sign = || row.iter().all(|it| *it == row[0] && !is_digits(it)) && !is_frame(line);
    row.len() >= Rules::MIN_SIDE && (row.iter().all(|it| conventions.is_mark(it)) || is_one_sign())
}

/// What would be the cells of `line`, if it were a row.
pub fn cells<'a>(conventions: &Conventions, line: &'a str) -> Vec<&'a str> {
    // NumPy puts `array(` and `, dtype=int8)` around a board.
    let line = line.split_once("([").map_or(line, |(_, row)| row);
    let line = line.split_once("]]").filter(|_| line.ends_with(')')).map_or(line, |it| it.0).trim();
    // Only a row that has no digits of its own can have a number.
    let rest = line.trim_start_matches(|first: char| first.is_ascii_digit());
    let has_label = rest.starts_with([' ', '|']) && !rest.contains(|it: char| it.is_ascii_digit());
    let text = if has_label { rest.trim_start() } else { line };
    // Between bars or brackets, a space is an empty cell.
    let cell = |cell: &'a str| if cell.trim().is_empty() { "." } else { cell.trim() };
    let barred = text.strip_prefix(BARS).and_then(|it| it.strip_suffix(BARS));
    let words: Vec<&str> = match barred.filter(|it| it.contains(BARS) && !text.contains("||")) {
        Some(cells) => cells.split(BARS).map(cell).collect(),
        None if text.contains("[ ]") => {
            text.split(['[', ']']).skip(1).step_by(2).map(cell).collect()
        }
        None => pieces(text).collect(),
    };
    if let [packed] = words[..] { unpack(conventions.marks.as_ref(), packed) } else { words }
}

/// Whether `row` may be a line of the frame as well as an empty row.
pub fn is_dashes(row: &[&str]) -> bool {
    row.iter().all(|cell| matches!(*cell, "-" | "_"))
}

/// Whether `line` is a line of a frame, or a lone bracket.
pub fn is_frame(line: &str) -> bool {
    let is_sign = |it| is_separator(it) || "+-=_~[]()".contains(it) || ('─'..='╿').contains(&it);
    line.chars().all(is_sign) && !line.chars().all(is_separator)
}

/// Whether `line` counts the columns from 0, from 1 or from `a`.
pub fn is_labels(line: &str) -> bool {
    let is_gap = |it: char| !it.is_alphanumeric() && !matches!(it, '.' | '-' | '/');
    let names = line.replace(is_gap, "").to_lowercase();
    let sequences = ["01234567891011", "123456789101112", "abcdefghijkl"];
    names.len() >= Rules::MIN_SIDE && sequences.iter().any(|all| all.starts_with(&names))
}
