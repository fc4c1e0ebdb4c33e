//! Only the first openings are made ahead of play, and that changes no game.

use crate::common::fourfold;
use crate::sandbox::{Sandbox, wait_until};

trials![
    a_long_test_starts_to_play_at_once_and_resumes,
    later_openings_are_the_same_however_the_run_is_split,
    a_begun_round_keeps_its_opening,
    a_board_that_runs_out_of_openings_starts_them_again,
];

const RUN: &str = "run random naive --rounds 110";

fn a_long_test_starts_to_play_at_once_and_resumes() {
    let sandbox = Sandbox::new();
    let kill_after = |line: &str, games: usize| {
        let mut arena = sandbox.spawn(line);
        wait_until(|| sandbox.read("j").matches('\n').count() > games);
        arena.kill().unwrap();
        arena.wait().unwrap();
        sandbox.arena("report j --json").stdout.parse::<serde_json::Value>().unwrap()
    };
    let results = kill_after("run random random --size 8x8 --sprt elo0=0 elo1=1 --out j", 2);
    let tournament = &sandbox.header("j")["tournament"];
    assert_eq!(results["scheduled_games"], 20_000);
    assert_eq!(tournament["openings"].as_array().unwrap().len(), 100);
    let games = results["games"].as_u64().unwrap().max(200) + 4;
    assert!(kill_after("resume j", games as usize)["games"].as_u64().unwrap() >= games);
}

fn later_openings_are_the_same_however_the_run_is_split() {
    let sandbox = Sandbox::new();
    sandbox.results(&format!("{RUN} --out whole --concurrency 2"));
    let made = fourfold(&["generate", "--openings", "--seed", "1", "--count", "110"], "").success();
    assert_eq!(sandbox.openings("whole"), made.lines().skip(1).collect::<Vec<_>>());
    assert_eq!(sandbox.header("whole")["version"], 3);

    sandbox.results(&format!("{RUN} --shard 1/2 --out a"));
    sandbox.results("run random naive --rounds 4 --shard 2/2 --out b");
    sandbox.results("resume b --rounds 110");
    sandbox.cut("a", 105);
    sandbox.results("resume a");
    assert_eq!(sandbox.timeless_games(&["a", "b"]), sandbox.timeless_games(&["whole"]));
    assert_eq!(sandbox.results("report a b")["games"], 220);
}

fn a_begun_round_keeps_its_opening() {
    let sandbox = Sandbox::new();
    let finished = sandbox.arena("run random naive --rounds 301 --shard 301/301 --out j");
    assert_eq!(finished.stderr, "making the openings up to round 301\n");
    let (header, mut games) = (sandbox.header("j"), sandbox.games("j"));
    games[0]["opening"] = "44".into();
    games[0]["moves"] = serde_json::json!([]);
    games[0]["reason"] = "crash".into();
    games[0]["result"] = "0-1".into();
    sandbox.write("j", format!("{header}\n{}\n{}\n", games[0], games[1]));
    sandbox.refuses("report j", "j:3: the opening is not that of round 301");
    sandbox.cut("j", 1);
    sandbox.results("resume j");
    assert_eq!(sandbox.games("j")[1]["opening"], "44");
}

fn a_board_that_runs_out_of_openings_starts_them_again() {
    let sandbox = Sandbox::new();
    sandbox.results("run random naive --size 4x4 --rounds 110 --out j");
    let openings = sandbox.openings("j");
    let count = 1 + openings[1..].iter().position(|it| *it == openings[0]).unwrap();
    assert_eq!(openings[count..], openings[..110 - count]);
}
