//! Makes errors safe to print. Those of `serde` above all repeat the file's text, whatever it is.

use anyhow::anyhow;

/// The most characters that an error keeps from each end of one of its causes.
const CAUSE_END: usize = 150;

/// `error` as one short line.
pub fn printable(error: anyhow::Error) -> anyhow::Error {
    let causes: Vec<String> = error.chain().map(|cause| abridged(&cause.to_string())).collect();
    anyhow!(causes.join(": "))
}

fn abridged(cause: &str) -> String {
    let mut characters = Vec::new();
    for character in cause.chars() {
        if character.is_control() {
            characters.extend(character.escape_default());
        } else {
            characters.push(character);
        }
    }
    if characters.len() > 2 * CAUSE_END {
        characters.splice(CAUSE_END..characters.len() - CAUSE_END, "...".chars());
    }
    String::from_iter(characters)
}
