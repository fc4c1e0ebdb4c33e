//! `arena rate`.

use serde_json::json;

use crate::sandbox::{Sandbox, fake};

trials![
    a_level_is_rated_near_its_own_mark_and_meets_its_neighbours,
    concurrency_and_interruptions_change_no_game,
    ratings_of_named_players_can_be_pooled,
    a_player_that_takes_no_point_gets_a_warning,
    a_gauntlet_that_may_test_the_wrong_player_says_whom_it_tests,
];

fn a_level_is_rated_near_its_own_mark_and_meets_its_neighbours() {
    let sandbox = Sandbox::new();
    let results = sandbox.results("rate best:level=2 --rounds 60 --out j");
    let rating = &results["players"][0]["rating"];
    let [value, error] = ["value", "error"].map(|key| rating[key].as_f64().unwrap());
    assert!((value - 1108.0).abs() < 2.0 * error && (50.0..80.0).contains(&error), "{rating}");
    let last = sandbox.games("j").pop().unwrap();
    assert!(
        ["best:level=1", "best:level=2", "best:level=3"].contains(&last["first"].as_str().unwrap())
    );
    let text = sandbox.arena("report j").success();
    assert!(
        text.contains(&format!("\nRating of best:level=2#2: {value:.0} ± {error:.0}, nearest")),
        "{text}"
    );
}

fn concurrency_and_interruptions_change_no_game() {
    let sandbox = Sandbox::new();
    sandbox.results("rate naive --rounds 9 --out whole");
    sandbox.results("rate naive --rounds 6 --concurrency 3 --out cut");
    sandbox.cut("cut", 7);
    assert_eq!(sandbox.results("resume cut --rounds 9")["games"], 18);
    assert_eq!(sandbox.timeless_games(&["cut"]), sandbox.timeless_games(&["whole"]));
}

fn ratings_of_named_players_can_be_pooled() {
    let sandbox = Sandbox::new();
    sandbox.results("rate best:level=2 name=two --rounds 6 --out a");
    sandbox.results("rate best:level=3 name=three --rounds 6 --out b");
    let pool = sandbox.results("report --pool a b");
    let players = pool["players"].as_array().unwrap();
    assert!(players.iter().all(|it| it["rating"].is_object()), "{pool}");
    assert!(["two", "three"].iter().all(|name| players.iter().any(|it| it["name"] == *name)));
}

fn a_player_that_takes_no_point_gets_a_warning() {
    let sandbox = Sandbox::new();
    let results = sandbox.results("rate ./fake 'args=--fake crash' --rounds 3");
    assert_eq!(results["endings"], json!({"crash": 6}));
    assert!(results["warnings"].to_string().contains("fake took 0% of the points"), "{results}");
    sandbox.refuses("rate ./absent", "cannot find the engine ./absent");
    sandbox.refuses("rate naive random", "give one player");
}

fn a_gauntlet_that_may_test_the_wrong_player_says_whom_it_tests() {
    let line = format!("run random naive {} depth=1 --gauntlet --rounds 1", fake("x", "none"));
    Sandbox::new().arena(&line).failure(0, "warning: the gauntlet tests random, the first player");
}
