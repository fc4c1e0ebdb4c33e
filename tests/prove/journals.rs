//! Kills, full disks and damage cost only the work that they touch.

use std::process::Stdio;
use std::thread;
use std::time::Duration;

use fourfold::system::files::{AppendLog, Create};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Folder, JOURNAL, PROOF, PROVE_6X4, common, saved_forms};

#[test]
fn a_journal_of_version_1_gives_its_proof_with_no_more_work() {
    let folder = Folder::with("p.journal", JOURNAL);
    assert_eq!(folder.json(PROVE_6X4, "")["answers"], JOURNAL.lines().count() - 1);
    assert_eq!((folder.text("p").as_str(), folder.text("p.journal").as_str()), (PROOF, JOURNAL));
}

#[test]
fn a_journal_resumes_however_it_was_saved() {
    let start: String = JOURNAL.split_inclusive('\n').take(9).collect();
    for saved in saved_forms(&start) {
        let folder = Folder::with("p.journal", saved);
        folder.run(PROVE_6X4, "").success();
        assert!(folder.text("p.journal").starts_with(&start));
        assert_eq!(folder.json("prove status p.journal", "")["result"], "second");
    }
}

#[test]
fn twenty_kills_lose_no_answer() {
    let (folder, mut rng) = (Folder::empty(), ChaCha8Rng::seed_from_u64(1));
    let prove = "prove --size 8x5 --threads 2 --leaf-nodes 2000 --output p";
    let journal = || std::fs::read_to_string(folder.path("p.journal")).unwrap_or_default();
    for _ in 0..20 {
        let before = journal();
        let mut child = folder.command(prove).stderr(Stdio::null()).spawn().unwrap();
        let growth = rng.random_range(0..1000);
        while journal().len() < before.len() + growth && child.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_micros(200));
        }
        thread::sleep(Duration::from_micros(rng.random_range(0..2000)));
        child.kill().unwrap();
        assert!(!child.wait().unwrap().success(), "the proof is too small for this test");
        assert!(journal().starts_with(&before[..before.rfind('\n').unwrap_or(0)]));
    }
    assert_eq!(folder.run(prove, "").code, Some(0));
    assert_eq!(folder.verified_result(), "first");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error_and_the_proof_resumes() {
    let folder = Folder::empty();
    common::run(common::limited("-f 1", &folder.command(PROVE_6X4)), "").failure(2, "p.journal: ");
    let kept = folder.text("p.journal");
    assert!(kept.len() >= 512 && !folder.path("p").exists());
    assert_eq!(folder.run(PROVE_6X4, "").code, Some(0));
    assert!(folder.text("p.journal").starts_with(&kept[..kept.rfind('\n').unwrap()]));
    assert_eq!(folder.verified_result(), "second");
}

#[test]
fn damaged_lines_are_named_once_and_done_again() {
    let mut lines: Vec<_> = JOURNAL.lines().map(str::to_owned).collect();
    let (split, last) = (lines.iter().rposition(|it| it.contains("open")).unwrap(), lines.len());
    lines[split] = lines[split].replace(" open ", " no ");
    lines[last - 1].truncate(30);
    lines.insert(1, "\0".repeat(100_000));
    let folder = Folder::with("p.journal", lines.join("\n"));
    let run = folder.run(PROVE_6X4, "");
    run.failure(0, "p.journal:2: the line is longer");
    run.failure(0, &format!("p.journal:{}: the answer is damaged", split + 2));
    run.failure(0, &format!("p.journal:{}: the answer is damaged", last + 1));
    assert_eq!(folder.verified_result(), "second");
    folder.run(PROVE_6X4, "").success();
}

#[test]
fn bytes_that_are_not_text_cost_only_their_line() {
    let (start, rest) = JOURNAL.split_at(JOURNAL.match_indices('\n').nth(3).unwrap().0 + 1);
    for junk in [&b"\0\0\0\0"[..], b"answer/1 \xff\xfe", b"\x1f\x8b"] {
        let folder =
            Folder::with("p.journal", [start.as_bytes(), junk, b"\n", rest.as_bytes()].concat());
        folder.run("prove import p", "").failure(0, "p.journal:5: ");
        assert_eq!(folder.text("p.journal"), JOURNAL);
    }
}

#[test]
fn a_missing_last_newline_is_mended_whatever_the_length() {
    let lines: Vec<_> = JOURNAL.lines().take(6).collect();
    let folder = Folder::with("p.journal", format!("\n{}", lines.join("\n")));
    folder.run(PROVE_6X4, "").success();
    assert!(folder.text("p.journal").starts_with(&(lines.join("\n") + "\n")));
}

#[test]
fn a_file_that_is_not_this_journal_is_refused_and_left_alone() {
    let later = JOURNAL.replace("journal/1", "journal/2");
    for (text, args, cause) in [
        (JOURNAL, "prove --size 6x5 -o p", "made for 6x4 from startpos, not 6x5 from startpos"),
        (JOURNAL, "prove --size 6x4 --connect 3 -o p", "not 6x4 connect 3"),
        (JOURNAL, "prove --size 6x4 --no-diagonals -o p", "not 6x4 without diagonals"),
        (JOURNAL, "prove --size 6x4 -o p 33", "not 6x4 from 33"),
        (JOURNAL, "prove import --size 7x6 p", "made for 6x4, not 7x6"),
        (&later, PROVE_6X4, "version '2'"),
        (PROOF, PROVE_6X4, "not a fourfold journal"),
    ] {
        let folder = Folder::with("p.journal", text);
        folder.run(args, "").failure(2, cause);
        assert_eq!(folder.text("p.journal"), text);
    }
}

#[test]
fn one_process_adds_to_a_journal_at_a_time() {
    let folder = Folder::with("p.journal", JOURNAL);
    let _held = AppendLog::open(&folder.path("p.journal"), Create::Never).unwrap();
    folder.run(PROVE_6X4, "").failure(2, "another process");
    assert_eq!(folder.json("prove status p", "")["result"], "second");
}

#[cfg(target_os = "linux")]
#[test]
fn oversized_files_are_refused() {
    let folder = Folder::with("p.journal", JOURNAL);
    common::inflate(&folder.path("p.journal"));
    for args in [PROVE_6X4, "prove status p", "prove verify p.journal", "--proof p.journal"] {
        let run = common::run(common::short_of_memory(&folder.command(args)), "");
        run.failure(2, "has at most 256 MiB");
    }
}
