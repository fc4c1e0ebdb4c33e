//! Games leave the arena as PGN, and as lists of moves that `fourfold` reads.

use serde_json::json;

use crate::common::fourfold;
use crate::journal::SAMPLE;
use crate::sandbox::{ONE_ROUND, Sandbox, fake};

trials![
    pgn_has_the_tags_and_a_comment_for_each_move,
    a_journal_of_the_first_release_is_exported_in_the_order_of_its_schedule,
    solve_reads_the_moves_whatever_the_names_and_the_rules,
    review_reads_both_formats,
    a_bad_journal_exports_nothing,
];

fn pgn_has_the_tags_and_a_comment_for_each_move() {
    let sandbox = Sandbox::new();
    let quoted = fake(r#"'a"]\{é'"#, "none");
    sandbox.results(&format!("run {quoted} {} --each depth=1 {ONE_ROUND}", fake("b", "crash")));
    let (mut header, mut game) = (sandbox.header("j"), sandbox.games("j").remove(0));
    header["started"] = json!("2031-02-03T04:05:06Z");
    game["moves"] = json!([
        {"column": 1, "ms": 74.4, "score": {"cp": -6}, "depth": 8},
        {"column": 1, "ms": 2000, "score": {"mate": -2}, "bound": "upper"},
        {"column": 7, "ms": 0.1},
    ]);
    sandbox.write("j", format!("{header}\n{game}\n"));
    let expected = r#"[Event "?"]
[Site "?"]
[Date "2031.02.03"]
[Round "1"]
[White "a\"]\\{é"]
[Black "b"]
[Result "1-0"]
[PlyCount "7"]
[Rules "7x6"]
[Termination "abandoned"]
[Variant "connect4"]

1. d1 {book} 1... d2 {book} 2. e1 {book} 2... c1 {book} 3. a1 {-0.06/8 0.074s}
3... a2 {<=-M4 2.000s} 4. g1 {0.000s} {crash} 1-0

"#;
    assert_eq!(sandbox.arena("export j").success(), expected);
}

fn a_journal_of_the_first_release_is_exported_in_the_order_of_its_schedule() {
    let sandbox = Sandbox::new();
    sandbox.write("j", SAMPLE);
    let pgn = sandbox.arena("export j").success();
    assert_eq!(pgn.matches("[Date \"????.??.??\"]").count(), 6);
    assert!(pgn.contains("{+M15/8 ") && pgn.lines().all(|line| line.len() < 80), "{pgn}");
    let moves = sandbox.arena("export j --format moves").success();
    let last = "7527341754447575 # round 3: old against new, 0-1 (crash)";
    assert_eq!(moves.lines().nth(6), Some(last));

    let mut lines: Vec<&str> = SAMPLE.lines().collect();
    lines[1..].reverse();
    sandbox.write("j", lines.join("\n"));
    assert_eq!(sandbox.arena("export j").success(), pgn);
}

fn solve_reads_the_moves_whatever_the_names_and_the_rules() {
    let sandbox = Sandbox::new();
    let names = r#"'random:name="4453;1' 'naive:name=# fourfold positions v1 4x4;|"'"#;
    sandbox.results(&format!("run {names} --rounds 2 --out a"));
    sandbox.results(&format!("run {names} --rounds 1 --size 10x6 --no-diagonals --out b"));
    let moves = sandbox.arena("export a b --format moves").success();
    let solved = fourfold(&["solve"], &moves).success();
    let games = [sandbox.games("a"), sandbox.games("b")].concat();
    assert_eq!(solved.lines().count(), games.len());
    for (line, game) in solved.lines().zip(games) {
        let (opening, played) =
            (game["opening"].as_str().unwrap(), game["moves"].as_array().unwrap());
        let (position, _) = line.split_once(' ').unwrap();
        assert!(position.starts_with(opening) && position.len() == opening.len() + played.len());
    }

    sandbox.write("book", "startpos\n");
    sandbox.results(&format!("run random {} depth=1 {ONE_ROUND}", fake("x", "crash")));
    assert!(sandbox.arena("export j --format moves").success().contains("\nstartpos # round 1"));
}

fn review_reads_both_formats() {
    let sandbox = Sandbox::new();
    sandbox.results("run random naive --size 5x4 --rounds 2 --out j");
    let [moves, pgn] = ["moves", "pgn"].map(|format| {
        let games = sandbox.arena(&format!("export j --format {format}")).success();
        fourfold(&["review", "--exact"], games).success()
    });
    let [(moves, _), (pgn, summary)] = [&moves, &pgn].map(|it| it.split_once("Summary").unwrap());
    assert!(summary.contains("\nnaive: 4 games, ") && summary.contains("\nrandom: 4 games, "));
    assert_eq!(moves.lines().filter(|line| line.starts_with("First:")).count(), 4, "{moves}");
    assert_eq!(pgn, moves);
}

fn a_bad_journal_exports_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("j", SAMPLE);
    sandbox.write("bad", SAMPLE.replace("\"crash\"", "\"line\""));
    sandbox.refuses("export j bad", "bad:7: the result does not follow from the moves");
    sandbox.refuses("export book", "book:1: this is not the header of an arena journal");
}
