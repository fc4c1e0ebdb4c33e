//! `proto=codingame`, with the [bot](crate::bot).

use serde_json::json;

use crate::sandbox::Sandbox;

trials![
    bots_hear_what_their_referee_says_and_may_steal,
    a_bad_bot_forfeits_each_game,
    only_the_first_move_has_the_overage,
    what_a_bot_cannot_be_told_is_refused,
];

/// Its time is ample, even on a loaded machine.
fn bot(quirk: &str) -> String {
    format!("--engine cmd=./fake name={quirk} 'args=--bot {quirk}' proto=codingame st=60")
}

fn bots_hear_what_their_referee_says_and_may_steal() {
    let sandbox = Sandbox::new();
    let bots = ["steal", "minus-two", "centre"].map(bot).join(" ");
    let results =
        sandbox.results(&format!("run best:level=2 {bots} --each nodes=9000 --rounds 1 --out j"));
    assert_eq!(
        [&results["rules"], &results["endings"]],
        [&json!("9x7 with swap 1"), &json!({"line": 12})]
    );
    let games = sandbox.games("j");
    for thief in ["steal", "minus-two"] {
        // In its three games as the chooser, it ends up with the first disc.
        let thefts = games.iter().filter(|it| it["first"] == thief && it["swapped"] == true);
        assert_eq!(thefts.count(), 3);
    }
}

fn a_bad_bot_forfeits_each_game() {
    for (quirk, keys, reason, detail) in [
        ("greedy", "", "illegal_move", "a steal is allowed only on the second turn"),
        ("wide", "", "illegal_move", "a plain integer from 0 to 8"),
        ("crash", "", "crash", "out of cheese"),
        ("hang", "st=0.01 overage=60 timeout=0.1", "hang", "no move within"),
    ] {
        let sandbox = Sandbox::new();
        let results = sandbox.results(&format!(
            "run {} {} {keys} --rounds 1 --out j",
            bot("plain"),
            bot(quirk)
        ));
        assert_eq!(
            [&results["endings"][reason], &results["players"][0]["wins"]],
            [2, 2],
            "{results}"
        );
        assert_eq!(sandbox.read("j").matches(detail).count(), 2, "{}", sandbox.read("j"));
    }
}

fn only_the_first_move_has_the_overage() {
    let sandbox = Sandbox::new();
    sandbox.results(&format!(
        "run {} {} st=0.01 overage=60 --rounds 1 --out j",
        bot("plain"),
        bot("slow")
    ));
    let lengths = sandbox.games("j").into_iter().map(|it| it["moves"].as_array().unwrap().len());
    assert!(lengths.eq([3, 2]), "{}", sandbox.read("j"));

    sandbox.results(
        "run random --engine cmd=./fake 'args=--bot plain' proto=codingame --rounds 1 --out k",
    );
    let limits = &sandbox.header("k")["tournament"]["engines"][1]["limits"];
    assert_eq!(limits, &json!({"st_ms": 100.0, "overage_ms": 900.0}));
}

fn what_a_bot_cannot_be_told_is_refused() {
    for (flags, cause) in [
        ("--size 7x6", "a CodinGame bot plays only 9x7, not 7x6"),
        ("--swap 3", "knows --swap 1"),
        ("depth=3", "depth=3: proto=codingame cannot pass that on"),
    ] {
        Sandbox::new().refuses(&format!("run random {} {flags}", bot("plain")), cause);
    }
    Sandbox::new().refuses("check ./fake proto=codingame", "only UCI and UGI have checks");
}
