//! Who takes scores from a book, and who must not.

use crate::Folder;

/// The lines that the last search of `script` prints, less the fields that depend on the clock.
fn last_search(args: &str, script: &str) -> Vec<String> {
    let stdout = Folder::new().run(args, script).success();
    let lines: Vec<_> = stdout.lines().collect();
    let search = lines.split_inclusive(|line| line.starts_with("bestmove")).next_back().unwrap();
    let steady = |line: &&str| match (line.split_once(" nps "), line.split_once(" pv ")) {
        (Some((head, _)), Some((_, pv))) => format!("{head} pv {pv}"),
        _ => (*line).to_owned(),
    };
    search.iter().map(steady).collect()
}

#[test]
fn best_plays_perfectly_within_the_book_and_on_its_edge() {
    let folder = Folder::new();
    let moves =
        (1..=5).flat_map(|a| (1..=5).flat_map(move |b| [format!("{a}{b}"), format!("3{a}{b}")]));
    let suite = folder.run("solve --size 5x4", &moves.collect::<Vec<_>>().join("\n")).success();
    let grade = "suite - --size 5x4 --book sample.book --strategy best --nodes 100000 --cold";
    assert_eq!(folder.json(grade, &suite)["optimal"], 50);
}

#[test]
fn the_book_options_are_independent() {
    let knows = |options: &[&str]| {
        let options = options.iter().map(|option| format!("setoption name {option}\n"));
        let script = options.collect::<String>() + "go nodes 100";
        last_search("--size 5x4", &script).concat().contains("exact 0")
    };
    let (file, off, on) =
        ("BookFile value sample.book", "UseBook value false", "usebook value TRUE");
    assert!(knows(&[file]) && knows(&[off, file, on]) && knows(&[file, off, on]));
    assert!(!knows(&[]) && !knows(&[off, file]) && !knows(&[file, off]));
    for cleared in ["BookFile value embedded", "BookFile value <empty>", "BookFile value"] {
        assert!(!knows(&[file, cleared]), "{cleared}");
    }
}
