//! Reports as text and as a web page.

use serde_json::Value;

use crate::journal::SAMPLE;
use crate::sandbox::{Sandbox, fake};

trials![
    the_text_ranks_players_and_crosses_them,
    a_journal_without_games_has_undefined_figures,
    the_page_holds_every_game_and_keeps_text_as_text,
];

fn the_text_ranks_players_and_crosses_them() {
    let players = [fake("bad", "say bestmove 0"), fake("a", "none"), fake("b", "none")].join(" ");
    let finished =
        Sandbox::new().arena(&format!("run {players} --each depth=1 --openings book --rounds 2"));
    let rows: Vec<String> = finished
        .stdout
        .lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    for expected in [
        "7x6, round robin: 12 of 12 games",
        "3 bad 0.0 0.0 -",
        "Endings: four in a row 4, illegal move 8",
        "Pairs split 1-1: 2 of 6",
    ] {
        assert!(rows.iter().any(|row| row == expected), "{expected}: {finished:#?}");
    }
    assert!(
        rows[5].starts_with("3 bad -") && rows[5].ends_with(" 0 0 8 0.0 8 - depth=1"),
        "{finished:#?}"
    );
    assert!(finished.stdout.contains("has no upper limit"));
    assert!(
        finished.stderr.starts_with("warning: round 1: bad: illegal move: \"bestmove 0\""),
        "{finished:#?}"
    );
}

fn a_journal_without_games_has_undefined_figures() {
    let sandbox = Sandbox::new();
    sandbox.write("j", SAMPLE.lines().next().unwrap());
    let text = sandbox.arena("report j").success();
    assert!(text.contains("Elo undefined, nElo undefined, LOS undefined"), "{text}");
    assert!(
        text.contains("LLR 0.00 (-2.94, 2.94): inconclusive") && !text.contains("NaN"),
        "{text}"
    );
}

fn the_page_holds_every_game_and_keeps_text_as_text() {
    let sandbox = Sandbox::new();
    let name = "<!--<script>/*DATA*/";
    let results =
        sandbox.results(&format!("run random {} depth=1 --rounds 2 --out j", fake(name, "crash")));
    assert_eq!(sandbox.arena("report j --html page.html").success(), "");

    let page = sandbox.read("page.html");
    assert!(!page.contains("<b>") && !page.contains("<!--") && !page.contains("src="));
    let (_, data) = page.split_once("type=\"application/json\">").unwrap();
    let data: Value = serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap();
    assert_eq!(data["summary"], results);
    assert_eq!(data["summary"]["players"][1]["name"], name);
    assert_eq!(data["games"].as_array().unwrap().len(), 4);
    assert!(data["games"][0].to_string().contains("</script><b>out of"));
}
