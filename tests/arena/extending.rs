//! `resume --rounds` makes a run longer, as if it had been planned so.

use std::fs;

use crate::journal::SAMPLE;
use crate::sandbox::{Sandbox, fake};

trials![
    an_extended_run_has_the_games_of_a_longer_one,
    a_file_is_read_again_as_it_was_at_first,
    another_file_gives_the_openings_that_are_new,
    a_journal_of_the_first_release_is_extended,
    an_extension_that_cannot_be_played_changes_nothing,
];

fn an_extended_run_has_the_games_of_a_longer_one() {
    let sandbox = Sandbox::new();
    sandbox.write("long", "44\n45\n46\n44\n33\n");
    for openings in ["", "--openings book", "--openings long", "--openings long --shuffle"] {
        let run = format!("run random naive {openings} --overwrite");
        let whole = sandbox.results(&format!("{run} --rounds 6 --out whole"));
        sandbox.results(&format!("{run} --rounds 3 --out j"));
        sandbox.results("resume j --rounds 4");
        assert_eq!(sandbox.results("resume j --rounds 6")["matches"], whole["matches"]);
        assert_eq!(sandbox.timeless_games(&["j"]), sandbox.timeless_games(&["whole"]));
        assert_eq!(sandbox.results("resume j --rounds 6")["games"], 12);
    }
}

fn a_file_is_read_again_as_it_was_at_first() {
    let sandbox = Sandbox::new();
    sandbox.write("book", "03\n12\n7/7/7/7/x6/o6\n");
    let flags = "--openings book --zero-based --first o --format lines";
    sandbox.results(&format!("run random naive {flags} --rounds 1 --out j"));
    sandbox.results("resume j --rounds 3");
    assert_eq!(sandbox.openings("j"), ["14", "23", "11"]);
}

fn another_file_gives_the_openings_that_are_new() {
    let sandbox = Sandbox::new();
    sandbox.results("run random naive --openings book --rounds 1 --out j");
    fs::remove_file(sandbox.path("book")).unwrap();
    sandbox.refuses("resume j --rounds 2", "which is not a file now: give --openings");
    sandbox.write("more", "11\n4453\n22\n");
    sandbox.results("resume j --rounds 2 --openings more");
    sandbox.results("resume j --rounds 4");
    assert_eq!(sandbox.openings("j"), ["4453", "11", "22", "4453"]);
    sandbox.refuses("resume j --rounds 5 --openings more", "goes past its list of 3 openings");
}

fn a_journal_of_the_first_release_is_extended() {
    let sandbox = Sandbox::new();
    sandbox.install_sample_engines();
    let windows = format!("\u{feff}\r\n{}", SAMPLE.replace('\n', "\r\n"));
    for text in [SAMPLE, &windows, &SAMPLE.replace('\n', "\r")] {
        sandbox.write("j", text);
        let finished = sandbox.arena("resume j --rounds 4");
        assert!(finished.stderr.contains("the new rounds get generated ones"), "{finished:#?}");
        assert!(sandbox.arena("report j").success().contains("8 of 8 games"));
        assert!(SAMPLE.lines().skip(1).all(|game| sandbox.read("j").contains(game)));
        assert_eq!(sandbox.header("j")["version"], 3);
    }
}

fn an_extension_that_cannot_be_played_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.results("run naive random --sprt elo0=0 elo1=200 --openings book --out decided");
    sandbox.results(&format!("run random {} depth=1 --rounds 2 --out j", fake("x", "none")));
    fs::remove_file(sandbox.path("fake").with_extension(std::env::consts::EXE_EXTENSION)).unwrap();
    let before = ["j", "decided"].map(|name| sandbox.read(name));
    for (line, cause) in [
        ("j --rounds 1", "the run has 2 rounds already, and --rounds is its new total"),
        ("j --rounds 0", "--rounds"),
        ("j --rounds 3", "cannot find the engine"),
        ("j --rounds 3 --openings absent", "absent"),
        ("j --openings book", "--rounds"),
        ("j --rounds 3 --format grid", "--openings"),
        ("j --rounds 3 --first o", "--openings"),
        ("decided --rounds 20000", "the SPRT has decided"),
    ] {
        sandbox.refuses(&format!("resume {line}"), cause);
    }
    assert_eq!(["j", "decided"].map(|name| sandbox.read(name)), before);
}
