//! The journal is the only state: it resumes, and refuses what it cannot vouch for.

use serde_json::json;

use crate::sandbox::{Sandbox, wait_until};

trials![
    the_sample_of_version_1_opens,
    the_sample_of_version_2_opens,
    the_sample_of_version_3_opens,
    every_line_length_is_stored_and_resumed,
    a_journal_reads_and_resumes_alike_however_it_was_saved,
    a_damaged_journal_is_refused_with_its_line,
    a_run_cut_anywhere_resumes_to_the_same_games,
    a_killed_run_resumes_to_the_same_games,
    an_existing_file_is_never_overwritten_unasked,
];

pub const SAMPLE: &str = include_str!("../data/arena-v1.jsonl");
pub const RUN: &str = "run random alphabeta:depth=2 mcts:nodes=30 --rounds 5";

fn the_sample_of_version_1_opens() {
    let sandbox = Sandbox::new();
    sandbox.write("j", SAMPLE);
    let results = sandbox.results("report j");
    let pairing = &results["matches"][0];
    assert_eq!(pairing["players"], json!(["new", "old"]));
    assert_eq!(
        json!([pairing["wins"], pairing["draws"], pairing["losses"], pairing["pairs"]]),
        json!([5, 0, 1, [0, 0, 1, 0, 2]])
    );
    assert_eq!(results["endings"], json!({"line": 5, "crash": 1}));
    assert_eq!(results["sprt"]["conclusion"], "inconclusive");
}

fn the_sample_of_version_2_opens() {
    let (sandbox, sample) = (Sandbox::new(), include_str!("../data/arena-v2.jsonl"));
    sandbox.write("j", sample);
    assert_eq!(sandbox.results("report j")["rules"], "9x7 connect 5");
    assert!(sandbox.arena("report j").success().contains("Endings: five in a row 1"));
    sandbox.arena("report j --html page").success();
    assert!(sandbox.read("page").contains("five in a row"));
}

fn the_sample_of_version_3_opens() {
    let sandbox = Sandbox::new();
    sandbox.write("j", include_str!("../data/arena-v3.jsonl"));
    let results = sandbox.results("report j");
    assert_eq!([&results["rules"], &results["format"]], ["9x7 with swap 1", "ladder"]);
    assert_eq!([&results["players"][0]["losses"], &results["players"][1]["wins"]], [2, 2]);
    assert!(sandbox.arena("export j --format moves").success().contains("swap"));
}

fn every_line_length_is_stored_and_resumed() {
    let sandbox = Sandbox::new();
    for (length, stored) in [(3, r#","connect":3"#), (4, ""), (6, r#","connect":6"#)] {
        let whole = sandbox.results(&format!("{RUN} --connect {length} --out whole --overwrite"));
        let header = sandbox.read("whole").lines().next().unwrap().to_owned();
        assert!(header.contains(r#""version":3,"#), "{header}");
        assert!(header.contains(&format!(r#""height":6,"diagonals":true{stored}}}"#)), "{header}");
        sandbox.write("cut", header + "\n");
        assert_eq!(sandbox.results("resume cut")["matches"], whole["matches"]);
    }
}

fn a_journal_reads_and_resumes_alike_however_it_was_saved() {
    let sandbox = Sandbox::new();
    sandbox.write("j", SAMPLE);
    let expected = sandbox.arena("report j").success();
    let windows = format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [windows.into_bytes(), SAMPLE.trim_end().into(), utf16] {
        sandbox.write("j", bytes);
        assert_eq!(sandbox.arena("report j").success(), expected);
        assert_eq!(sandbox.arena("resume j").success(), expected);
        assert_eq!(sandbox.read("j"), SAMPLE);
    }
}

fn a_damaged_journal_is_refused_with_its_line() {
    let sandbox = Sandbox::new();
    let lines: Vec<&str> = SAMPLE.lines().collect();
    let with_game = |game: &str| [lines[0], game, lines[2], ""].join("\n");
    for (text, cause) in [
        (String::new(), "j is empty"),
        ("4453\n".to_owned(), "j:1: this is not the header"),
        (SAMPLE.replace("0.05", "NaN"), "arena journal: bad JSON: expected value"),
        (SAMPLE.replace("\"version\":1", "\"version\":4"), "j:1: the journal has version 4"),
        (SAMPLE.replace("\"width\":7", "\"width\":70"), "j:1: bad header"),
        (with_game(&lines[1][..40]), "j:2: bad game record"),
        (with_game(lines[2]), "j:3: this game of round 1 is there twice"),
        (with_game(lines[0]), "j:2: a second header"),
        (
            with_game(&lines[1].replace("\"round\":1", "\"round\":99")),
            "j:2: the game is not in the schedule",
        ),
        (with_game(&lines[1].replace("\"old\"", "\"odd\"")), "j:2: \"odd\" is not a player"),
        (
            with_game(&lines[1].replacen("\"column\":", "\"column\":1", 1)),
            "j:2: move 1: no such column",
        ),
        (with_game(&lines[1].replace("\"line\"", "\"time\"")), "j:2: the result does not follow"),
    ] {
        sandbox.write("j", &text);
        sandbox.refuses("report j", cause);
        sandbox.refuses("resume j", cause);
        assert_eq!(sandbox.read("j"), text);
    }
}

fn a_run_cut_anywhere_resumes_to_the_same_games() {
    let sandbox = Sandbox::new();
    let unbroken = sandbox.results(&format!("{RUN} --out whole"));
    let whole = sandbox.read("whole");
    let after_line =
        |lines: usize| whole.split_inclusive('\n').take(lines).map(str::len).sum::<usize>();
    let mid_pair = after_line(4);
    for (length, tail) in [
        (after_line(1), ""),
        (mid_pair, ""),
        (mid_pair - 1, ""),
        (mid_pair + 30, ""),
        (mid_pair + 1, "\n"),
        (mid_pair, "\0\0\0"),
    ] {
        sandbox.write("cut", whole[..length].to_owned() + tail);
        assert_eq!(sandbox.results("resume cut --concurrency 2")["matches"], unbroken["matches"]);
        assert_eq!(sandbox.timeless_games(&["cut"]), sandbox.timeless_games(&["whole"]));
    }
}

fn a_killed_run_resumes_to_the_same_games() {
    let sandbox = Sandbox::new();
    let run = "run naive alphabeta:depth=3 --openings book --rounds 60";
    let mut arena = sandbox.spawn(&format!("{run} --out killed"));
    wait_until(|| sandbox.read("killed").lines().count() > 3);
    arena.kill().unwrap();
    arena.wait().unwrap();
    assert_eq!(
        sandbox.results("resume killed")["matches"],
        sandbox.results(&format!("{run} --out whole"))["matches"]
    );
    assert_eq!(sandbox.timeless_games(&["killed"]), sandbox.timeless_games(&["whole"]));
}

fn an_existing_file_is_never_overwritten_unasked() {
    let sandbox = Sandbox::new();
    sandbox.write("j", SAMPLE);
    sandbox.write("k", SAMPLE);
    sandbox.refuses("run random naive --out j", "j exists");
    sandbox.refuses("run random --engine cmd=./absent depth=1 --out j --overwrite", "cannot find");
    sandbox.refuses("report --html j k", "j is a journal");
    assert_eq!(sandbox.read("j"), SAMPLE);
    sandbox.results("run random naive --rounds 1 --out j --overwrite");
    assert_eq!(sandbox.games("j").len(), 2);
}
