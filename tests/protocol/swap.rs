//! The option `Swap`.

use serde_json::{Value, json};

use crate::common::fourfold;
use crate::{after, best_moves, errors, run};

#[test]
fn the_engine_takes_the_better_side() {
    // The centre wins for the first side, its neighbours draw, and the other columns lose.
    let script: String =
        (1..=7).map(|it| format!("position moves {it}\ngo nodes 9000\n")).collect();
    let lines = run(format!("setoption name Swap value 1\n{script}moves swap\ngo nodes 9000"));
    let swaps: Vec<_> = best_moves(&lines).iter().map(|&it| it == "swap").collect();
    assert_eq!(swaps, [false, false, false, true, false, false, false, false]);
}

#[test]
fn the_engine_offers_a_draw_at_any_level_and_under_any_limit() {
    for (discs, level, limit) in [(1, 10, "nodes 9000"), (3, 10, "depth 2"), (3, 1, "nodes 90000")]
    {
        let mut offers = Vec::new();
        for seed in 1..=8 {
            let mut moves = String::new();
            for _ in 0..discs {
                let lines = run(format!(
                    "setoption name Swap value {discs}\nsetoption name Level value {level}\n\
                     setoption name Seed value {seed}\nposition moves {moves}\ngo {limit}"
                ));
                moves += best_moves(&lines)[0];
            }
            assert_eq!(fourfold(&["solve"], &moves).success(), format!("{moves} 0\n"));
            offers.push(moves);
        }
        assert!(offers.iter().any(|it| *it != offers[0]), "{offers:?}");
    }
}

#[test]
fn the_tightest_limit_gives_a_legal_offer_on_a_wide_board() {
    let script = "go nodes 0\ngo movetime 0\ngo ponder\nstop\n";
    let stdout = fourfold(&["--size", "12x9", "--swap", "3"], script).success();
    let moves: Vec<_> = stdout.lines().filter_map(|it| it.strip_prefix("bestmove ")).collect();
    assert!(moves.len() == 3 && moves.iter().all(|it| ("a"..="l").contains(it)), "{stdout}");
}

#[test]
fn a_solve_ignores_the_rule() {
    let lines =
        run("setoption name Swap value 1\ngo solve scoresonly\nmoves 4\ngo solve scoresonly");
    assert_eq!(best_moves(&lines), ["4", "4"]);
}

#[test]
fn a_swap_out_of_turn_changes_nothing() {
    let lines = run("moves 4 swap\nsetoption name Swap value 2\nsetoption name Swap value 3\n\
                     moves 4 swap\nmoves 445 swap 3\nmoves swap\nquery fen");
    let errors = errors(&lines);
    assert!(errors.len() == 4 && errors[0].starts_with("move 2 'swap': no swap"), "{errors:?}");
    assert_eq!(after(&lines, "response "), ["7/7/7/7/3y3/2yrr2 r"]);
}

#[test]
fn a_review_grades_the_offer_and_the_choice() {
    for (moves, expected) in [
        ("4 swap 4", json!(["mistake", [2], true, "best", 1])),
        ("4 4", json!(["mistake", [2], false, "mistake", 1])),
        ("1 swap", json!(["mistake", [2], true, "mistake", 0])),
        ("3", json!(["best", [], false, null, 0])),
    ] {
        let lines = run(format!("setoption name Swap value 1\nmoves {moves}\nreview"));
        let review: Value = serde_json::from_str(after(&lines, "review ")[0]).unwrap();
        let (it, graded) = (&review["opening"], review["moves"].as_array().unwrap().len());
        let found = json!([it["offer"], it["better_offer"], it["swapped"], it["choice"], graded]);
        assert_eq!(found, expected, "{moves}");
    }
}
