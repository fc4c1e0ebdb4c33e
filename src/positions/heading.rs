//! The lines of a file that describe it: its format line, a title and a header row.
//!
//! These are skipped in silence, so nothing that could be a mistyped position may pass for one.

use super::Fault;
use super::fields::{cells, excerpt, unquoted, words};
use crate::board::Rules;

const FORMAT_PREFIX: &str = "# fourfold positions v";
const FORMAT_VERSION: &str = "1";
const NO_DIAGONALS: &str = "no-diagonals";

const POSITION_NAMES: [&str; 11] = [
    "position",
    "positions",
    "pos",
    "moves",
    "sequence",
    "fen",
    "opening",
    "openings",
    "board",
    "line",
    "game",
];
const SCORE_NAMES: [&str; 6] = ["score", "scores", "value", "eval", "expected", "result"];

/// The comment with which a file states its format and its rules.
pub fn format_line(rules: Rules) -> String {
    let lines = if rules.diagonals() { String::new() } else { format!(" {NO_DIAGONALS}") };
    format!("{FORMAT_PREFIX}{FORMAT_VERSION} {}x{}{lines}", rules.width(), rules.height())
}

/// The rules that `line` states, if it is a format line.
pub fn stated_rules(line: &str) -> Option<Result<Rules, Fault>> {
    let line = unquoted(cells(line).0.first()?);
    let (size, diagonals) = match words(line.strip_prefix(FORMAT_PREFIX)?)[..] {
        [FORMAT_VERSION, size] => (size, true),
        [FORMAT_VERSION, size, NO_DIAGONALS] => (size, false),
        _ => ("", true),
    };
    let rules = size.parse::<Rules>().map_err(|_| Fault::UnknownFormat(excerpt(line)));
    Some(rules.map(|rules| rules.with_diagonals(diagonals)))
}

/// Which cells of a row hold what, by a header row.
#[derive(Clone, Copy, Debug)]
pub struct Header {
    pub delimiter: Option<char>,
    pub columns: usize,
    pub position: Option<usize>,
    pub score: Option<usize>,
}

impl Header {
    /// The header that `line` is, if any: names only, and one at least that is known.
    pub fn parse(line: &str) -> Option<Header> {
        let (mut names, delimiter) = cells(line);
        if delimiter.is_none() {
            names = words(line);
        }
        let names: Vec<String> = names.iter().map(|name| unquoted(name).to_lowercase()).collect();
        let is_known = |name: &str| POSITION_NAMES.contains(&name) || SCORE_NAMES.contains(&name);
        let is_name = |name: &String| match delimiter {
            Some(_) => name.is_empty() || name == "id" || is_word(name),
            None => is_known(name),
        };
        let (position, score) = (find(&names, &POSITION_NAMES), find(&names, &SCORE_NAMES));
        let score = score.filter(|_| score != position);
        let header = Header { delimiter, columns: names.len(), position, score };
        (names.iter().all(is_name) && position.or(score).is_some()).then_some(header)
    }
}

/// The column with the earliest of the `wanted` names, or else with one of them among its words.
fn find(names: &[String], wanted: &[&str]) -> Option<usize> {
    let exactly = |word| names.iter().position(|name| name == word);
    let within = |word: &&str| {
        names.iter().position(|name| name.split([' ', '_', '-']).any(|part| part == *word))
    };
    wanted.iter().find_map(exactly).or_else(|| wanted.iter().find_map(within))
}

/// Whether `text` starts like a word, and is more than one slip away from any position.
fn is_word(text: &str) -> bool {
    let is_foreign = |letter: &char| letter.is_alphabetic() && !matches!(letter, 'a'..='l');
    let is_fen = text.matches('/').count() >= Rules::MIN_SIDE - 2;
    let is_start = text.starts_with("sta") && text.contains('p');
    let text = text.replace("p@", "");
    text.starts_with(char::is_alphabetic)
        && (text.chars().filter(is_foreign).count() >= 2
            || ["name", "date", "label"].contains(&&*text))
        && !is_fen
        && !is_start
}

/// Whether `line` is a title: it starts with a capital, and has words but nothing like a position.
pub fn is_title(line: &str) -> bool {
    let text = unquoted(line.trim_start_matches(|first: char| !first.is_alphanumeric()));
    let lower_case = text.to_lowercase();
    let parts: Vec<&str> = lower_case.split([' ', '\t', ',', ';', '"']).collect();
    let is_command = ["position", "moves", "fen", "startpos"].contains(&parts[0]);
    let is_prose = is_word(parts[0]) || parts.iter().filter(|part| is_word(part)).count() >= 2;
    let is_excel_hint = lower_case.starts_with("sep=");
    let starts_right =
        text.starts_with(|first: char| first.is_alphabetic() && !first.is_lowercase());
    let opens_with_moves =
        !is_word(parts[0]) && !text.chars().skip(1).take(1).all(char::is_lowercase);
    is_excel_hint || starts_right && is_prose && !is_command && !opens_with_moves
}
