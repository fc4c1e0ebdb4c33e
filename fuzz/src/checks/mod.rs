//! One module for each fuzz target. Its `check` takes any bytes, panics if a property does not
//! hold, and says whether the parser accepted them.
//!
//! A new target `NAME` needs these, so that both libFuzzer and `cargo test` run its check:
//!
//! - a module here, with `pub fn check(data: &[u8]) -> bool`;
//! - `fuzz/targets/NAME.rs`, which calls it, and a `[[bin]]` in `fuzz/Cargo.toml`;
//! - a few small inputs in `fuzz/seeds/NAME`, at least one of them valid;
//! - the format's words in `fuzz/dictionaries/NAME.dict`, one quoted string a line;
//! - a test in `tests/fuzz/main.rs`.

pub mod books;
pub mod certificates;
pub mod commands;
pub mod dry_run;
pub mod engine_output;
pub mod fen;
mod frame;
pub mod journal;
pub mod moves;
pub mod networks;
pub mod position_files;
pub mod proofs;

use std::fmt::Display;

use fourfold::Rules;

/// The most characters in an error, however long the input is.
const LONGEST_ERROR: usize = 1500;

/// Boards with each notation, each word type and each kind of line.
fn boards() -> [Rules; 6] {
    let size = |width, height| Rules::new(width, height).expect("the size is supported");
    let connect = |length, size: Rules| size.with_line_length(length).expect("the line fits");
    [
        Rules::STANDARD,
        size(12, 9),
        size(4, 4).with_diagonals(false),
        size(9, 12),
        connect(3, size(5, 4)),
        connect(6, size(10, 5)),
    ]
}

#[track_caller]
fn assert_printable_line(text: &str) {
    assert!(!text.is_empty() && !text.contains(char::is_control), "not a printable line: {text:?}");
}

#[track_caller]
fn assert_clear_error(error: impl Display) {
    let text = format!("{error:#}");
    assert_printable_line(&text);
    assert!(text.chars().count() <= LONGEST_ERROR, "an error of {} bytes", text.len());
}
