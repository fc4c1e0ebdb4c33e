//! Searches that `stop` or a clock cuts short, and the state that they leave.

use crate::common::Dialogue;
use crate::{after, best_moves, results, run};

/// How full the tables are after the last search of `script`.
fn last_hashfull(script: &str) -> String {
    let lines = run(format!("setoption name Size value 9x7\n{script}\ngo depth 40 nodes 100000\n"));
    let (_, rest) = lines[lines.len() - 2].split_once(" hashfull ").unwrap();
    rest.split(' ').next().unwrap().to_owned()
}

#[test]
fn an_option_sent_during_a_search_applies_after_it() {
    let (small, large) = ("setoption name Hash value 1", "setoption name Hash value 32");
    let changed = last_hashfull(&format!("{small}\ngo infinite\n{large}\nstop"));
    assert_eq!(changed, last_hashfull(large));
    assert_ne!(changed, last_hashfull(small));
}

#[test]
fn a_solve_ended_by_stop_gives_bounds_and_later_solves_are_right() {
    let mut engine = Dialogue::start(&["--no-book"]);
    engine.send("go solve");
    engine.lines_until("info depth 8 ");
    engine.send("stop\nposition moves 44455554221\ngo solve");
    let stopped = engine.lines_until("bestmove");
    assert!(stopped.iter().all(|line| !line.contains("exact")), "{stopped:?}");
    let (lower, upper) = after(&stopped, "info string bounds ")[0].split_once(' ').unwrap();
    assert!((lower.parse::<i8>().unwrap()..=upper.parse().unwrap()).contains(&1));
    assert!(results(&engine.lines_until("bestmove"))[0].score.ends_with("exact -15"));
}

#[test]
fn a_short_clock_ends_a_search_with_a_large_table_and_no_book() {
    let lines = run("setoption name Hash value 1024\nsetoption name UseBook value false\n\
         go depth 42 wtime 100 btime 100\ngo wtime 50 winc 1000 btime 50 binc 1000\n");
    assert_eq!(
        best_moves(&lines).into_iter().filter(|&it| crate::is_one_of("1234567", it)).count(),
        2
    );
    assert!(results(&lines).iter().all(|info| info.depth < 42 && !info.score.contains("exact")));
}
