//! `--swap`.

use serde_json::{Value, json};

use crate::common::fourfold;
use crate::sandbox::{Sandbox, fake};

trials![
    perfect_players_draw_under_either_rule,
    a_swap_gives_the_game_to_the_player_and_not_to_the_side,
    a_swap_rule_goes_with_no_openings_and_no_other_rule,
];

fn perfect_players_draw_under_either_rule() {
    for discs in [1, 3] {
        let results =
            Sandbox::new().results(&format!("run best best --swap {discs} --size 5x4 --rounds 2"));
        assert_eq!(results["endings"], json!({"full_board": 4}));
    }
}

fn a_swap_gives_the_game_to_the_player_and_not_to_the_side() {
    let sandbox = Sandbox::new();
    let finished = sandbox
        .arena(&format!("run best {} depth=1 --swap 3 --rounds 1 --out plain", fake("x", "none")));
    finished.failure(0, "x has no option Swap");
    assert!(finished.stdout.contains("best against x: +2 =0 -0"), "{finished:?}");

    // This fake opens in the centre, which wins, and knows no other move.
    let results = sandbox.results(&format!(
        "run best {} depth=1 --swap 1 --rounds 1 --out j",
        fake("x", "say bestmove 4")
    ));
    let pairing = &results["matches"][0];
    assert_eq!([&pairing["wins"], &pairing["pairs"]], [&json!(2), &json!([0, 0, 0, 0, 1])]);
    let game = &sandbox.games("j")[1];
    assert_eq!(
        json!([game["first"], game["swapped"], game["result"]]),
        json!(["best", true, "1-0"])
    );

    for format in ["moves", "pgn"] {
        let games = sandbox.arena(&format!("export j --format {format}")).success();
        let reviews = fourfold(&["review", "--json", "--nodes", "100"], games).success();
        let review: Value = serde_json::from_str(reviews.lines().nth(1).unwrap()).unwrap();
        assert!(review["game"].as_str().unwrap().starts_with("4swap4"), "{review}");
    }
    sandbox.cut("j", 1);
    assert_eq!(sandbox.results("resume j")["matches"], results["matches"]);
}

fn a_swap_rule_goes_with_no_openings_and_no_other_rule() {
    let sandbox = Sandbox::new();
    sandbox.refuses("run random naive --swap 1 --openings book", "the players make the openings");
    sandbox.refuses("run random naive --swap 2", "'2' is not a swap rule");
    sandbox.results("run random naive --swap 1 --rounds 1 --out with");
    sandbox.results("run random naive --rounds 1 --out without");
    sandbox.refuses("report with without", "swap: 1 against 0");
    sandbox.refuses("report --pool with without", "plays 7x6 with swap 1");
}
