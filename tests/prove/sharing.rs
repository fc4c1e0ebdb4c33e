//! Jobs and answers pass between processes.

use crate::common::{self, Dialogue};
use crate::{Folder, JOURNAL, PROOF, PROVE_6X4, saved_forms};

const WORK: &str = "prove work --leaf-nodes 500";
/// Answers that contradict the sample's journal. The last two are about no question in it.
const LIES: [&str; 5] = [
    "startpos draw 5 0 yes 3",
    "startpos win 5 0 yes 3",
    "4 win 5 0 no",
    "434 draw 5 0 no",
    "43 win 5 0 yes 1",
];

fn begun(size: &str) -> Folder {
    let folder = Folder::empty();
    assert_eq!(folder.run(&format!("prove --size {size} --time 0 -o p"), "").code, Some(1));
    folder
}

/// `text` with the checksum of an answer.
fn signed(text: &str) -> String {
    format!("{text} {:08x}\n", crc32fast::hash(text.as_bytes()))
}

#[test]
fn rounds_of_jobs_finish_though_answers_are_lost_late_and_repeated() {
    let (folder, mut late) = (begun("6x5"), String::new());
    for round in 0.. {
        let jobs = folder.run("prove jobs --count 30 --nodes 10000 p", "").success();
        if jobs.is_empty() {
            assert!(round > 3);
            break;
        }
        assert!(jobs.lines().count() <= 30 && round < 200);
        let answers = folder.run(WORK, &jobs).success();
        let lines: Vec<_> = answers.split_inclusive('\n').collect();
        let mixed: String = lines.iter().rev().skip(usize::from(round % 2 == 1)).copied().collect();
        folder.run("prove import p", &format!("{mixed}{late}{mixed}")).success();
        late = lines[..lines.len() / 2].concat();
    }
    assert_eq!(folder.verified_result(), "draw");
}

/// Needs GNU parallel, which `.ci/run` installs.
#[test]
#[ignore = "needs GNU parallel"]
fn gnu_parallel_spreads_the_work_though_workers_are_killed() {
    let folder = begun("6x6");
    let script = r#"
        work="$0 prove work --hash 4 --leaf-nodes 1000"
        rounds=0
        until [ -e p ]; do
            rounds=$((rounds + 1)) && [ $rounds -lt 300 ] || exit 1
            "$0" prove jobs --nodes 20000 p |
                parallel --will-cite --pipe -j 3 -N 4 --line-buffer \
                    "if [ {#} = 2 ]; then timeout -s KILL 0.0{%}5 $work; else $work | sed p; fi" |
                "$0" prove import p
        done"#;
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_fourfold")]).current_dir(folder.path(""));
    let run = common::run(shell, "");
    assert_eq!(run.code, Some(0), "{run:#?}");
    assert_eq!(folder.verified_result(), "second");
}

#[test]
fn a_worker_answers_each_job_of_version_1_as_it_arrives() {
    let mut worker = Dialogue::start(&["prove", "work"]);
    for (job, finding) in [
        ("7x6 4455 win", " yes "),
        ("4x4 startpos win", " no "),
        ("5x4,connect=5,no-diagonals 3 draw", " yes "),
    ] {
        worker.send(&format!("job/1 {job} 100000000"));
        let answer = worker.line();
        assert!(answer.starts_with(&format!("answer/1 {job} ")) && answer.contains(finding));
    }
    assert_eq!(worker.finish(), (Vec::new(), Some(0)));
}

#[test]
fn a_worker_names_bad_jobs_and_does_the_others() {
    let jobs = "job/2 4x4 1 win 9\njob/1 4x4 5 win 9\njob/1 4x4 1 win\n4453\njob/1 4x4 1 win 9\n";
    let run = Folder::empty().run("prove work", jobs);
    for cause in [
        "stdin:1: version '2'",
        "stdin:2: move 1 '5': no such column",
        "stdin:3: the line ends where a number of nodes should follow",
        "stdin:4: not a fourfold job",
    ] {
        run.failure(1, cause);
    }
    assert_eq!(run.stdout.lines().count(), 1);
    let run = Folder::empty().run("prove work --size 5x4", "job/1 4x4 1 win 9\n");
    run.failure(1, "made for 4x4, not 5x4");
}

#[test]
fn another_journal_is_imported_however_it_was_saved_and_counts_once() {
    for saved in saved_forms(JOURNAL) {
        let folder = begun("6x4");
        folder.write("other", &saved);
        folder.run("prove import p other other", "").success();
        assert_eq!(
            (folder.text("p").as_str(), folder.text("p.journal").as_str()),
            (PROOF, JOURNAL)
        );
    }
}

#[test]
fn contradictory_answers_are_all_kept_and_prove_nothing() {
    for lie in LIES {
        let lie = signed(&format!("answer/1 6x4 {lie}"));
        for answers in [format!("{lie}{JOURNAL}"), format!("{JOURNAL}{lie}")] {
            let folder = begun("6x4");
            folder.run("prove import p", &answers).failure(2, "contradict each other");
            let kept = folder.text("p.journal");
            assert_eq!(kept.len(), answers.len());
            for args in ["prove status p", PROVE_6X4] {
                folder.run(args, "").failure(2, "this contradicts an answer");
            }
            assert!(folder.text("p.journal") == kept && !folder.path("p").exists());

            folder.write("p.journal", kept.replace(&lie, "").as_bytes());
            assert_eq!(folder.json(PROVE_6X4, "")["result"], "second");
        }
    }
}

#[test]
fn answers_that_cannot_be_true_of_this_proof_are_left_out() {
    let folder = Folder::with("p.journal", JOURNAL);
    for (answer, cause) in [
        (signed("answer/1 6x5 1 win 5 0 no"), "made for 6x5 from 1, not 6x4 from startpos"),
        (signed("answer/1 6x4 11 win 5 0 open 3 0 4 0"), "does not fit its position"),
        (signed("answer/1 6x4 1111 win 5 0 yes 1"), "the column is full"),
        (signed("answer/2 6x4 1 win 5 0 no"), "version '2'"),
        ("answer/1 6x4 1 win 5 0 no 00000000".to_owned(), "its checksum is wrong"),
        ("job/1 6x4 1 win 5".to_owned(), "not a fourfold answer"),
    ] {
        folder.run("prove import p", &answer).failure(1, cause);
        assert_eq!(folder.text("p.journal"), JOURNAL);
    }
}

#[test]
fn a_proof_goes_when_its_journal_comes_to_contradict_itself() {
    for lie in LIES.map(|lie| signed(&format!("answer/1 6x4 {lie}"))) {
        let contradictory = format!("{JOURNAL}{lie}");
        for (journal, args, input) in [
            (JOURNAL, "prove import p", lie.as_str()),
            (&contradictory, "prove import p", ""),
            (&contradictory, PROVE_6X4, ""),
        ] {
            let folder = Folder::with("p.journal", journal);
            folder.write("p", PROOF.as_bytes());
            folder.run(args, input).failure(2, "contradict");
            assert!(!folder.path("p").exists() && folder.text("p.journal") == contradictory);
        }
    }
}

#[test]
fn a_proof_goes_when_a_mended_journal_refutes_it_and_stays_when_one_only_lacks_answers() {
    let folder = begun("6x4");
    folder.run("prove import p", &signed("answer/1 6x4 startpos win 5 0 yes 3")).success();
    assert_eq!(folder.text("p"), "proof/1 6x4 startpos first\nstartpos leaf 3\n");
    folder.write("p.journal", b"journal/1 6x4 startpos\n");
    folder.run("prove import p", &signed("answer/1 6x4 1 draw 5 0 yes 3")).success();
    assert!(folder.path("p").exists());
    folder.run("prove import p", &signed("answer/1 6x4 4 win 5 0 yes 3")).success();
    assert!(!folder.path("p").exists());
}

#[test]
fn a_local_run_that_contradicts_an_imported_answer_proves_nothing() {
    for size in ["4x4", "5x4", "5x5"] {
        let (folder, lie) = (begun(size), signed(&format!("answer/1 {size} startpos draw 5 0 no")));
        folder.run("prove import p", &lie).success();
        let run = folder.run(&format!("prove --size {size} --leaf-nodes 500 --threads 1 -o p"), "");
        run.failure(2, "contradict each other");
        assert!(!folder.path("p").exists());
        folder.run("prove status p", "").failure(2, "this contradicts an answer");
    }
}

#[test]
fn only_a_proof_of_the_same_game_is_replaced() {
    let (other_board, later) = (PROOF.replace("6x4", "6x5"), PROOF.replace("proof/1", "proof/2"));
    for text in ["my notes\n", "", JOURNAL, "proof/1 6x4 3 second\n", &other_board, &later] {
        for args in ["prove import p", "prove import p.journal", PROVE_6X4] {
            let folder = Folder::with("p.journal", JOURNAL);
            folder.write("p", text.as_bytes());
            folder.run(args, "").failure(2, "p: it exists already");
            assert_eq!(folder.text("p"), text);
        }
    }
    let folder = Folder::with("p.journal", JOURNAL);
    folder.write("p", &PROOF.as_bytes()[..50]);
    folder.run("prove import p", "").success();
    assert_eq!(folder.text("p"), PROOF);
}
