//! A position and perhaps its scores on one line, with no header to say which is where.
//!
//! Under a format line, two fields are a position and its score. `solve` prints no format line, so
//! its answer for a game of one move, such as `1 2`, can read two ways.

use crate::board::{Position, Rules, is_numbered};
use crate::formats::positions::csv::{self, Row};
use crate::formats::positions::entry::{Context, Entry};
use crate::formats::positions::names::Field;
use crate::formats::positions::scores::is_score;
use crate::formats::positions::words::{is_counter, is_digits, is_fen, is_separator};
use crate::formats::positions::words::{pieces, split_at_moves, unquoted};
use crate::formats::positions::{ReadFault, Result, ScoreColumn, quote};

/// Reads a line that is not blank, and has no comment.
pub fn read(context: &Context, line: &str) -> Result<Entry> {
    let text = line.trim_matches(is_separator);
    if let Some(entry) = analysis(context, text) {
        return Ok(entry);
    }
    let delimiter = csv::delimiter(text);
    let needs_csv = delimiter != ' ' || text.contains('"');
    let row = needs_csv.then(|| Row::split(text, delimiter).ok_or(ReadFault::OpenQuote));
    let row = row.transpose()?;
    let cells = row.as_ref().map_or_else(|| vec![text], Row::cells);
    // A comma may also stand between moves, but not after a phrase or a quote.
    let is_firm = |position: &str| match delimiter {
        ' ' | ',' if text.starts_with('"') => position.contains(is_separator),
        ' ' | ',' => position.contains(' ') && split_at_moves(position).1.is_empty(),
        _ => true,
    };
    let could_be_score = |cell| ScoreColumn::Weak.parse(context.conventions.rules, cell).is_ok();
    let (position, score) = match cells[..] {
        [only] if !line.trim_start_matches(' ').starts_with(text) && could_be_score(only) => {
            return Err(ReadFault::NoPosition);
        }
        [_] if !needs_csv => split_score(context, text)?,
        [only] => (only, ""),
        [position, score] if is_score(score) && is_firm(position) => (position, score),
        // Only spaces set a FEN's counters apart, so this number is in a column of its own.
        [fen, next, _, ..] if is_fen(fen) && is_digits(next) && !fen.contains(" moves") => {
            return Err(ReadFault::UnnamedColumns);
        }
        _ => {
            let (position, score) = split_score(context, text)?;
            let position = position.replace(['\t', ';', '|', ',', '"'], " ");
            return Ok(Entry::unnamed([(Field::Position, &position), (Field::Score, score)]));
        }
    };
    Ok(Entry::unnamed([(Field::Position, position), (Field::Score, score)]))
}

/// Reads `text` if it is a position and a score for each column, as from `solve --analyze`.
fn analysis(context: &Context, text: &str) -> Option<Entry> {
    let is_long = pieces(text).nth(Rules::MIN_SIDE).is_some();
    if !is_long || text.contains(['[', '(']) || is_numbered(text) {
        return None;
    }
    let words: Vec<&str> = pieces(text).collect();
    let (first, rules) = (words[0], context.conventions.rules);
    let fen = Position::from_fen(first, rules).ok();
    let (position, scores) = words.split_at(1 + usize::from(matches!(words[1], "r" | "y")));
    // After one move in digits, numbers may be more moves, even if they are off the board.
    let is_no_move = |word: &&str| match context.scores {
        ScoreColumn::Ignored => word.starts_with(['-', '?']),
        _ => !is_column(context, word),
    };
    let (&last, earlier) = scores.split_last()?;
    let is_analysis = scores.len() == fen.map_or(rules, |it| it.rules()).width()
        && scores.iter().all(|&it| is_score(it) || it == "-")
        && (!is_column(context, first) || last == "-" || earlier.iter().any(is_no_move));
    let (position, scores) = is_analysis.then(|| (position.join(" "), scores.join(" ")))?;
    Some(Entry::unnamed([(Field::Position, &position), (Field::ColumnScores, &scores)]))
}

/// The position in `text` and its score, which is the last word or else empty.
fn split_score<'a>(context: &Context, text: &'a str) -> Result<(&'a str, &'a str)> {
    let split = text.rsplit_once(is_separator).filter(|(_, last)| is_score(unquoted(last)));
    let (head, last) = split.map_or((text, ""), |(head, last)| (head, unquoted(last)));
    let head = head.trim_end_matches(is_separator);
    let is_optional = context.scores == ScoreColumn::Ignored;
    let has_keyword = !split_at_moves(text).1.is_empty();
    let words: Vec<_> = pieces(if has_keyword { split_at_moves(head).1 } else { head }).collect();
    let is_part_of_position = match words[..] {
        [] => true,
        // The last number may be a cell of the bottom row, or a FEN's move counter.
        _ if is_fen(head) && !has_keyword => {
            let length = |row: Option<&str>| row.map(|row| pieces(row).count());
            length(text.split('/').next()) == length(text.rsplit('/').next())
                || matches!(words[..], [.., "-", "-", _])
                || (is_optional && is_counter(head, last) && matches!(words.len(), 2 | 3))
        }
        // A record in digits may have room for another move in its last turn.
        _ if is_numbered(head) => {
            let mut last_words = head.split(is_separator).rev().take(2);
            let has_room = last_words.any(|word| word.ends_with(['.', ')']));
            has_room && is_optional && is_digits(last) && !head.contains(char::is_alphabetic)
        }
        _ if text.contains(['[', '(']) => false,
        // What follows packed moves is meant as their score.
        [moves, score] if last.is_empty() && is_several(moves) && !has_keyword => {
            return Ok((moves, score));
        }
        [first, ..] => {
            // In `1,4453,-2` and `2,d,-2`, the first number is not a move.
            let is_other = |it: &&str| !is_digits(it) || is_several(it);
            if words.len() > 1 && is_digits(first) && words.iter().any(is_other) {
                return Err(ReadFault::UnnamedColumns);
            }
            // fourfold packs its moves, and nobody sets only the last move apart in another way.
            let is_apart = (context.has_format_line && words.len() == 1)
                || (head.contains(',') && !text[head.len()..].contains(','));
            if is_optional && !is_apart && is_column(context, first) && is_column(context, last) {
                let moves = quote(&(words.concat() + last));
                return Err(ReadFault::Ambiguous { moves, last: quote(last) });
            }
            false
        }
    };
    Ok(if is_part_of_position { (text, "") } else { (unquoted(head), last) })
}

/// Whether `word` is longer than any number or square of one move.
fn is_several(word: &str) -> bool {
    word.len() > 2 && (is_digits(word) || !word.contains(['@', '1']))
}

/// Whether `word` is the number of a column of the board.
fn is_column(context: &Context, word: &str) -> bool {
    let first = usize::from(!context.conventions.zero_based);
    let columns = first..first + context.conventions.rules.width();
    word.parse().is_ok_and(|number: usize| columns.contains(&number) && number.to_string() == word)
}
