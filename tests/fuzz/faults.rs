//! Inputs that are too large or too particular for mutations to reach, each with its right answer.

use std::fs;
use std::process::Command;

use fourfold::{Position, Rules};

use crate::checks::{self, dry_run::go_limits};
use crate::common::{Finished, run};

const JOURNAL: &str = include_str!("../../fuzz/seeds/journal/match");

/// Runs `program` on a file that holds `contents`.
fn run_on(program: &str, args: &[&str], contents: impl AsRef<[u8]>) -> Finished {
    let folder = tempfile::tempdir().expect("a folder can be made");
    fs::write(folder.path().join("file"), contents).expect("a file can be written");
    let mut command = Command::new(program);
    command.args(args).arg("file").current_dir(&folder);
    run(command, "")
}

fn verify(book: &[u8]) -> Finished {
    run_on(env!("CARGO_BIN_EXE_fourfold"), &["book", "verify", "--sample", "0"], book)
}

fn arena_refusal(command: &str, journal: impl AsRef<[u8]>) -> String {
    let finished = run_on(env!("CARGO_BIN_EXE_arena"), &[command], journal);
    assert_eq!(finished.code, Some(2), "{finished:#?}");
    finished.stderr
}

#[test]
fn a_number_that_overflows_must_still_be_a_number() {
    let huge = "9".repeat(50);
    let refusal = |go: String| go_limits(&go, &Position::new(Rules::STANDARD))?.err();
    for (name, value) in [("depth", format!("{huge}x")), ("wtime", format!("-{huge}x"))] {
        let cause = format!("'{name}' needs a whole number");
        assert!(refusal(format!("go {name} {value}")).is_some_and(|it| it.contains(&cause)));
    }
    assert_eq!(refusal(format!("go depth +{huge} wtime -{huge}")), None);
}

#[test]
fn errors_about_sizes_and_fens_are_short_and_printable() {
    let tail = "z".repeat(5000);
    let size = format!("7\n\u{1b}{tail}").parse::<Rules>().unwrap_err().to_string();
    assert!(size.starts_with(r"'7\n\u{1b}zzzzzzzzzzzzz' is not a board size"), "{size}");
    let fen =
        Position::from_fen(&format!("4/4/4/4 {tail}"), Rules::STANDARD).unwrap_err().to_string();
    assert!(fen.starts_with(r#"FEN: "zzzzzzzzzzzzzzzz" is not a side"#), "{fen}");
}

#[test]
fn an_empty_book_that_claims_a_great_depth_lacks_the_empty_board() {
    let found = verify(include_bytes!("../../fuzz/seeds/books/hollow"));
    found.failure(1, "7/7/7/7/7/7 r is missing");
    assert_eq!(found.stderr.lines().count(), 1);
}

#[test]
fn an_entry_whose_children_are_too_deep_for_keys_is_sound() {
    let summary = verify(include_bytes!("../../fuzz/seeds/books/deepest")).success();
    assert!(summary.contains(" 0 faults"), "{summary}");
}

#[test]
fn a_journal_cannot_ask_for_endless_names_or_threads() {
    let long_name = JOURNAL.replace("\"old\"", &format!("\"{}\"", "n".repeat(70_000)));
    assert!(arena_refusal("report", long_name).contains("player 2 has more than 1000 characters"));
    let crowded = JOURNAL.replace("\"concurrency\":1", "\"concurrency\":9999999999999999");
    assert!(arena_refusal("resume", crowded).contains("concurrency must be at most 1024"));
}

#[test]
fn errors_about_a_journal_are_short_and_printable() {
    for word in ["\"round_robin\"", "\"line\""] {
        let error = arena_refusal("report", JOURNAL.replace(word, r#""\n\u001b[2J""#));
        assert!(error.contains(r"unknown variant `\n\u{1b}[2J`"), "{error:?}");
    }
    let long = format!(":\"{}\"", "z".repeat(70_000));
    for (key, value) in [("\"version\"", ":1"), ("\"round\"", ":1"), ("\"first\"", ":\"new\"")] {
        let journal = JOURNAL.replace(&format!("{key}{value}"), &format!("{key}{long}"));
        let error = arena_refusal("report", journal);
        assert!(error.contains("zzz...zzz") && error.len() < 500, "{error}");
    }
}

#[test]
fn byte_order_marks_do_not_mislead_the_mending_of_a_journal() {
    assert!(checks::journal::check(format!("{JOURNAL}{{\"round\n\u{feff}\n").as_bytes()));
    let marked_twice = format!("\u{feff}\u{feff}{JOURNAL}");
    let utf16: Vec<u8> = marked_twice.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(checks::journal::check(&utf16));
}
