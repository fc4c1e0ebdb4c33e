//! Schedules, limits and tests, with engines that behave.

use std::collections::BTreeSet;

use serde_json::json;

use crate::sandbox::{Sandbox, fake};

trials![
    a_round_robin_gives_every_pairing_the_same_openings_from_both_sides,
    a_gauntlet_is_run_by_whoever_is_named_first,
    the_seed_alone_decides_the_games,
    engines_hear_their_own_dialect,
    other_rules_reach_the_engines,
    an_sprt_stops_when_it_decides,
    running_out_of_rounds_is_inconclusive,
];

fn a_round_robin_gives_every_pairing_the_same_openings_from_both_sides() {
    let sandbox = Sandbox::new();
    let results =
        sandbox.results("run random naive alphabeta:depth=4 --rounds 10 --concurrency 2 --out j");
    let games = sandbox.games("j");
    let distinct = |keys: &[&str]| {
        let values = games
            .iter()
            .map(|game| keys.iter().map(|&key| game[key].to_string()).collect::<Vec<_>>());
        values.collect::<BTreeSet<_>>().len()
    };
    assert_eq!((games.len(), distinct(&["round", "first", "second"])), (60, 60));
    assert_eq!((distinct(&["opening"]), distinct(&["round", "opening"])), (10, 10));
    let rating = |player: usize| results["players"][player]["rating"]["value"].as_f64().unwrap();
    assert!(rating(0) < rating(1) && rating(1) < rating(2), "{results}");
}

fn a_gauntlet_is_run_by_whoever_is_named_first() {
    let results = Sandbox::new()
        .results(&format!("run {} depth=1 --gauntlet random naive --rounds 1", fake("x", "none")));
    let pairings: Vec<_> =
        results["matches"].as_array().unwrap().iter().map(|pairing| &pairing["players"]).collect();
    assert_eq!(json!(pairings), json!([["x", "random"], ["x", "naive"]]));
    assert_eq!(results["games"], 4);
}

fn the_seed_alone_decides_the_games() {
    let sandbox = Sandbox::new();
    let games = |flags: &str| {
        let results = sandbox
            .results(&format!("run random mcts:nodes=30 --rounds 8 --out j --overwrite {flags}"));
        assert!(results["repeated_games"].as_u64().unwrap() < 4, "each game has its own seeds");
        sandbox.timeless_games(&["j"])
    };
    assert_eq!(games("--seed 5"), games("--seed 5 --concurrency 3"));
    assert_ne!(games("--seed 5 --openings book"), games("--seed 6 --openings book"));
}

fn engines_hear_their_own_dialect() {
    for (keys, expected) in [
        (
            "st=30 depth=5 nodes=7",
            ["ucinewgame", "position startpos moves 4 4 5 3", "go movetime 30000 depth 5 nodes 7"],
        ),
        (
            "proto=ugi tc=60+1",
            [
                "uginewgame",
                "position startpos moves d d e c",
                "go p1time 60000 p2time 60000 p1inc 1000 p2inc 1000",
            ],
        ),
        (
            "notation=drops tc=9/60 option.style=a=b",
            [
                "setoption name Style value a=b",
                "position startpos moves P@d1 P@d2 P@e1 P@c1",
                "go wtime 60000 btime 60000 winc 0 binc 0 movestogo 9",
            ],
        ),
    ] {
        let sandbox = Sandbox::new();
        sandbox.results(&format!(
            "run {} {keys} --openings book random --rounds 1 --out j",
            fake("x", "spy")
        ));
        let heard = sandbox.read("heard");
        assert!(
            expected.iter().all(|command| heard.lines().any(|line| line == *command)),
            "{heard}"
        );
        let seeds: Vec<u32> = heard
            .lines()
            .filter_map(|line| line.strip_prefix("setoption name Seed value ")?.parse().ok())
            .collect();
        assert!(seeds.len() == 2 && seeds.iter().all(|seed| (10..=19).contains(seed)), "{heard}");
        let played = &sandbox.games("j")[0]["moves"][0];
        assert_eq!(
            json!([played["column"], played["score"], played["depth"], played["nodes"]]),
            json!([1, {"cp": 25}, 3, 9])
        );
    }
}

fn other_rules_reach_the_engines() {
    for rules in ["--size 12x9", "--size 4x4", "--size 5x12 --no-diagonals"] {
        let results =
            Sandbox::new().results(&format!("run random random:proto=ugi --rounds 10 {rules}"));
        assert_eq!(
            json!([
                results["games"],
                results["players"][0]["faults"],
                results["players"][1]["faults"]
            ]),
            json!([20, 0, 0])
        );
    }
}

fn an_sprt_stops_when_it_decides() {
    for (players, conclusion) in [("naive random", "h1"), ("random naive", "h0")] {
        let sandbox = Sandbox::new();
        let results = sandbox.results(&format!(
            "run {players} --sprt elo0=0 elo1=50 --openings book --concurrency 2 --out j"
        ));
        assert_eq!(results["sprt"]["conclusion"], conclusion);
        assert!(results["games"].as_u64().unwrap() < 200);
        assert_eq!(sandbox.results("resume j"), results, "a decided test is not played on");
    }
}

fn running_out_of_rounds_is_inconclusive() {
    let sandbox = Sandbox::new();
    let twins = format!("{} {} --each depth=1", fake("a", "none"), fake("b", "none"));
    for bounds in ["elo0=0 elo1=5", "elo0=-1500 elo1=-500"] {
        let text = sandbox
            .arena(&format!("run {twins} --openings book --rounds 20 --sprt {bounds}"))
            .success();
        for expected in [
            ": inconclusive\n",
            "[0, 0, 20, 0, 0]",
            "nElo undefined",
            "20 of 20 pairs split",
            "36 of 40 games repeat",
        ] {
            assert!(text.contains(expected), "{expected}: {text}");
        }
        assert!(!text.contains("NaN") && !text.contains("inf"), "{text}");
    }
}
