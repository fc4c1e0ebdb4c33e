//! Finds the moves in a numbered record, a bracketed list, or a link to a solver.

use std::borrow::Cow;

use super::{MoveError, MoveFault};

/// What may close a numbered record.
pub const RESULTS: [&str; 5] = ["1-0", "0-1", "1/2-1/2", "½-½", "*"];

/// The moves of a link such as `https://connect4.gamesolver.org/?pos=4453`.
pub fn linked_moves(text: &str) -> Option<&str> {
    let (_, query) = text.trim().split_once('?').filter(|_| !text.trim().contains(' '))?;
    query.split(['&', '#']).find_map(|parameter| parameter.strip_prefix("pos="))
}

/// Whether `text` starts like `1. d1 d2 2. e1` or `1 d1 d2 2 e1`.
pub fn is_numbered(text: &str) -> bool {
    if !text.trim_start_matches(|it| is_separator(it) || it == ';').starts_with('1') {
        return false;
    }
    let mut words = words(text);
    match words.next() {
        // Without a dot, 1 is also a column. Squares, or numbers that count up, show that it is not.
        Some("1") => words.next().is_some_and(|first_move| {
            let has_row = first_move.ends_with(|last: char| last.is_ascii_digit());
            let mut numbers = words.filter_map(|word| word.parse().ok()).zip(2..);
            is_lettered(first_move)
                && (has_row || numbers.all(|(found, due): (i32, _)| found == due))
        }),
        first => first.and_then(dotted_number).is_some_and(|(number, _)| number == "1"),
    }
}

/// `text` without the brackets and quotes of a list, or the numbers and the result of a record. A
/// fault in the numbers ends the moves, and is given with them so that an earlier one comes first.
pub fn bare_moves(text: &str) -> (Cow<'_, str>, Option<MoveError>) {
    let inside = |(open, close)| text.trim().strip_prefix(open)?.strip_suffix(close);
    if let Some(list) = [('[', ']'), ('(', ')')].into_iter().find_map(inside) {
        return (list.replace(['"', '\''], " ").into(), None);
    }
    if is_numbered(text) { without_numbers(text) } else { (text.into(), None) }
}

/// The numbers must count up, since a gap means that moves are missing.
fn without_numbers(text: &str) -> (Cow<'_, str>, Option<MoveError>) {
    let mut words: Vec<&str> = words(text).collect();
    words.pop_if(|last| RESULTS.contains(last));
    let has_dots = words.first() != Some(&"1");
    let (mut moves, mut due) = (Vec::new(), 1);
    for word in words {
        let bare_number = (!has_dots && !is_lettered(word)).then_some((word, ""));
        let Some((number, attached)) = dotted_number(word).or(bare_number) else {
            moves.push(word);
            continue;
        };
        // `2... e2` takes up a turn that `2. e1` began.
        let resumes = word.contains("..") && number.parse() == Ok(due - 1);
        if !resumes && number.parse() != Ok(due) {
            let gap = MoveError::new(moves.len() + 1, word, MoveFault::WrongNumber { due });
            return (moves.join(" ").into(), Some(gap));
        }
        due += usize::from(!resumes);
        moves.extend(Some(attached).filter(|it| !it.is_empty()));
    }
    let no_moves = moves.is_empty().then(|| MoveError::new(1, text.trim(), MoveFault::NotAMove));
    (moves.join(" ").into(), no_moves)
}

/// The number of `2.`, `2)` or `2.e1`, and the move after it. `2.5` is a fraction.
fn dotted_number(word: &str) -> Option<(&str, &str)> {
    let (number, rest) = word.split_once(['.', ')'])?;
    let attached = rest.trim_start_matches('.');
    let is_number = number.parse::<u8>().is_ok() && (attached.is_empty() || is_lettered(attached));
    is_number.then_some((number, attached))
}

/// Whether `character` may stand between moves.
pub fn is_separator(character: char) -> bool {
    character.is_whitespace() || character == ','
}

fn is_lettered(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_alphabetic())
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it| is_separator(it) || it == ';').filter(|word| !word.is_empty())
}
