//! However a book is made, its bytes are the same.

use std::process::Stdio;
use std::thread;
use std::time::Duration;

use crate::{Folder, SAMPLE, common};

/// The first 20 scores of the sample's build.
const JOURNAL: &[u8] = include_bytes!("../data/5x4-v1.book.journal");
const BUILD_SAMPLE: &str = "build --size 5x4 --depth 3";

#[test]
fn a_build_gives_the_committed_sample_with_any_threads() {
    let folder = Folder::new();
    assert_eq!(folder.make(BUILD_SAMPLE, "one"), SAMPLE);
    assert_eq!(folder.make(&format!("{BUILD_SAMPLE} --threads 3"), "three"), SAMPLE);
    let info = folder.json("book info sample.book", "");
    assert_eq!((&info["rules"], &info["depth"]), (&"5x4".into(), &3.into()));
    assert_eq!(info["plies"][0]["drawn"], 1);
}

#[test]
fn shards_merge_into_the_same_bytes_and_a_missing_one_is_noticed() {
    let folder = Folder::new();
    for part in 1..=3 {
        folder.make(&format!("{BUILD_SAMPLE} --shard {part}/3"), &part.to_string());
    }
    assert_eq!(folder.make("merge 3 1 2 1", "merged"), SAMPLE);
    assert_eq!(folder.json("book verify 2", "")["faults"], 0);
    folder.refuses("book merge 1 3 --output partial", 2, "with 3 discs are missing");
    assert!(!folder.path("partial").exists());
    folder.refuses("solve --size 5x4 --book 1", 2, "one shard of a book");
}

#[test]
fn a_killed_build_resumes_to_the_same_bytes() {
    let (folder, build) = (Folder::new(), "build --size 6x5 --depth 4");
    let mut command = folder.command(&format!("book {build} --output killed"));
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    let journal_bytes = || folder.path("killed.journal").metadata().map_or(0, |file| file.len());
    while journal_bytes() < 200 && child.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(journal_bytes() >= 200 && !folder.path("killed").exists());
    assert_eq!(folder.make(build, "killed"), folder.make(build, "unbroken"));
}

#[test]
fn the_committed_journal_resumes_however_it_is_cut_or_damaged() {
    let folder = Folder::new();
    let mut damaged = JOURNAL.to_vec();
    damaged[13 + 17] ^= 1;
    let journals = [JOURNAL, &JOURNAL[..100], &JOURNAL[..5], &[], &damaged];
    for (name, journal) in journals.into_iter().enumerate() {
        folder.write(&format!("{name}.journal"), journal);
        assert_eq!(folder.make(BUILD_SAMPLE, &name.to_string()), SAMPLE, "journal {name}");
    }
}

#[test]
fn a_score_in_the_journal_is_not_solved_again_and_verify_catches_a_wrong_one() {
    let (folder, mut journal) = (Folder::new(), JOURNAL.to_vec());
    let (record, checksum) = journal[13..][..22].split_at_mut(18);
    record[17] ^= 1;
    checksum.copy_from_slice(&crc32fast::hash(record).to_le_bytes());
    folder.write("wrong.journal", &journal);
    assert_ne!(folder.make(BUILD_SAMPLE, "wrong"), SAMPLE);
    folder.refuses("book verify wrong", 1, "the solver");
    let unheard = common::run_into(common::closed_pipe(), folder.command("book verify wrong"), "");
    unheard.failure(1, "the solver");
    folder.refuses("book merge sample.book wrong --output both", 2, "wrong: a score differs");
}

#[test]
fn extending_in_steps_gives_the_same_bytes_as_at_once() {
    let folder = Folder::new();
    folder.write("steps", SAMPLE);
    folder.json("book extend --count 30 steps", "");
    folder.json("book extend --count 120 --threads 2 steps", "");
    let info = folder.json("book extend --count 150 sample.book", "");
    assert_eq!(folder.read("steps"), folder.read("sample.book"));
    assert_eq!((&info["depth"], &info["positions"]), (&3.into(), &(66 + 150).into()));
    assert_eq!(folder.json("book verify --sample 1000 steps", "")["faults"], 0);

    folder.write("plain", SAMPLE);
    assert_eq!(folder.make("merge plain steps", "merged"), folder.read("steps"));
}

#[test]
fn a_book_may_be_the_empty_board_alone_or_the_whole_game() {
    let folder = Folder::new();
    folder.make("build --size 4x4 --depth 0", "root");
    assert_eq!(folder.json("book verify root", "")["positions"], 1);
    folder.make("build --size 4x4 --depth 50", "whole");
    assert_eq!(folder.json("book verify whole", "")["solved"], 0);
    let by_book = folder.run("solve --size 4x4 --analyze --book whole", "1\n1122").success();
    assert_eq!(by_book, folder.run("solve --size 4x4 --analyze --no-book", "1\n1122").success());
}
