use serde_json::json;

use crate::{run, run_json};

#[test]
fn each_legal_move_gets_a_count() {
    assert_eq!(run("perft 0", "").success(), "nodes 1\n");
    assert_eq!(
        run("perft 1 444444", "").success(),
        "1: 1\n2: 1\n3: 1\n5: 1\n6: 1\n7: 1\nnodes 6\n"
    );
    assert_eq!(run("perft 1 1212121", "").success(), "nodes 0\n");
    assert!(run("perft 2 121212", "").success().starts_with("1: 0\n2: 7\n"));
    assert!(run("perft 1 --size 10x4", "").success().ends_with("j: 1\nnodes 10\n"));
}

#[test]
fn a_fen_sets_the_size() {
    let moves = ["1", "2", "3", "4"].map(|column| json!({"move": column, "nodes": 4}));
    let expected = json!({"depth": 2, "moves": moves, "nodes": 16});
    assert_eq!(run_json("perft 2 4/4/4/4 r", ""), [expected]);
}

#[test]
fn distinct_positions_start_at_the_given_ply() {
    let expected = "ply 6 positions 1 finished 0\nply 7 positions 7 finished 1\n";
    assert_eq!(run("perft --unique 1 121212", "").success(), expected);
}
