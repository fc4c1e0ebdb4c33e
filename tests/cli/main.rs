//! The command line, through the real binary.

#![allow(clippy::unwrap_used, reason = "a failure in a test's helper is a failed test")]

mod boards;
mod calls;
#[path = "../common/mod.rs"]
mod common;
mod explain;
mod formats;
mod games;
mod generate;
mod guesses;
mod limits;
mod line_lengths;
mod perft;
mod reader;
mod reference;
mod review;
mod round_trip;
mod saved_files;
mod solve;
mod suite;
mod survival;

/// `fourfold` with the space-separated `args`.
fn command(args: &str) -> std::process::Command {
    common::command(&args.split_whitespace().collect::<Vec<_>>())
}

/// Runs `fourfold` with the space-separated `args`.
fn run(args: &str, input: impl AsRef<[u8]>) -> common::Finished {
    common::run(command(args), input)
}

/// The JSON objects that a successful run prints.
fn run_json(args: &str, input: impl AsRef<[u8]>) -> Vec<serde_json::Value> {
    let stdout = run(&format!("{args} --json"), input).success();
    stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The scores that a successful `fourfold solve` prints.
#[track_caller]
fn scores(flags: &str, input: impl AsRef<[u8]>) -> Vec<i8> {
    let stdout = run(&format!("solve {flags}"), input).success();
    stdout.lines().map(|line| line.rsplit(' ').next().unwrap().parse().unwrap()).collect()
}

/// Checks that `fourfold solve` answers nothing, and has one message, which names `cause`.
#[track_caller]
fn assert_refused(flags: &str, input: &str, cause: &str) {
    let finished = run(&format!("solve {flags}"), input);
    finished.failure(1, cause);
    assert!(finished.stdout.is_empty() && finished.stderr.lines().count() == 1, "{finished:?}");
}

/// The text of a file in `tests/data/positions`.
fn sample(name: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/positions");
    std::fs::read_to_string(format!("{folder}/{name}")).unwrap()
}

/// The fields of each line of `text` that is not a comment.
fn rows(text: &str) -> Vec<Vec<&str>> {
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| line.split_whitespace().collect()).collect()
}
