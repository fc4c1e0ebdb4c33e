//! Books and shards of every format version keep working.

use crate::{Folder, OLD_SAMPLE, SAMPLE};

/// Complete to ply 7 on 5x4, which is deep enough for dense sections.
const DENSE_SAMPLE: &[u8] = include_bytes!("../data/5x4-dense-v3.book");
/// Shard 2/3 of ply 7 on 5x4, in format version 1.
const OLD_SHARD: &[u8] = include_bytes!("../data/5x4-v1.shard");
const BUILD_DENSE: &str = "build --size 5x4 --depth 7";

#[test]
fn a_version_1_book_is_used_verified_extended_and_converted() {
    let folder = Folder::new();
    folder.write("old", OLD_SAMPLE);
    let [old, new] = ["old", "sample.book"].map(|it| folder.json(&format!("book info {it}"), ""));
    assert_eq!((&old["version"], &new["version"]), (&1.into(), &3.into()));
    assert_eq!((&old["plies"], &old["bytes"]), (&new["plies"], &OLD_SAMPLE.len().into()));
    assert_eq!(folder.json("solve --size 5x4 --book old", "33")["nodes"], 0);
    assert_eq!(folder.json("book verify old", "")["faults"], 0);
    assert_eq!(folder.make("merge old", "converted"), SAMPLE);
    assert_eq!(folder.json("book extend --count 5 old", "")["positions"], 66 + 5);
}

#[test]
fn version_2_books_are_used_and_converted() {
    let folder = Folder::new();
    let sparse: &[u8] = include_bytes!("../data/5x4-v2.book");
    let dense: &[u8] = include_bytes!("../data/5x4-dense-v2.book");
    for (name, old, new) in [("sparse", sparse, SAMPLE), ("dense", dense, DENSE_SAMPLE)] {
        folder.write("old", old);
        assert_eq!(folder.json("book info old", "")["version"], 2);
        assert_eq!(folder.json("solve --size 5x4 --book old", "33")["nodes"], 0);
        assert_eq!(folder.make("merge old", name), new);
    }
}

#[test]
fn a_version_1_shard_merges_with_new_ones() {
    let folder = Folder::new();
    folder.write("2", OLD_SHARD);
    for part in ["1", "3"] {
        folder.make(&format!("{BUILD_DENSE} --shard {part}/3"), part);
    }
    assert_eq!(folder.make("merge 1 2 3", "merged"), DENSE_SAMPLE);
}

#[test]
fn the_dense_sample_is_sound_and_a_build_still_gives_it() {
    let folder = Folder::new();
    assert_eq!(folder.make(&format!("{BUILD_DENSE} --threads 2"), "dense"), DENSE_SAMPLE);
    assert_eq!(folder.json("book verify --sample 10000 dense", "")["faults"], 0);
}
