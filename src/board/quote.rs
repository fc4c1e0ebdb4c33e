//! Keeps errors short and safe for a terminal, whatever the bad text is.

/// The most characters of a cell or a word that an error repeats.
pub const LONGEST_QUOTE: usize = 48;
/// The same for what should be a move, a size or an answer.
const LONGEST_TOKEN: usize = 16;

/// As much of `token` as an error keeps.
pub fn shortened(token: &str) -> String {
    token.chars().take(LONGEST_TOKEN).collect()
}

/// The first `longest` characters of `text`, with those that do not print escaped, and `...` for
/// any others.
pub fn excerpt(text: &str, longest: usize) -> String {
    let mut shown = String::new();
    for (index, character) in text.chars().enumerate() {
        match character {
            _ if index == longest => return shown + "...",
            '"' | '\'' | '\\' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown
}
