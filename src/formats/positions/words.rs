//! Tells words apart by their shape, and undoes what editors and spreadsheets do to them.

use std::borrow::Cow;

use crate::board::{is_numbered, linked_moves};

/// What may stand between cells. A line is split by the first of these that it holds.
pub const DELIMITERS: [char; 4] = ['\t', ';', '|', ','];
/// What a spreadsheet saves in place of a value that it lost.
const SPREADSHEET_ERRORS: [&str; 7] =
    ["#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];
/// The digits of a number that a spreadsheet keeps. It turns the rest into zeros.
const SPREADSHEET_DIGITS: usize = 15;

/// `text` without the byte-order mark that may start a file, or the Ctrl-Z with which DOS ends one.
pub fn without_file_marks(text: &str) -> &str {
    text.trim_matches(['\u{feff}', '\u{1a}'])
}

/// `text` without invisible marks, and with typographic signs made plain.
pub fn plain(text: &str) -> Cow<'_, str> {
    let text = without_file_marks(text);
    if text.is_ascii() {
        return text.into();
    }
    let plain = |character| match character {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{fe0f}' => None,
        '−' | '–' => Some('-'),
        '“' | '”' | '„' => Some('"'),
        '\u{80}'.. if character.is_whitespace() => Some(' '),
        other => Some(other),
    };
    text.chars().filter_map(plain).collect()
}

/// Where `wanted` first stands outside double quotes.
pub fn find_unquoted(line: &str, wanted: char) -> Option<usize> {
    let mut is_quoted = false;
    line.contains(wanted).then_some(line)?.find(|character| {
        is_quoted ^= character == '"';
        character == wanted && !is_quoted
    })
}

/// `line` up to its comment.
pub fn without_comment(line: &str) -> &str {
    let Some(at) = find_unquoted(line, '#') else { return line };
    let rest = line[at..].trim_end_matches(is_separator);
    let (cell, next) = rest.split_at(rest.find(is_separator).unwrap_or(rest.len()));
    // A run of `#` also rules off comments, so it is a cell only if another cell follows.
    let is_cell = is_lost_value(cell) && (!cell.ends_with('#') || next.starts_with(DELIMITERS));
    if is_cell { line } else { &line[..at] }
}

/// Whether `cell` is what a spreadsheet saves for a value that it lost or had no room to show.
fn is_lost_value(cell: &str) -> bool {
    SPREADSHEET_ERRORS.contains(&cell) || (cell.len() > 2 && cell.bytes().all(|it| it == b'#'))
}

/// Whether `line` holds nothing but empty cells and a comment.
pub fn is_blank(line: &str) -> bool {
    let text = line.trim_start_matches(|it| is_separator(it) || "=\"'".contains(it));
    // A spreadsheet quotes a comment that holds its delimiter.
    text.is_empty()
        || is_fence(text)
        || text.starts_with("# ")
        || (text.starts_with('#') && pieces(without_comment(line)).next().is_none())
}

/// Whether `line` opens or closes a block of code, as on a forum.
pub fn is_fence(line: &str) -> bool {
    let languages = ["", "text", "txt", "csv", "tsv", "json", "jsonl", "pgn"];
    line.trim().strip_prefix("```").is_some_and(|language| languages.contains(&language))
}

/// Whether `character` is white space or a delimiter.
pub fn is_separator(character: char) -> bool {
    character.is_whitespace() || DELIMITERS.contains(&character)
}

/// What stands between separators and brackets of any kind, unquoted.
pub fn pieces(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |it| is_separator(it) || matches!(it, '[' | ']' | '(' | ')' | '│' | '║');
    text.split(is_gap).map(unquoted).filter(|piece| !piece.is_empty())
}

/// `cell` without its quotes, or the `="4453"` and `'4453` that keep it text in a spreadsheet.
pub fn unquoted(cell: &str) -> &str {
    let is_quoted = cell.starts_with(['"', '\'', '=']) || cell.ends_with(['"', '\'']);
    if is_quoted { cell.trim_start_matches('=').trim_matches(['"', '\'']).trim() } else { cell }
}

/// The whole number in `cell`, which may be written `+3`, `3.0`, `3,00` or, by NumPy, `3.` and
/// `3.0e+00`.
pub fn integer(cell: &str) -> Option<i64> {
    let (whole, fraction) = cell.split_once(['.', ',']).unwrap_or((cell, ""));
    if fraction.bytes().all(|digit| digit == b'0')
        && let Ok(number) = whole.parse()
    {
        return Some(number);
    }
    let number: f64 = cell.contains(['e', 'E']).then_some(cell)?.parse().ok()?;
    (cell.contains(['+', '-']) && number.fract() == 0.0).then_some(number as i64)
}

/// Whether `text` is one or more ASCII digits.
pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `text` is meant as a FEN, or as rows that slashes join. One slash is more likely `N/A`.
pub fn is_fen(text: &str) -> bool {
    text.matches('/').nth(1).is_some() && linked_moves(text).is_none() && !is_numbered(text)
}

/// Whether `word` is a number that may count the moves of `fen`. A larger one is a score, or moves.
pub fn is_counter(fen: &str, word: &str) -> bool {
    let discs = || fen.bytes().take_while(|&it| it != b' ').filter(u8::is_ascii_alphabetic).count();
    is_digits(word) && word.parse().is_ok_and(|number: usize| number <= discs() + 1)
}

/// Whether `line` opens a JSON object, or an array of them.
pub fn is_json(line: &str) -> bool {
    line.trim_start().trim_start_matches('[').trim_start().starts_with('{')
}

/// `text` before the word `moves`, and after it.
pub fn split_at_moves(text: &str) -> (&str, &str) {
    let split = text.contains('m').then(|| text.split_once(" moves")).flatten();
    let split = split.filter(|(_, later)| later.chars().next().is_none_or(char::is_whitespace));
    split.map_or((text, ""), |(start, later)| (start.trim_end(), later.trim_start()))
}

/// Whether `text` is what remains of moves that a spreadsheet took for a number.
pub fn is_damaged(text: &str) -> bool {
    let digits = text.replace([',', '.'], "");
    let is_scientific = digits.parse::<f64>().is_ok() && digits.contains(['e', 'E']);
    let is_rounded = is_digits(&digits)
        && digits.len() > SPREADSHEET_DIGITS
        && digits.trim_end_matches('0').len() <= SPREADSHEET_DIGITS;
    (is_scientific && text.contains(['+', '.'])) || is_rounded || is_lost_value(text)
}
