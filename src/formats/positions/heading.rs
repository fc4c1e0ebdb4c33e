//! The lines of a file that describe it: its format line and a title.

use super::words::{is_fen, is_separator};
use super::{Conventions, ReadFault, Result, quote};
use crate::board::Rules;

const FORMAT_PREFIX: &str = "# fourfold positions v";
const FORMAT_VERSION: &str = "1";
const SWAP_RULE: &str = " swap-";
const ZERO_BASED: &str = " zero-based";

/// The comment with which a file states its format and its rules.
pub fn format_line(conventions: impl Into<Conventions>) -> String {
    let Conventions { rules, swap_rule, zero_based, .. } = conventions.into();
    let rules = hyphenated(&rules.to_string());
    let swap = if swap_rule.is_none() { String::new() } else { format!("{SWAP_RULE}{swap_rule}") };
    let numbering = if zero_based { ZERO_BASED } else { "" };
    format!("{FORMAT_PREFIX}{FORMAT_VERSION} {rules}{swap}{numbering}")
}

/// `rules` as they are displayed, with one word for each, as a format line has them.
fn hyphenated(rules: &str) -> String {
    rules.replace("connect ", "connect-").replace("without diagonals", "no-diagonals")
}

/// What `line` states, if it is a format line. A spreadsheet may have put it in a cell.
pub fn stated_conventions(line: &str) -> Option<Result<Conventions>> {
    line.find('#')?;
    let line = line.trim_matches(|edge| is_separator(edge) || edge == '"');
    let stated = line.strip_prefix(FORMAT_PREFIX)?;
    let rest = stated.strip_suffix(ZERO_BASED);
    let (version, rules) = rest.unwrap_or(stated).split_once(' ').unwrap_or_default();
    let (rules, swap) = rules.split_once(SWAP_RULE).unwrap_or((rules, "0"));
    let rules = parse_rules(rules).filter(|_| version == FORMAT_VERSION);
    let stated = rules.zip(swap.parse().ok()).map(|(rules, swap_rule)| Conventions {
        swap_rule,
        zero_based: rest.is_some(),
        ..rules.into()
    });
    Some(stated.ok_or_else(|| ReadFault::UnknownFormat(quote(line))))
}

/// Reads rules as a format line has them, or as they are displayed. A word that is not known may
/// change the game, so it is never skipped.
pub fn parse_rules(text: &str) -> Option<Rules> {
    let text = hyphenated(text);
    let mut words: Vec<&str> = text.split_whitespace().collect();
    let straight = words.extract_if(.., |word| *word == "no-diagonals").count();
    let rules = words.first()?.parse::<Rules>().ok()?.with_diagonals(straight == 0);
    match words[1..] {
        [] => Some(rules),
        [length] => rules.with_line_length(length.strip_prefix("connect-")?.parse().ok()?).ok(),
        _ => None,
    }
}

/// Whether `line` starts with a capital, and has a word that is no slip away from moves.
pub fn is_prose(line: &str) -> bool {
    let text = line.trim_start_matches(|first| is_separator(first) || "\"'*".contains(first));
    let is_stranger = |it: &char| it.is_alphabetic() && !matches!(it, 'a'..='l' | 'A'..='L');
    text.starts_with(|first: char| first.is_alphabetic() && !first.is_lowercase())
        && text.split(is_separator).any(|word| word.chars().filter(is_stranger).count() >= 2)
        && !text.split(is_separator).any(|word| is_fen(word) && word.contains(char::is_alphabetic))
}

/// Whether `prose` is several words, of which none may be moves, as in `Moves: 4453`.
pub fn holds_no_position(rules: Rules, prose: &str) -> bool {
    let text = prose.to_lowercase().replace("connect 4", "connect four");
    let mut words = text.split(|it: char| !it.is_alphanumeric());
    let is_column = |letter| rules.columns().any(|column| column.letter() == letter);
    let is_moves = |word: &str| !["", "a"].contains(&word) && word.chars().all(is_column);
    // A word in capitals may be moves with a slip.
    let is_shouted = prose.chars().nth(1).is_some_and(char::is_uppercase);
    let has_position = text.contains(char::is_numeric) || text.contains("startpos");
    prose.contains(' ') && !is_shouted && !has_position && !words.any(is_moves)
}
