//! Whole runs on a small board.

use std::num::NonZeroUsize;

use clap::Parser;
use fourfold::tooling::sets::Walks;
use fourfold::tooling::training::{HUNDREDTHS_PER_LOGIT, first_bank};
use fourfold::{HashSize, Network, Position, Solver};

use crate::game::{Answer, Lesson, points_for};
use crate::learner::Learner;
use crate::plan::Plan;
use crate::self_play::play_games;
use crate::syllabus::Syllabus;
use crate::{Arguments, Checkpoint, run};

const ONE: NonZeroUsize = NonZeroUsize::MIN;

fn arguments(flags: &str) -> Arguments {
    Arguments::parse_from(format!("train --size 5x4 --nodes 20 {flags}").split(' '))
}

fn plan(flags: &str) -> Plan {
    Plan::new(arguments(&format!("unused.net {flags}")).plan).unwrap()
}

fn lessons(plan: &Plan) -> Vec<Lesson> {
    let games = play_games(plan, 0, None, ONE).unwrap();
    crate::checkpoint::lessons_by_board(plan, &games).concat()
}

fn points(network: &Network, position: &Position) -> f32 {
    let estimate = fourfold::tooling::benchmarks::estimate_with(network, position);
    points_for(estimate.hundredths() as f32 / HUNDREDTHS_PER_LOGIT as f32)
}

#[test]
fn neither_threads_nor_a_stop_change_the_network_and_other_flags_cannot_resume_it() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    let flags = "--rounds 3 --games 40";
    let train = |name, flags: &str| {
        run(Arguments { file: file(name), ..arguments(&format!("unused.net {flags}")) })
    };
    train("whole", flags).unwrap();

    let syllabus = Syllabus::new(&plan(flags));
    let mut stopped = Checkpoint::new(&plan(flags), &syllabus);
    stopped.play_round(&plan(flags), &syllabus, ONE).unwrap();
    stopped.save(&file("resumed.checkpoint")).unwrap();
    let refusal = train("resumed", &format!("{flags} --seed 2")).unwrap_err();
    assert!(format!("{refusal:#}").contains("belongs to another run"));
    train("resumed", &format!("{flags} --threads 3")).unwrap();
    train("other", &format!("{flags} --seed 2")).unwrap();

    let network = |name| Network::open(file(name)).unwrap();
    assert_eq!(network("resumed"), network("whole"));
    assert_ne!(network("other"), network("whole"));

    let saved = std::fs::read(file("whole.checkpoint")).unwrap();
    std::fs::write(file("whole.checkpoint"), &saved[..saved.len() / 2]).unwrap();
    assert!(format!("{:#}", train("whole", flags).unwrap_err()).contains("damaged"));
    std::fs::remove_file(file("whole.checkpoint")).unwrap();
    assert!(train("whole", flags).unwrap_err().to_string().contains("exists already"));
    assert_eq!(network("whole"), network("resumed"));
}

#[test]
fn with_enough_nodes_every_lesson_is_the_solvers_result() {
    let lessons = lessons(&plan("--games 20 --solver-nodes 1000000"));
    let mut solver = Solver::new(HashSize::from_mib(1).unwrap()).unwrap();
    for Lesson { position, answer } in &lessons {
        let verdict = solver.solve_weak(position) as i8;
        assert_eq!(2.0 * answer.points - 1.0, f32::from(verdict), "{}", position.fen());
    }
    assert!(lessons.len() > 100);
}

#[test]
fn held_out_positions_are_never_seen() {
    let mut plan = plan("--games 100");
    let held_out: Vec<_> =
        Walks::new(plan.boards[0].rules, 3..=3, 1).take(20).map(|it| it.position).collect();
    let is_seen = |plan: &Plan| lessons(plan).iter().any(|it| held_out.contains(&it.position));
    assert!(is_seen(&plan));
    plan.boards[0].held_out.extend(held_out.iter().copied());
    assert!(!is_seen(&plan));
}

#[test]
fn learning_lowers_both_errors_and_the_integer_network_agrees_with_the_real_one() {
    let plan = plan("--games 60");
    let (syllabus, lessons) = (Syllabus::new(&plan), lessons(&plan));
    let (subject, mut learner) = (&syllabus.subjects[0], Learner::new(&plan, &syllabus));
    let before = learner.examine(subject, &lessons);
    (0..100).for_each(|_| learner.learn(subject, &lessons, 0.003));
    let after = learner.examine(subject, &lessons);
    assert!(after.value() < before.value() / 2.0, "{before}; {after}");
    assert!(after.policy() < before.policy() / 2.0, "{before}; {after}");

    let distance_from = |file: &[u8]| {
        let network = Network::from_bytes("learned", file).unwrap();
        let as_the_file_says = |&Lesson { position, answer }: &Lesson| Lesson {
            position,
            answer: Answer { points: points(&network, &position), ..answer },
        };
        learner.examine(subject, &Vec::from_iter(lessons.iter().map(as_the_file_says))).value()
    };
    let file = learner.file(&syllabus);
    assert!(distance_from(&file) < 0.01);
    let of_first_bank = distance_from(&first_bank(&file).unwrap());
    assert!((0.01..before.value() / 2.0).contains(&of_first_bank), "{of_first_bank}");
}

#[test]
fn boards_get_their_shares_and_a_run_can_start_from_a_network() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name).display().to_string();
    let arguments = |flags: &[&str]| {
        let common = ["train", "--boards", &file("boards"), "--games", "40", "--rounds", "1"];
        Arguments::parse_from([&common, flags].concat())
    };
    std::fs::write(file("boards"), "# two\n3 5x4 4 diagonals\n\n1 4x4 3 no-diagonals\n").unwrap();
    let plan = Plan::new(arguments(&["unused"]).plan).unwrap();
    assert_eq!([0, 29, 30, 39].map(|game| plan.board_of(game)), [0, 0, 1, 1]);

    run(arguments(&[&file("first")])).unwrap();
    run(arguments(&[&file("second"), "--start", &file("first"), "--rate", "0"])).unwrap();
    assert_eq!(std::fs::read(file("second")).unwrap(), std::fs::read(file("first")).unwrap());

    std::fs::write(file("boards"), "1 5x4 4 diagonals\n1 4x4 5 diagonals\n").unwrap();
    let error = format!("{:#}", run(arguments(&[&file("third")])).unwrap_err());
    assert!(error.ends_with("line 2: a line of 5 does not fit on 4x4"), "{error}");
}
