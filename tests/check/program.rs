//! The checker as a program, on certificates that are whole, wrong, cut and in shards.

use std::process::Command;

use crate::common::folder::Folder;
use crate::common::{Finished, run};

/// A sample of version 1: that the second player wins 6x4.
const SAMPLE: &[u8] = include_bytes!("../data/6x4-v1.certificate");
const PROOF: &str = "tests/data/6x4-v1.proof";
const CLAIM: &str = "6x4 startpos: the second player wins";

fn run_on(program: &str, args: &[&str], input: &[u8]) -> Finished {
    let mut command = Command::new(program);
    command.args(args);
    run(command, input)
}

fn check(args: &[&str], certificate: &[u8]) -> Finished {
    run_on(env!("CARGO_BIN_EXE_fourfold-check"), args, certificate)
}

fn certify(args: &[&str]) -> Vec<u8> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fourfold"));
    let output = command.args(["prove", "certify"]).args(args).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// The sample with `new` in the place of the first `old`.
fn altered(old: &str, new: &str) -> Vec<u8> {
    let start = SAMPLE.windows(old.len()).position(|it| it == old.as_bytes()).unwrap();
    [&SAMPLE[..start], new.as_bytes(), &SAMPLE[start + old.len()..]].concat()
}

#[test]
fn the_committed_certificates_hold() {
    assert_eq!(check(&[], SAMPLE).success(), format!("{CLAIM}\n"));
    let standard = check(&["proofs/7x6.certificate"], b"").success();
    assert_eq!(standard, "7x6 startpos: the first player wins\n");
    assert!(std::fs::metadata("proofs/7x6.certificate").unwrap().len() < 1_000_000);
}

#[test]
fn it_is_short_and_builds_with_rustc_alone() {
    let files = std::fs::read_dir("tools/check/checker").unwrap().map(|it| it.unwrap().path());
    let texts = files.chain(["tools/check/main.rs".into()]).map(std::fs::read_to_string);
    assert!(texts.map(|text| text.unwrap().lines().count()).sum::<usize>() <= 1000);

    let folder = Folder::empty();
    let program = folder.path(&format!("check{}", std::env::consts::EXE_SUFFIX));
    let built = Command::new("rustc").arg("tools/check/main.rs").arg("-o").arg(&program).status();
    assert!(built.unwrap().success());
    assert_eq!(run_on(program.to_str().unwrap(), &["-"], SAMPLE).success(), format!("{CLAIM}\n"));
}

#[test]
fn wins_and_draws_are_certified_under_any_rules_and_with_little_memory() {
    let folder = Folder::empty();
    for (flags, claims) in [
        ("--size 6x5", "6x5 startpos: the first player does not lose\n6x5 startpos: the second"),
        ("--size 5x4 --connect 3", "5x4,connect=3 startpos: the first player wins\n"),
        ("--size 5x5 --no-diagonals 33", "5x5,no-diagonals 33: the "),
        ("--size 12x9 ffgg", "12x9 ffgg: the first player wins\n"),
        ("--size 10x4 eeeeffffdg", "10x4 eeeeffffdg: the "),
    ] {
        let name = flags.replace(' ', "");
        folder.run(&format!("prove {flags} --leaf-nodes 9000 --output p{name}"), "").success();
        let proof = folder.path(&format!("p{name}"));
        let printed = check(&[], &certify(&["--hash", "1", proof.to_str().unwrap()])).success();
        assert!(printed.starts_with(claims), "{printed}");
    }
}

#[test]
fn a_part_of_a_split_is_proven_though_its_gifts_fill_lines_that_are_no_duty() {
    let claims = check(&[], &certify(&["--shard", "1/12", "proofs/10x5.proof"])).success();
    for moves in ["fffgggfegef", "fffgggfccde"] {
        assert!(claims.contains(&format!("10x5 {moves}: the first player wins\n")), "{claims}");
    }
}

#[test]
fn a_wrong_claim_is_refused() {
    for claim in ["6x4 startpos: the first player does not lose", "6x4 1: the first player wins"] {
        check(&[], &altered(CLAIM, claim)).failure(1, &format!("not proven: {claim}"));
    }
    check(&[], &altered(CLAIM, "6x4 1111111: the first player wins")).failure(1, "not legal");
    check(&[], &altered(CLAIM, "6x4 1212121: the second player wins")).failure(1, "end the game");
    check(&[], &altered(CLAIM, "7x6 startpos: the second player wins")).failure(1, "about 6x4");
}

#[test]
fn a_wrong_hint_is_refused() {
    let start = "certificate/1 4x4 100\nclaim 4x4 1: the second player wins\n".as_bytes();
    for (hints, cause) in [
        (&[9][..], "a move is not legal"),
        (&[16], "a hint is for the wrong side"),
        (&[17, 1, 0], "an odd number"),
        (&[18, 15, 0, 0, 0], "an empty part"),
        (&[18, 3, 0, 1, 0, 99, 0], "a duty that is no line"),
        (&[200], "a byte is no hint"),
    ] {
        check(&[], &[start, hints, b"end\n"].concat()).failure(1, cause);
    }
}

#[test]
fn a_file_that_is_cut_extended_or_foreign_is_refused_and_no_claim_is_printed() {
    let cuts = [0, 5, 40, SAMPLE.len() / 2, SAMPLE.len() - 4, SAMPLE.len() - 1];
    for bytes in cuts.map(|it| SAMPLE[..it].to_vec()).into_iter().chain([SAMPLE.repeat(2)]) {
        let refused = check(&[], &bytes);
        assert_eq!((refused.code, refused.stdout.as_str()), (Some(1), ""), "{refused:?}");
    }
    check(&[], b"certificate/1 4x4 1\nend\n").failure(1, "where a claim");
    check(&[], &altered("certificate/1", "certificate/2")).failure(1, "begins with certificate/1");
    check(&[], &altered("6x4", "12x12")).failure(1, "beyond the limits");
    check(&[PROOF], b"").failure(1, "no certificate");
    check(&["absent"], b"").failure(1, "absent: ");
}

#[test]
fn shards_and_the_top_check_the_whole_and_a_missing_shard_is_noticed() {
    let (folder, top) = (Folder::empty(), certify(&["--top", PROOF]));
    let shards = ["3/3", "1/3", "2/3"].map(|it| check(&[], &certify(&["--shard", it, PROOF])));
    let shards = shards.map(Finished::success);
    let path = folder.path("leaves");
    let given = |claims: String| {
        folder.write("leaves", claims.as_bytes());
        check(&["--given", path.to_str().unwrap()], &top)
    };
    for claims in [shards.concat(), shards.concat().repeat(2).replace('\n', "\r\n")] {
        assert!(given(claims).success().starts_with(&format!("{CLAIM}, given the claims in")));
    }
    let lacking = shards[2].lines().next().unwrap();
    given(shards[..2].concat()).failure(1, &format!("{lacking:?}, which is not given"));
    let with_proviso = shards.concat().replace('\n', ", given the claims in leaves\n");
    given(with_proviso).failure(1, "which is not given");
    check(&[], &top).failure(1, "which is not given");
}

#[test]
fn a_false_proof_gets_no_certificate() {
    let folder = Folder::empty();
    folder.write("false", b"proof/1 6x4 startpos first\nstartpos leaf 1\n");
    folder.run("prove certify false", "").failure(1, "the solver denies it");
    folder.write("gap", b"proof/1 6x4 startpos second\n1 leaf 6\n");
    folder.run("prove certify gap", "").failure(1, "this reply has no answer");
    folder.run("prove certify --shard 1/2 false", "").failure(2, "only 1 leaves");
}
