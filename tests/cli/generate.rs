//! `generate`, and the files in `positions/` that it made.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use fourfold::formats::read_openings;
use fourfold::{Position, Rules, Score};

use crate::{rows, run, run_json};

const SUITE_BOARDS: [&str; 4] = ["7x6", "7x7", "8x8", "7x6-no-diagonals"];

fn assert_distinct(positions: impl IntoIterator<Item = Position>) {
    let mut seen = HashSet::new();
    for position in positions {
        assert!(
            !seen.contains(&position.mirrored()) && seen.insert(position),
            "{}",
            position.fen()
        );
    }
}

#[test]
fn a_suite_has_distinct_positions_of_its_phase_and_difficulty() {
    let rules: Rules = "6x5".parse().unwrap();
    for (class, plies, lengths) in [
        ("begin --difficulty easy", 1..=10, 1..=13),
        ("middle --difficulty medium", 11..=20, 14..=27),
        ("end --difficulty easy", 21..=30, 1..=13),
    ] {
        let suite = run(&format!("generate --size 6x5 --count 30 --phase {class}"), "").success();
        assert_eq!(run_json("suite -", &suite)[0]["positions"], 30);
        assert_distinct(rows(&suite).iter().map(|row| {
            let position = Position::from_moves(rules, row[0]).unwrap();
            let length = Score::new(row[1].parse().unwrap()).plies_to_end(&position);
            assert!(plies.contains(&position.ply()) && lengths.contains(&length), "{row:?}");
            position
        }));
    }
}

#[test]
fn the_seed_alone_decides_a_suite() {
    let committed = fs::read_to_string("positions/7x6/middle-easy.txt").unwrap();
    let generate = |flags| run(&format!("generate --count 50 {flags}"), "").success();
    for flags in ["--seed 1", "--seed 1 --threads 3 --hash 1"] {
        assert!(committed.replace('\r', "").starts_with(&generate(flags)), "{flags}");
    }
    assert_ne!(generate("--seed 2"), generate("--seed 1"));
}

#[test]
fn openings_are_repeatable_and_distinct_on_any_board() {
    for size in ["7x6", "5x4", "12x9"] {
        let generate =
            || run(&format!("generate --openings --count 20 --size {size}"), "").success();
        let openings = generate();
        assert_eq!((rows(&openings).len(), &openings), (20, &generate()));
        let position =
            |row: Vec<&str>| Position::from_moves(size.parse().unwrap(), row[0]).unwrap();
        assert_distinct(rows(&openings).into_iter().map(position));
    }
}

#[test]
fn openings_that_the_solver_can_finish_are_draws() {
    let openings = run("generate --openings --count 30 --size 5x5 --nodes 10000000", "").success();
    let solved = run_json("solve", openings);
    assert!(solved.len() == 30 && solved.iter().all(|line| line["score"] == 0), "{solved:?}");
}

/// As cutegames does: it skips comments, and sends every other line after `position fen`.
#[test]
fn openings_as_fens_are_the_same_positions_and_can_follow_position_fen() {
    let generate =
        |flag| run(&format!("generate --openings --count 5 --size 8x7 {flag}"), "").success();
    let (moves, fens) = (generate(""), generate("--fen"));
    let fens: Vec<&str> = fens.lines().filter(|line| !line.starts_with('#')).collect();
    let fen = |row: Vec<&str>| Position::from_moves("8x7".parse().unwrap(), row[0]).unwrap().fen();
    assert_eq!(fens, rows(&moves).into_iter().map(fen).collect::<Vec<_>>());

    let script: String =
        fens.iter().map(|fen| format!("position fen {fen}\nquery gameover\n")).collect();
    assert_eq!(crate::common::fourfold(&[], script).success(), "response false\n".repeat(5));
}

#[test]
fn running_out_of_positions_is_an_error() {
    let finished = run("generate --openings --size 4x4 --plies 1 --count 3", "");
    assert_eq!((finished.code, rows(&finished.stdout).len()), (Some(2), 2));
    assert!(finished.stderr.contains("found only 2"), "{finished:?}");
}

#[test]
fn the_quick_committed_suites_hold() {
    for board in SUITE_BOARDS {
        for suite in ["end-easy", "middle-easy"] {
            let summary =
                &run_json(&format!("suite --no-book positions/{board}/{suite}.txt"), "")[0];
            assert!(summary["positions"].as_u64() >= Some(100), "{summary}");
        }
    }
}

#[test]
fn the_committed_openings_are_distinct_unfinished_games() {
    for size in ["7x6", "7x7", "8x8", "9x7", "10x6"] {
        let path = Path::new("positions").join(size).join("openings.txt");
        let openings =
            read_openings(&path, size.parse::<fourfold::Rules>().unwrap().into(), None).unwrap();
        assert!(openings.len() >= 200);
        assert_distinct(openings.iter().map(|opening| opening.position));
    }
}
