//! `report --pool` makes one rating list of separate runs.

use serde_json::{Value, json};

use crate::journal::SAMPLE;
use crate::sandbox::Sandbox;

trials![
    runs_add_up_whatever_the_order_of_their_players,
    a_player_in_common_links_the_ratings,
    a_namesake_with_other_keys_is_another_player,
    a_journal_of_the_first_release_pools_with_a_new_one,
    copies_and_other_rules_are_refused,
    #[cfg(unix)]
    the_loop_in_the_manual_stops_on_an_interrupt,
];

fn names(results: &Value) -> Vec<&str> {
    results["players"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect()
}

fn runs_add_up_whatever_the_order_of_their_players() {
    let sandbox = Sandbox::new();
    let a = sandbox.results("run naive random --rounds 6 --out a");
    let b = sandbox.results("run random naive --rounds 9 --seed 2 --out b");
    let pool = sandbox.results("report --pool a b");
    assert_eq!(
        json!([pool["format"], pool["games"], pool["scheduled_games"]]),
        json!(["pool", 30, 30])
    );
    let count =
        |results: &Value, at: &str| results["matches"][0].pointer(at).unwrap().as_u64().unwrap();
    assert_eq!(count(&pool, "/wins"), count(&a, "/wins") + count(&b, "/losses"));
    for score in 0..5 {
        let [same, mirrored] = [score, 4 - score].map(|score| format!("/pairs/{score}"));
        assert_eq!(count(&pool, &same), count(&a, &same) + count(&b, &mirrored));
    }
    assert_eq!(sandbox.results("report --pool a")["players"], a["players"]);
}

fn a_player_in_common_links_the_ratings() {
    let sandbox = Sandbox::new();
    sandbox.results("run random naive --rounds 10 --out a");
    sandbox.results("run alphabeta:depth=4 mcts:nodes=30 --rounds 10 --out b");
    sandbox.results("run naive alphabeta:depth=4 --rounds 10 --seed 2 --out c");
    let apart = sandbox.arena("report --pool a b").success();
    assert!(apart.contains("no games connect") && !apart.contains("upper limit"), "{apart}");

    let pool = sandbox.results("report --pool a b c");
    assert_eq!(names(&pool), ["random", "naive", "alphabeta:depth=4", "mcts:nodes=30"]);
    assert_eq!(pool["matches"].as_array().unwrap().len(), 3);
    let rating = |player: usize| pool["players"][player]["rating"]["value"].as_f64().unwrap();
    assert!(rating(0) < rating(1) && rating(1) < rating(2), "{pool}");
}

fn a_namesake_with_other_keys_is_another_player() {
    let sandbox = Sandbox::new();
    for (journal, keys) in [("a", "depth=1"), ("b", "depth=2"), ("c", "depth=2 timeout=99")] {
        sandbox.results(&format!(
            "run random:depth=1 alphabeta --each {keys} --rounds 1 --out {journal}"
        ));
    }
    let pool = sandbox.results("report --pool a b c");
    assert_eq!(names(&pool), ["random:depth=1", "alphabeta", "alphabeta#2"]);
    assert_eq!(pool["repeated_games"], 2);
    let warning = "alphabeta of a and alphabeta of b have depth=1 against depth=2, so the second is rated as alphabeta#2";
    assert!(pool["warnings"].as_array().unwrap().contains(&json!(warning)), "{pool}");
}

fn a_journal_of_the_first_release_pools_with_a_new_one() {
    let sandbox = Sandbox::new();
    sandbox.install_sample_engines();
    sandbox.write("a", SAMPLE);
    sandbox.results("run random --engine cmd=./new tc=2+0.02 depth=8 --rounds 1 --out b");
    let pool = sandbox.results("report --pool a b");
    assert_eq!(names(&pool), ["new", "old", "random"]);
    assert_eq!(json!([pool["games"], pool["sprt"]]), json!([8, null]));
    assert!(pool.to_string().contains("new is rated as one player, but is several builds"));
}

fn copies_and_other_rules_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.results("run random naive --rounds 1 --out a");
    sandbox.write("b", sandbox.read("a"));
    sandbox.results("resume b --rounds 2");
    sandbox.refuses("report --pool a a", "a and a are copies of one journal");
    sandbox.refuses("report --pool a b", "a and b are copies of one journal");
    sandbox.results("run random naive --rounds 1 --size 6x6 --out c");
    sandbox.refuses("report --pool a c", "a plays 7x6 and c plays 6x6, but a pool has one game");
    sandbox.refuses("report a b", "--pool rates separate runs together");
}

#[cfg(unix)]
fn the_loop_in_the_manual_stops_on_an_interrupt() {
    use std::os::unix::process::CommandExt;
    use std::path::Path;
    use std::process::{Command, Stdio};

    let manual = include_str!("../../docs/arena-reference.md");
    let (_, rest) = manual.split_once("\nfor seed").unwrap();
    let (rest, _) = rest.split_once("```").unwrap();
    // With the trap, any shell goes on after an interrupt, as bash does.
    let script = format!("trap : INT; for seed{rest}");
    let sandbox = Sandbox::new();
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", &script]).current_dir(sandbox.path(".")).process_group(0);
    shell.env("PATH", Path::new(env!("CARGO_BIN_EXE_arena")).parent().unwrap());
    let mut shell = shell.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    crate::sandbox::wait_until(|| sandbox.path("run-1.jsonl").exists());
    let interrupt = format!("kill -s INT -- -{}", shell.id());
    assert!(Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    shell.wait().unwrap();
    let files = std::fs::read_dir(sandbox.path(".")).unwrap().map(|file| file.unwrap().path());
    let journals: Vec<_> =
        files.filter(|path| path.extension() == Some("jsonl".as_ref())).collect();
    assert_eq!(journals, [sandbox.path("run-1.jsonl")]);
}
