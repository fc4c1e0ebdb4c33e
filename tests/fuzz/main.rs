//! Runs the checks of the fuzz targets on their seeds, and on seeded mutations of those.

#[path = "../../fuzz/src/checks/mod.rs"]
mod checks;
#[path = "../common/mod.rs"]
mod common;
mod faults;
mod mutator;

use std::panic;

use mutator::Mutator;

/// Gives `check` each seed of `target`, and then `rounds` mutations.
fn fuzz(target: &str, rounds: usize, check: fn(&[u8]) -> bool) {
    let effort: usize = std::env::var("FOURFOLD_TEST_EFFORT")
        .map_or(1, |text| text.parse().expect("the effort is a whole number"));
    let is_accepted = |input: &Vec<u8>| {
        panic::catch_unwind(|| check(input))
            .unwrap_or_else(|_| panic!("{target} fails on b\"{}\"", input.escape_ascii()))
    };
    let mutator = Mutator::for_target(target);
    assert!(mutator.seeds().iter().filter(|seed| is_accepted(seed)).count() > 0);
    let accepted = mutator.take(rounds * effort).filter(is_accepted).count();
    assert!((1..rounds * effort).contains(&accepted), "mutations must pass and fail: {accepted}");
}

#[test]
fn commands() {
    fuzz("commands", 1500, checks::commands::check);
}

#[test]
fn moves() {
    fuzz("moves", 5000, checks::moves::check);
}

#[test]
fn fen() {
    fuzz("fen", 5000, checks::fen::check);
}

#[test]
fn position_files() {
    fuzz("position-files", 1500, checks::position_files::check);
}

#[test]
fn books() {
    fuzz("books", 1500, checks::books::check);
}

#[test]
fn networks() {
    assert!(checks::networks::check(include_bytes!("../data/4x4-v1.net")));
    fuzz("networks", 300, checks::networks::check);
}

#[test]
fn proofs() {
    fuzz("proofs", 1500, checks::proofs::check);
}

#[test]
fn certificates() {
    fuzz("certificates", 1500, checks::certificates::check);
}

#[test]
fn journal() {
    fuzz("journal", 1500, checks::journal::check);
}

#[test]
fn engine_output() {
    fuzz("engine-output", 3000, checks::engine_output::check);
}
