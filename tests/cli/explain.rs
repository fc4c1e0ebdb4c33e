//! `fourfold explain`, and the explanations in a review.

use serde_json::json;

use crate::{run, run_json};

#[test]
fn an_explanation_is_drawn_and_told() {
    assert_eq!(run("explain 4455", "").success(), include_str!("../data/explain.txt"));
}

#[test]
fn each_idea_has_its_words() {
    for (args, words) in [
        ("121212", "First wins at once on a4."),
        ("44556", "First wins next move. First has a double threat on c1 and g1, and Second"),
        ("--size 9x7 --nodes 50000 4455", "First wins in 2 moves. After "),
        ("startpos", "First wins in 21 moves. After d1 d2 "),
        ("344344343766", "First has stacked threats on e2 and e3"),
        ("43445434436756556", "forcing sequence: First must block each time (f4 c5 c6 e5)"),
        ("554644435", "Second wins by zugzwang with the even threat on c4"),
        ("64442", "After d4, Second follows up (claimeven)"),
        ("--size 7x7 --nodes 300000 2", "Second wins. For example, after d1 "),
        ("3", "Best play draws. After "),
        // The lines of an analysis stop short of this one's idea.
        ("44445333352", "Second wins in 15 moves. After "),
    ] {
        let text = run(&format!("explain {args}"), "").success();
        assert!(text.contains(words), "{args}: {text}");
    }
}

#[test]
fn json_has_the_cells_that_matter() {
    let it = &run_json("explain 44556", "")[0];
    assert_eq!([&it["idea"], &it["player"], &it["verdict"]], ["double_threat", "first", "win"]);
    assert_eq!(it["threats"], json!([{"column": 2, "row": 0}, {"column": 6, "row": 0}]));
    assert_eq!([&it["line"], &it["moves_to_end"]], [&json!([]), &json!(1)]);
}

#[test]
fn a_position_with_no_explanation_says_why() {
    run("explain 1212121", "").failure(2, "the game is over");
    let open = run("explain --size 12x9 --nodes 100 startpos", "");
    open.failure(1, "");
    assert!(open.stdout.contains("not proven within the limit"), "{open:?}");
    run("explain 4444444", "").failure(2, "the column is full");
}

#[test]
fn a_review_says_what_each_mistake_allowed_and_where_the_loser_could_have_held_out() {
    let review = &run_json("review 226744515337466544", "")[0];
    let moves = review["moves"].as_array().unwrap();
    assert!(moves.iter().all(|it| it["allowed"].is_object() == (it["grade"] == "mistake")));
    let review = &run_json("review 4141414", "")[0];
    assert_eq!([&review["longest_resistance"], &review["moves"][5]["resistance"]], [5, 7]);
    let text = run("review 4141414", "").success();
    assert!(text.contains("Second could have held out 7 moves longer with 4 at move 6."), "{text}");
    assert_eq!(run_json("review 4455326", "")[0]["longest_resistance"], json!(null));
    let text = run("review --size 7x7 --nodes 2000", "7/7/7/7/3r3/3r3/yy1r3 y moves 34").success();
    assert!(text.contains("could have held out at least "), "{text}");
}
