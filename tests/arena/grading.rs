//! `fourfold suite --engine`, which runs a program as the arena does.

use serde_json::{Value, json};

use crate::common::{self, Finished};
use crate::sandbox::Sandbox;

trials![
    a_program_is_graded_like_the_strategy_that_it_plays,
    faults_count_as_wrong_and_lose_nothing
];

/// The first side wins by the third or the sixth column, and the board has to be reached by moves.
const POSITIONS: &str = "4455 18\n7/7/7/7/3yy2/3rr2 r 18\n";

fn suite(line: &str, input: &str) -> (Finished, Value) {
    let (sandbox, words) = (Sandbox::new(), shlex::split(line).unwrap());
    let mut command = common::command(&["suite", "-", "--json"]);
    command.args(words).current_dir(sandbox.path(""));
    let finished = common::run(command, input);
    let summary = serde_json::from_str(&finished.stdout).unwrap_or_default();
    (finished, summary)
}

fn a_program_is_graded_like_the_strategy_that_it_plays() {
    let input = include_str!("../../positions/7x6/middle-easy.txt").split_inclusive('\n');
    let input = input.take(40).collect::<String>() + POSITIONS;
    let (_, own) = suite("--strategy alphabeta --depth 2", &input);
    let (_, other) = suite("--depth 2 --engine cmd=fourfold option.Strategy=alphabeta", &input);
    assert_eq!([&other["grade"], &other["optimal"]], [&own["grade"], &own["optimal"]]);
    assert!(own["positions"] == 41 && own["grade"]["worst"][0].is_object(), "{own}");
}

fn faults_count_as_wrong_and_lose_nothing() {
    let (finished, summary) = suite("--engine cmd=./fake 'args=--fake crash-later'", POSITIONS);
    finished.failure(1, "stdin:2: crash: ended while");
    assert_eq!(json!([summary["positions"], summary["grade"]["faults"]]), json!([2, 1]));

    let (finished, summary) =
        suite("--engine cmd=./fake 'args=--fake say bestmove 9'", &POSITIONS.repeat(6));
    finished.failure(2, "the player has failed in 10 positions in a row");
    assert_eq!([&summary["positions"], &summary["kept_result"]], [10, 0]);

    let (finished, summary) = suite("--engine cmd=./fake 'args=--fake stillborn'", POSITIONS);
    finished.failure(2, "fake cannot play: crash");
    assert!(summary.is_null());
}
