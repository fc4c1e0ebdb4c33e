//! An engine that misbehaves in a game loses that game, for a named reason, and nothing more.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, fake};

trials![
    illegal_moves_lose_and_keep_their_text,
    a_full_column_is_an_illegal_move,
    a_crash_keeps_its_status_and_last_words,
    a_late_reply_loses_on_time_and_reaches_no_other_game,
    a_clock_runs_down_over_several_moves,
    a_margin_forgives_a_late_reply,
    a_hang_is_named_under_every_kind_of_limit,
    endless_output_does_not_hold_off_the_timeout,
    stray_output_does_no_harm,
    #[cfg(unix)]
    an_engine_that_never_reads_blocks_nothing,
];

/// Plays a pair between a sound engine and one with `quirk` and `keys`, and gives the games.
fn pair(sandbox: &Sandbox, quirk: &str, keys: &str) -> Vec<Value> {
    let (bad, good) = (fake("bad", quirk), fake("good", "none"));
    let played = sandbox
        .results(&format!("run {bad} {keys} {good} depth=1 --openings book --rounds 1 --out j"));
    assert_eq!(sandbox.results("report j"), played, "the record replays");
    sandbox.games("j")
}

/// Checks that the bad engine loses both games for `reason`, and gives the first fault.
#[track_caller]
fn convicted(sandbox: &Sandbox, quirk: &str, keys: &str, reason: &str) -> Value {
    let games = pair(sandbox, quirk, keys);
    let endings: Vec<_> =
        games.iter().map(|game| json!([game["first"], game["result"], game["reason"]])).collect();
    assert_eq!(
        endings,
        [json!(["bad", "0-1", reason]), json!(["good", "1-0", reason])],
        "{quirk}: {games:#?}"
    );
    games[0]["fault"].clone()
}

fn illegal_moves_lose_and_keep_their_text() {
    for (reply, cause) in [
        ("bestmove 0", "no such column: columns count from 1"),
        ("bestmove 8", "no such column: the board has 7"),
        ("bestmove 44", "it names more than one move"),
        ("bestmove", "it names no move"),
        ("bestmove none", "not a move"),
        ("bestmove P@d1", "a disc in that column lands on row 3"),
    ] {
        let fault = convicted(&Sandbox::new(), &format!("say {reply}"), "depth=1", "illegal_move");
        assert_eq!(fault["detail"], format!("\"{reply}\": {cause}"));
    }
}

fn a_full_column_is_an_illegal_move() {
    let sandbox = Sandbox::new();
    sandbox.write("book", "111111");
    let fault = convicted(&sandbox, "blind", "depth=1", "illegal_move");
    assert_eq!(fault["detail"], "\"bestmove 1\": the column is full");
}

fn a_crash_keeps_its_status_and_last_words() {
    let sandbox = Sandbox::new();
    let fault = convicted(&sandbox, "crash-later", "depth=1", "crash");
    assert!(fault["exit_status"].as_str().unwrap().ends_with(": 3"), "{fault}");
    assert_eq!(fault["stderr"][0], "trace 42");
    assert_eq!(fault["stderr"][9], "</script><b>out of \x1b[31mcheese");
    // A fresh process made its one move in the second game too.
    let lengths: Vec<_> =
        sandbox.games("j").iter().map(|game| game["moves"].as_array().unwrap().len()).collect();
    assert_eq!(lengths, [2, 3]);
}

fn a_late_reply_loses_on_time_and_reaches_no_other_game() {
    let sandbox = Sandbox::new();
    convicted(&sandbox, "slow 400", "st=0.1", "time");
    assert_eq!(
        sandbox.games("j")[1]["moves"].as_array().unwrap().len(),
        1,
        "only the good engine moved"
    );
}

fn a_clock_runs_down_over_several_moves() {
    convicted(&Sandbox::new(), "slow 150", "tc=0.4", "time");
}

fn a_margin_forgives_a_late_reply() {
    let games = pair(&Sandbox::new(), "slow 20", "st=0.001 timemargin=60000");
    assert!(games.iter().all(|game| game["reason"] == "line"), "{games:#?}");
    assert!(games[0]["moves"][0]["ms"].as_f64().unwrap() >= 20.0);
}

fn a_hang_is_named_under_every_kind_of_limit() {
    std::thread::scope(|scope| {
        for limit in ["depth=1", "nodes=1", "st=0.01", "tc=0.01"] {
            scope.spawn(move || {
                convicted(&Sandbox::new(), "hang", &format!("{limit} timeout=2"), "hang")
            });
        }
    });
}

fn endless_output_does_not_hold_off_the_timeout() {
    std::thread::scope(|scope| {
        for quirk in ["babble", "endless-line"] {
            scope.spawn(move || convicted(&Sandbox::new(), quirk, "depth=1 timeout=2", "hang"));
        }
    });
}

fn stray_output_does_no_harm() {
    let games_with = |quirk| {
        let sandbox = Sandbox::new();
        pair(&sandbox, quirk, "depth=1");
        sandbox.timeless_games(&["j"])
    };
    let clean = games_with("none");
    for quirk in
        ["bad-bytes", "twice", "chatter bestmoves are rare", "chatter info score cp 1e99 depth"]
    {
        assert_eq!(games_with(quirk), clean, "{quirk}");
    }
}

#[cfg(unix)]
fn an_engine_that_never_reads_blocks_nothing() {
    let (deaf, good) = (fake("deaf", "never-read"), fake("good", "none"));
    let sandbox = Sandbox::new();
    // It wins or loses these games on the board, so it is never restarted until its pipe is full.
    sandbox.write("book", "121212");
    sandbox.results(&format!(
        "run {deaf} timeout=2 {good} --each depth=1 --openings book --rounds 1000 --out j"
    ));
    let games = sandbox.games("j");
    let fault = games.iter().find(|game| game["reason"] == "hang").unwrap();
    assert_eq!(fault["fault"]["detail"], "no room in its input within the timeout of 2s");
    assert_eq!(games.len(), 2000);
}
