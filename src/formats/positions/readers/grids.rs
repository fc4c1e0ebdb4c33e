//! Printed boards, one after another, each perhaps with notes and a score under it.
//!
//! A grid ends at its score, a blank line, `]]` or the columns' numbers, and only then does a live
//! pipe get its answer. Row numbers are ignored unless the cells are digits.

use std::io::BufRead;

use crate::board::Rules;
use crate::formats::positions::entry::{Context, Entry};
use crate::formats::positions::forms::FEWEST_CELLS;
use crate::formats::positions::grid::{self, is_dashes, is_frame, is_labels, is_row};
use crate::formats::positions::heading::is_prose;
use crate::formats::positions::names::{Field, known_in_full};
use crate::formats::positions::scores::is_score;
use crate::formats::positions::source::Source;
use crate::formats::positions::words::{
    is_blank, is_fence, is_separator, pieces, plain, without_comment,
};
use crate::formats::positions::{ReadFault, Result, ScoreColumn, quote};

/// The tallest board, with a line of frame around each row and labels above and below.
const MOST_LINES: usize = 2 * Rules::MAX_SIDE + 3;
/// The board with the most cells, and so the largest scores.
const LARGEST_BOARD: Rules = Rules::known(10, 11);

/// Whether a file that starts with `line` holds grids: it has two rows of one length, of which one
/// cannot be a game.
pub fn start(context: &Context, line: &str, source: &mut Source<impl BufRead>) -> Result<bool> {
    let conventions = &context.conventions;
    let (mut rows, mut is_certain, mut text) = (Vec::<String>::new(), false, line.to_owned());
    for index in 0..MOST_LINES {
        let row = grid::cells(conventions, &text);
        if is_row(conventions, &text) && row.len() < FEWEST_CELLS {
            let scored = text.rsplit_once(is_separator).filter(|(_, last)| is_score(last));
            let is_game = conventions.is_game(scored.map_or(&text, |(moves, _)| moves));
            let has_no_column = row.iter().any(|cell| !matches!(*cell, "1" | "2"));
            is_certain |= !is_game && !is_dashes(&row) && has_no_column;
            let is_as_long = |above: &String| grid::cells(conventions, above).len() == row.len();
            if is_certain && rows.last().is_some_and(is_as_long) {
                return Ok(true);
            }
            rows.push(text.clone());
        } else if !is_frame(&text) && !is_labels(&text) {
            break;
        }
        // A line that may be a game is owed an answer before the next one comes.
        let is_owed = !is_certain && text.contains(char::is_alphanumeric);
        if is_owed && !source.has_arrived(index) {
            break;
        }
        let Some(next) = source.peek(index) else { break };
        text = without_comment(&plain(next)).trim().to_owned();
    }
    match grid::read(conventions, rows.iter().map(String::as_str)) {
        Ok(board) if board.ply() == 0 => Ok(true),
        Ok(board) if board.rules() == conventions.rules => Err(ReadFault::GridOrGames),
        _ => Ok(false),
    }
}

/// Reads the grid that starts on `line`. A bad row stays in it, as the rest could pass for a
/// smaller one.
pub fn read(
    context: &Context,
    line: &str,
    source: &mut Source<impl BufRead>,
    is_spoilt: &mut bool,
) -> Result<Option<Entry>> {
    let conventions = &context.conventions;
    let is_row = |line: &str| is_row(conventions, line);
    let is_gap = |it: &str| is_fence(it) || (pieces(it).next().is_none() && !is_row(it));
    let has_cells = |it: &str| is_row(it) && !is_dashes(&grid::cells(conventions, it));
    let is_remark = |line: &str| is_prose(line) && !is_row(line) && !is_labels(line);
    if *is_spoilt || (is_blank(line) && !is_row(line)) {
        *is_spoilt &= !is_gap(line);
        return Ok(None);
    } else if is_remark(line) {
        return Err(ReadFault::NotARow(quote(line.trim())));
    }
    let (mut rows, mut entry) = (vec![without_comment(line).to_owned()], Entry::default());
    let mut is_closed = false;
    // A grid that shows its end is answered at once, unless its score is still to come.
    while !is_closed || context.scores != ScoreColumn::Ignored || source.has_arrived(0) {
        let Some(line) = source.peek(0).map(|line| plain(line).into_owned()) else { break };
        let text = without_comment(&line);
        match note(text).filter(|_| !is_row(text)) {
            _ if rows.len() + entry.0.len() > MOST_LINES => {
                *is_spoilt = true;
                return Err(ReadFault::TallGrid);
            }
            Some((Field::Score, _, score)) => {
                entry.add(Field::Score, "", score);
                source.skip(1);
                break;
            }
            Some((field, name, value)) => entry.add(field, name, value),
            // The protocol's `d` lists them, and they follow from the board.
            None if line.starts_with("Legal moves:") => {}
            None if is_gap(&line) || is_remark(text) || (is_closed && has_cells(text)) => break,
            None => rows.push(text.to_owned()),
        }
        let is_under_rows = is_labels(text) && rows.iter().any(|it| has_cells(it));
        is_closed |= is_under_rows || text.contains("]]");
        source.skip(1);
    }
    entry.add(Field::Grid, "grid", rows.join("\n"));
    // A lone line of a frame is no grid.
    Ok((rows.len() > 1 || entry.0.len() > 1 || !is_frame(line)).then_some(entry))
}

/// What a line such as `-2`, `Score: -2` or `Rules: 7x6` says. A larger number is more likely a game.
fn note(line: &str) -> Option<(Field, &str, &str)> {
    let line = line.trim_matches(is_separator);
    let named = line.split_once(':').or(line.split_once(is_separator));
    let (name, value) = named.unwrap_or(("score", line));
    let (field, value) = (known_in_full(name)?, value.trim());
    let is_score = field == Field::Score && ScoreColumn::Weak.parse(LARGEST_BOARD, value).is_ok();
    let is_other =
        line.contains(':') && field != Field::Score && (!field.is_board() || name == "FEN");
    (is_score || is_other).then_some((field, name, value))
}
