//! Proofs on one machine have the published results.

use std::fs;

use crate::{Folder, PROVE_6X4};

/// The published result of each empty board.
fn published() -> impl Iterator<Item = (&'static str, &'static str)> {
    let rows = include_str!("../data/empty-boards.txt").lines();
    rows.filter(|row| !row.starts_with('#')).map(|row| {
        let mut words = row.split_whitespace();
        (words.next().unwrap(), words.next().unwrap())
    })
}

#[test]
fn small_boards_have_their_published_results() {
    let sizes = ["4x4", "5x4", "6x4", "7x4", "5x5", "6x5", "4x7", "6x6", "7x6"];
    let boards: Vec<_> = published().filter(|(size, _)| sizes.contains(size)).collect();
    assert_eq!(boards.len(), sizes.len());
    for (threads, (size, result)) in [1, 2].into_iter().cycle().zip(boards) {
        let folder = Folder::empty();
        let prove = format!("prove --size {size} --threads {threads} --leaf-nodes 20000 -o p");
        assert_eq!(folder.json(&prove, "")["result"], result, "{size}");
        assert_eq!(folder.verified_result(), result, "{size}");
    }
}

#[test]
fn our_proofs_are_whole_and_agree_with_the_published_results() {
    let mut count = 0;
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/proofs")).into_iter().flatten()
    {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|it| it == "proof") {
            let verified =
                Folder::with("p", fs::read(&path).unwrap()).json("prove verify --sample 0 p", "");
            assert_eq!(verified["rules"].as_str(), path.file_stem().unwrap().to_str());
            assert_eq!(verified["position"], "startpos");
            let mut known = published().filter(|&(size, _)| verified["rules"] == size);
            assert!(known.all(|(_, result)| verified["result"] == result), "{verified}");
            count += 1;
        }
    }
    // The package leaves the proofs out, and the checks of the repository too.
    assert!(count > 0 || !fs::exists(concat!(env!("CARGO_MANIFEST_DIR"), "/.ci")).unwrap());
}

#[test]
fn any_position_and_any_rules_agree_with_the_solver() {
    for (rules, position) in [
        ("--size 7x6", "4453"),
        ("--size 7x6", "121212"),
        ("--size 7x6", "44556"),
        ("--size 5x4 --connect 3", "1"),
        ("--size 6x5 --connect 5 --no-diagonals", "33"),
        ("--size 10x4", "eeeeffffddddaaaa"),
        ("--size 5x4", "5/5/2y2/1rr2"),
    ] {
        let folder = Folder::empty();
        let proven = folder.json(&format!("prove {rules} --leaf-nodes 3000 -o p {position}"), "");
        let score = folder.json(&format!("solve {rules}"), position)["score"].as_i64().unwrap();
        let discs = proven["position"].as_str().unwrap().len();
        let winners =
            if discs.is_multiple_of(2) { ["first", "second"] } else { ["second", "first"] };
        let result = if score == 0 { "draw" } else { winners[usize::from(score < 0)] };
        assert_eq!(folder.verified_result(), result, "{rules} {position}");
    }
}

#[test]
fn one_thread_writes_the_same_proof_every_time() {
    let proofs = [(); 2].map(|()| {
        let folder = Folder::empty();
        folder.run(PROVE_6X4, "").success();
        folder.text("p")
    });
    assert_eq!(proofs[0], proofs[1]);
}

#[test]
fn a_run_that_is_out_of_time_says_so_and_writes_no_proof() {
    let folder = Folder::empty();
    let run = folder.run("prove --size 9x8 --time 50ms --output p", "");
    assert_eq!(run.code, Some(1));
    assert!(run.stdout.contains("unfinished") && run.stdout.contains("no estimate yet"), "{run:?}");
    assert!(folder.path("p.journal").exists() && !folder.path("p").exists());
}

#[test]
fn a_proof_under_way_has_an_estimate_of_the_right_order() {
    for size in ["6x7", "7x6"] {
        let folder = Folder::empty();
        let whole = folder
            .json(&format!("prove --size {size} --leaf-nodes 1000 --threads 1 --output p"), "");
        let journal = folder.text("p.journal");
        for tenths in [6, 7, 8] {
            let part: Vec<_> =
                journal.lines().take(journal.lines().count() * tenths / 10).collect();
            folder.write("part.journal", part.join("\n").as_bytes());
            let status = folder.json("prove status part", "");
            let left = whole["nodes"].as_f64().unwrap() - status["nodes"].as_f64().unwrap();
            let ratio = status["nodes_left"].as_f64().unwrap() / left;
            assert!((0.1..10.0).contains(&ratio), "{status} {whole}");
        }
    }
}

#[test]
fn wrong_calls_are_refused_and_leave_nothing_behind() {
    let folder = Folder::with("notes", "mine");
    for (args, cause) in [
        ("prove", "--output"),
        ("prove --json status p", "a subcommand directly after `prove`"),
        ("prove status notes", "a finished proof needs none"),
        ("prove --output p 1212121", "the game is over"),
        ("prove --output p 48", "no such column"),
        ("prove --output p --time 5", "unit"),
        ("prove --output p --leaf-nodes 0", "--leaf-nodes"),
        ("prove --output notes", "notes: it exists already"),
        ("prove --output nowhere/p", "nowhere/p.journal: "),
        ("prove jobs p", "there is no p.journal"),
        ("prove import p", "there is no p.journal"),
        ("prove verify p", "p: "),
    ] {
        folder.run(args, "").failure(2, cause);
    }
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
    assert_eq!(folder.text("notes"), "mine");
}
