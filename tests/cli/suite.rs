use crate::{run, run_json};

const MIDDLE: &str = "positions/7x6/middle-easy.txt";

#[test]
fn a_wrong_score_is_named_and_fails_the_run() {
    let finished = run("suite -", "4455 18\n44556 -17\n44x 1\n");
    assert_eq!(finished.code, Some(1));
    assert!(finished.stdout.starts_with("stdin: 2 positions, 1 wrong, 1 bad lines, mean "));
    let expected = "stdin:2: wrong score for 44556: the file has -17, the solver -18\n\
                    stdin:3: move 3 'x': not a move\n";
    assert_eq!(finished.stderr, expected);
}

#[test]
fn a_weak_check_compares_only_the_result() {
    assert_eq!(run_json("suite --weak -", "4455 1\n44556 -17\n")[0]["wrong"], 0);
    assert_eq!(run("suite --weak -", "4455 0\n").code, Some(1));
}

#[test]
fn a_file_without_positions_is_no_success() {
    let finished = run("suite -", "# nothing\n");
    assert_eq!(finished.code, Some(1));
    assert_eq!(finished.stderr, "stdin: the file has no positions\n");
}

#[test]
fn a_cold_run_learns_nothing_from_earlier_positions() {
    let nodes = |flags: &str, copies| {
        let input = "226744515337 7\n".repeat(copies);
        run_json(&format!("suite --no-book --hash 4 {flags} -"), input)[0]["nodes"]
            .as_u64()
            .unwrap()
    };
    assert_eq!(nodes("--cold", 2), 2 * nodes("", 1));
    assert!(nodes("", 2) < 2 * nodes("", 1));
}

#[test]
fn each_file_starts_with_an_empty_table() {
    let files = run_json(&format!("suite --no-book {MIDDLE} {MIDDLE}"), "");
    assert_eq!(files[0]["nodes"], files[1]["nodes"]);
}

#[test]
fn a_player_is_graded_by_the_scores_of_its_moves() {
    let grade = |depth: usize| {
        let summary = &run_json(&format!("suite --strategy best --depth {depth} {MIDDLE}"), "")[0];
        ["positions", "kept_result", "optimal"].map(|key| summary[key].as_u64().unwrap())
    };
    // Perfect play from an easy position ends within 13 plies, so this depth sees it all.
    let [positions, kept, optimal] = grade(14);
    assert_eq!((kept, optimal), (positions, positions));
    let [_, kept, optimal] = grade(1);
    assert!(0 < optimal && optimal < kept && kept < positions, "{optimal} {kept}");
}

#[test]
fn a_level_that_would_change_nothing_is_refused() {
    let finished = run(&format!("suite --strategy naive --level 3 {MIDDLE}"), "");
    assert_eq!(finished.code, Some(2));
    assert_eq!(finished.stderr, "error: only best has levels, not naive\n");
}

#[test]
fn a_player_cannot_be_graded_in_a_finished_game() {
    let finished = run("suite --strategy best --depth 1 -", "1212121 -18\n");
    assert_eq!(finished.code, Some(1));
    assert!(finished.stderr.starts_with("stdin:1: the game is over"));
}

#[test]
fn a_player_is_graded_where_its_choice_matters_beside_random_play() {
    // The first has a move to block, the second is lost, and the third has two wins in two.
    let positions = run("solve", "12121\n44556\n4455\n").success();
    let grade = &run_json("suite --strategy alphabeta --depth 1 -", &positions)[0]["grade"];
    let solved = run_json("solve --analyze", "12121\n4455\n");
    let random = solved.iter().map(|it| {
        let signs = it["scores"].as_array().unwrap().iter().map(|it| it.as_i64().unwrap().signum());
        let best = signs.clone().max().unwrap();
        signs.filter(|&it| it == best).count() as f64 / 14.0
    });
    let all = &grade["phases"][1];
    assert_eq!((all["phase"].as_str(), all["positions"].as_u64()), (Some("all"), Some(2)));
    assert!((all["keeps_result"]["random"].as_f64().unwrap() - random.sum::<f64>()).abs() < 1e-9);
    let text = run("suite --strategy alphabeta --depth 1 -", positions).success();
    assert!(text.contains("Worst moves:\n  7/7/7/r6/ry5/ry5 y: 4 loses (-18), but 1 "), "{text}");
}
