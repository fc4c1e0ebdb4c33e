//! `go solve`.

use fourfold::{Outcome, Player, Position, Rules};

use crate::{after, best_moves, infos, results, run};

fn exact(score: &str) -> &str {
    score.split_once(" exact ").unwrap().1
}

#[test]
fn scores_are_exact_with_the_smallest_table_and_any_strategy() {
    let solves =
        ["4455", "44556", "44455554221"].map(|it| format!("position moves {it}\ngo solve\n"));
    let setup = "setoption name Hash value 1\nsetoption name Strategy value random\n\
                 setoption name UseBook value false\n";
    let results = results(&run(format!("{setup}{}", solves.concat())));
    assert!(results.iter().map(|info| exact(&info.score)).eq(["18", "-18", "-15"]));
}

#[test]
fn lines_end_in_the_win_with_a_warm_table_or_not() {
    for (moves, plies) in [("4455", 3), ("226744515337", 17)] {
        let results = results(&run(format!("position moves {moves}\ngo solve\ngo solve\n")));
        assert_eq!(results.iter().map(|info| info.pv.len()).collect::<Vec<_>>(), [plies; 2]);
        for info in results {
            let end =
                Position::from_moves(Rules::STANDARD, &(moves.to_owned() + &info.pv.concat()));
            assert_eq!(end.unwrap().outcome(), Some(Outcome::Win(Player::First)));
        }
    }
}

#[test]
fn multipv_scores_every_column() {
    for (moves, expected) in [
        ("226744515337", "-1 0 -1 7 6 -2 0"),
        ("662144373551", "0 -2 6 7 -1 0 -1"),
        ("475772722323", "-14 4 4 3 4 -3 4"),
    ] {
        let mut infos =
            infos(&run(format!("setoption name MultiPV value 7\nmoves {moves}\ngo solve")));
        let mut last = infos.split_off(infos.len() - 7);
        last.sort_by_key(|info| info.pv[0].clone());
        assert_eq!(last.iter().map(|it| exact(&it.score)).collect::<Vec<_>>().join(" "), expected);
    }
}

#[test]
fn scores_alone_are_the_same_scores_with_lines_of_one_move() {
    let [full, alone] = ["", "scoresonly"].map(|flag| {
        let script =
            format!("setoption name MultiPV value 7\nmoves 475772722323444\ngo solve {flag}");
        let mut infos = infos(&run(script));
        infos.split_off(infos.len() - 7)
    });
    for (full, alone) in full.iter().zip(&alone) {
        assert_eq!((&alone.score, &alone.pv[..]), (&full.score, &full.pv[..1]));
    }
    assert!(full.iter().any(|info| info.pv.len() > 1));
}

#[test]
fn a_weak_result_is_a_bound_unless_it_is_a_draw() {
    let lines = run("moves 4455\ngo solve weak\nmoves 6\ngo solve weak\n\
         position moves 226744515337\ngo solve weak searchmoves 1 2 3\n");
    let scores: Vec<_> = results(&lines).into_iter().map(|info| info.score).collect();
    assert_eq!(scores, ["mate 2 lowerbound", "mate -1 upperbound", "cp 0 exact 0"]);
    assert_eq!(best_moves(&lines)[2], "2");
}

#[test]
fn a_stopped_solve_gives_true_bounds_and_spoils_nothing() {
    let lines = run(
        "moves 475772722323\ngo solve nodes 0\ngo solve nodes 200\ngo solve depth 5\ngo solve\n",
    );
    let exact_ones = results(&lines).into_iter().map(|info| info.score.ends_with("exact 4"));
    assert_eq!(exact_ones.collect::<Vec<_>>(), [false, false, false, true]);
    let bounds = after(&lines, "info string bounds ");
    assert_eq!(bounds.len(), 3);
    for (lower, upper) in bounds.iter().map(|text| text.split_once(' ').unwrap()) {
        assert!((lower.parse::<i8>().unwrap()..=upper.parse().unwrap()).contains(&4));
    }
}

#[test]
fn a_limited_solve_finishes_every_line_that_its_nodes_allow() {
    let solve = |limit: &str| {
        let mut infos = infos(&run(format!("setoption name MultiPV value 7\ngo solve {limit}")));
        infos.split_off(infos.len() - 7)
    };
    let free = solve("");
    let limited = solve(&format!("nodes {}", free[0].nodes + 1000));
    assert!(limited.iter().map(|it| it.pv.len()).eq(free.iter().map(|it| it.pv.len())));
    assert!(free.iter().all(|it| it.pv.len() >= 40));
}

#[test]
fn an_easy_solve_takes_no_search_and_one_line() {
    let lines = run("moves 44455554221\ngo solve scoresonly\n");
    assert_eq!((lines.len(), exact(&infos(&lines)[0].score)), (2, "-15"));
}

#[test]
fn a_second_solve_finds_its_answers_in_the_table() {
    for moves in ["434435", "44455554221", "226744515337", "662144373551", "475772722323"] {
        let solve = format!("position moves {moves}\ngo solve scoresonly\n");
        let options = "setoption name UseBook value false\nsetoption name UseNetwork value false";
        let results = results(&run(format!("{options}\n{solve}{solve}")));
        assert!(results[1].nodes < 100, "{moves}: {} nodes", results[1].nodes);
    }
}
