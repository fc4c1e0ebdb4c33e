//! What `fourfold` and `arena` write reads back with the same meaning, under all rules.

use std::process::Command;

use fourfold::formats::format_line;
use fourfold::{Column, Conventions, Notation, Position, PositionReader, Record, Rules};
use fourfold::{ScoreColumn, Setup};
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::{common, run};

fn all_rules() -> Vec<Rules> {
    let sides = || Rules::MIN_SIDE..=Rules::MAX_SIDE;
    let sizes = sides().flat_map(|width| sides().flat_map(move |it| Rules::new(width, it)));
    let lengths = || Rules::MIN_LINE_LENGTH..=Rules::MAX_LINE_LENGTH;
    let games = sizes.flat_map(|size| lengths().flat_map(move |it| size.with_line_length(it)));
    games.flat_map(|rules| [rules, rules.with_diagonals(false)]).collect()
}

/// For all rules, a random game of `fewest` moves or more, which may be over.
fn games(seed: u64, fewest: usize) -> Vec<Setup> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let game = |rules: Rules| {
        let (mut position, mut moves) = (Position::new(rules), Vec::new());
        let most = if rng.random() { rules.cells() } else { 3 };
        for _ in 0..rng.random_range(fewest..=most) {
            let Some((column, child)) = position.children().choose(&mut rng) else { break };
            position = child;
            moves.push(column);
        }
        Setup { position, moves: Some(moves) }
    };
    all_rules().into_iter().map(game).collect()
}

/// `setup` as a file of its own.
fn file(setup: &Setup) -> String {
    format!("{}\n{setup}\n", format_line(setup.position.rules()))
}

#[track_caller]
fn read(conventions: impl Into<Conventions>, scores: ScoreColumn, text: &str) -> Vec<Record> {
    let reader = PositionReader::new("f".into(), text.as_bytes(), conventions, scores);
    reader.collect::<Result<_, _>>().unwrap_or_else(|error| panic!("{error}\n{text}"))
}

#[track_caller]
fn setups(conventions: impl Into<Conventions>, text: &str) -> Vec<Setup> {
    read(conventions, ScoreColumn::Ignored, text).into_iter().map(|it| it.setup).collect()
}

#[test]
fn position_files_read_back() {
    for (setup, zero_based) in
        (0..8).flat_map(|seed| games(seed, 0).into_iter().zip([seed < 4; 600]))
    {
        let mut conventions = Conventions::from(setup.position.rules());
        conventions.zero_based = zero_based;
        let notation = if zero_based { Notation::ZeroBased } else { Notation::Digits };
        for setup in [setup.position.into(), setup] {
            for score in -3..=3 {
                let text =
                    format!("{}\n{} {score}\n", format_line(conventions), setup.written(notation));
                assert_eq!(setups(Rules::STANDARD, &text), std::slice::from_ref(&setup), "{text}");
                let record = read(Rules::STANDARD, ScoreColumn::Required, &text).remove(0);
                assert_eq!((&record.setup, record.score.unwrap().value()), (&setup, score));
            }
        }
    }
}

/// As text, one move in digits and its scores can look like several moves. Those start at two.
#[test]
fn the_output_of_solve_reads_back_under_the_same_rules() {
    for (flags, fewest) in [("", 2), ("--analyze", 2), ("--json", 0), ("--json --analyze", 0)] {
        let given = games(1, fewest).into_iter().flat_map(|it| [it.position.into(), it]);
        let given: Vec<Setup> = given.collect();
        let input: String = given.iter().map(file).collect();
        let solve =
            |flags: &str| run(&format!("solve --nodes 0 --hash 1 --no-network {flags}"), &input);
        let printed = solve(flags).stdout;
        let numbers = solve(&format!("--json {}", flags.replace("--json", ""))).stdout;
        assert_eq!(printed.lines().count(), given.len());
        for ((line, numbers), setup) in printed.lines().zip(numbers.lines()).zip(given) {
            let (rules, numbers) = (setup.position.rules(), numbers.parse::<Value>().unwrap());
            assert_eq!(setups(rules, line), [setup], "{line}");
            if numbers.get("bounds").is_none() {
                let record = read(rules, ScoreColumn::Required, line).remove(0);
                let columns = record.column_scores.iter().map(|it| it.map(|it| it.value()));
                match numbers.get("scores") {
                    Some(scores) => assert_eq!(*scores, json!(columns.collect::<Vec<_>>())),
                    None => assert_eq!(numbers["score"], record.score.unwrap().value()),
                }
            }
        }
    }
}

#[test]
fn the_protocols_boards_and_json_bring_their_rules() {
    let games = games(2, 0);
    let script = |Setup { position, moves }: &Setup| {
        let rules = position.rules();
        let option = |name, value: String| format!("setoption name {name} value {value}\n");
        [
            option("Connect", "3".into()),
            option("Size", format!("{}x{}", rules.width(), rules.height())),
            option("Connect", rules.line_length().to_string()),
            option("Diagonals", rules.diagonals().to_string()),
            format!("position moves {}\n", Notation::pack(rules, moves.as_ref().unwrap())),
            "d\nquery position\nanalyze depth 1\nreview depth 1\n".into(),
        ]
        .concat()
    };
    let replies =
        run("--hash 1 --no-network", games.iter().map(script).collect::<String>()).success();
    let (mut games, mut board) = (games.into_iter().peekable(), String::new());
    for line in replies.lines().filter(|line| !line.starts_with("info")) {
        let shown = Setup::from(games.peek().unwrap().position);
        match line.split_once(' ').unwrap() {
            ("response", json) => {
                assert_eq!(setups(Rules::STANDARD, json), std::slice::from_ref(&shown));
                assert_eq!(setups(Rules::STANDARD, &std::mem::take(&mut board)), [shown]);
            }
            ("analysis", json) => assert_eq!(setups(Rules::STANDARD, json), [shown]),
            ("review", json) => assert_eq!(
                setups(Rules::STANDARD, json)[0].position,
                games.next().unwrap().position
            ),
            _ => board.extend([line, "\n"]),
        }
    }
    assert_eq!(games.next(), None);
}

#[test]
fn the_arenas_exports_bring_their_rules() {
    let folder = tempfile::tempdir().unwrap();
    let sample = include_str!("../data/arena-v2.jsonl").lines().next().unwrap();
    let (mut header, mut names) = (sample.parse::<Value>().unwrap(), Vec::new());
    let games = games(3, 0);
    for Setup { position, moves } in &games {
        let (rules, moves) = (position.rules(), moves.as_ref().unwrap());
        header["tournament"]["openings"] = json!([""]);
        header["tournament"]["rules"] = json!({
            "width": rules.width(), "height": rules.height(),
            "connect": rules.line_length(), "diagonals": rules.diagonals(),
        });
        let mover_loses = if moves.len() % 2 == 0 { "0-1" } else { "1-0" };
        let (result, reason) = match position.outcome() {
            None => (mover_loses, "crash"),
            Some(fourfold::Outcome::Draw) => ("1/2-1/2", "full_board"),
            Some(_) => (mover_loses, "line"),
        };
        let record = |it: &Column| json!({"column": it.number(), "ms": 1, "score": {"mate": -2}});
        let game = json!({
            "round": 1, "first": "deep", "second": "shallow", "opening": "", "result": result,
            "reason": reason, "moves": moves.iter().map(record).collect::<Vec<_>>(),
        });
        names.push(names.len().to_string());
        std::fs::write(folder.path().join(names.last().unwrap()), format!("{header}\n{game}\n"))
            .unwrap();
    }
    for format in ["pgn", "moves"] {
        let mut arena = Command::new(env!("CARGO_BIN_EXE_arena"));
        arena.args(["export", "--format", format]).args(&names).current_dir(&folder);
        assert_eq!(setups(Rules::STANDARD, &common::run(arena, "").stdout), games);
    }
}
