//! Whole runs on a small board.

use clap::Parser;
use fourfold::network::planner::{BIT, Forecaster, Lister};
use fourfold::network::{HUNDREDTHS_PER_LOGIT, Parameters};
use fourfold::system::cpu::Portable;
use fourfold::{Books, HashSize, Network, Position, Solver};

use crate::game::{GameSample, Label, points_for, samples_by_board};
use crate::plan::Plan;
use crate::recording::solve_boards;
use crate::run::Run;
use crate::sample::SolverSample;
use crate::self_play::{Guides, play_games};
use crate::{Arguments, train};

fn arguments(flags: &str) -> Arguments {
    Arguments::parse_from(format!("train --size 5x4 --nodes 20 {flags}").split(' '))
}

fn plan(flags: &str) -> Plan {
    Plan::new(arguments(&format!("unused.net {flags}")).plan).unwrap()
}

fn samples(plan: &Plan) -> Vec<GameSample> {
    let games = play_games(plan, 0, Guides::default()).unwrap();
    samples_by_board(plan, &games).concat()
}

fn points(network: &Network, position: &Position) -> f32 {
    let estimate = fourfold::network::estimate_with(network, position);
    points_for(estimate.hundredths() as f32 / HUNDREDTHS_PER_LOGIT as f32)
}

#[test]
fn neither_threads_nor_a_stop_change_the_network_and_other_flags_cannot_resume_it() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    let flags = "--rounds 3 --games 40 --study-nodes 20000";
    let train = |name, flags: &str| {
        train(Arguments { file: file(name), ..arguments(&format!("unused.net {flags}")) })
    };
    train("whole", flags).unwrap();

    let plan = plan(flags);
    let mut stopped = Run::new(&plan);
    stopped.play_round(&file("resumed.records")).unwrap();
    stopped.state.save(&file("resumed.checkpoint")).unwrap();
    let refusal = train("resumed", &format!("{flags} --seed 2")).unwrap_err();
    assert!(format!("{refusal:#}").contains("belongs to another run"));
    let records = std::fs::read(file("resumed.records/round-0")).unwrap();
    std::fs::write(file("resumed.records/round-0"), &records[1..]).unwrap();
    assert!(train("resumed", flags).unwrap_err().to_string().ends_with("round-0: it is damaged"));
    std::fs::write(file("resumed.records/round-0"), records).unwrap();
    train("resumed", &format!("{flags} --threads 3")).unwrap();
    train("other", &format!("{flags} --seed 2")).unwrap();

    let network = |name| Network::open(file(name)).unwrap();
    assert_eq!(network("resumed"), network("whole"));
    assert_ne!(network("other"), network("whole"));
    assert!(!Parameters::from(&network("whole")).planner.is_empty());
    assert!(!file("whole.records").exists());

    let onwards = format!("--rounds 4 --games 40 --rate 0.02 --start {}", file("whole").display());
    train("end", &onwards).unwrap();
    train("mean", &format!("{onwards} --average")).unwrap();
    let [start, end, mean] =
        ["whole", "end", "mean"].map(|it| Parameters::from(&network(it)).evaluator);
    let is_halfway = |it| mean[it][0].abs_diff(start[it][0].midpoint(end[it][0])) <= 2;
    assert!(mean != end && start.keys().all(is_halfway));

    let saved = std::fs::read(file("whole.checkpoint")).unwrap();
    std::fs::write(file("whole.checkpoint"), &saved[..saved.len() / 2]).unwrap();
    assert!(format!("{:#}", train("whole", flags).unwrap_err()).contains("damaged"));
    std::fs::remove_file(file("whole.checkpoint")).unwrap();
    assert!(train("whole", flags).unwrap_err().to_string().contains("exists already"));
    assert_eq!(network("whole"), network("resumed"));
}

#[test]
fn with_enough_nodes_every_sample_is_the_solvers_result() {
    let samples = samples(&plan("--games 20 --solver-nodes 1000000"));
    let mut solver = Solver::new(HashSize::from_mib(1).unwrap()).unwrap();
    for GameSample { position, label } in &samples {
        let verdict = solver.solve_weak(position) as i8;
        assert_eq!(2.0 * label.points - 1.0, f32::from(verdict), "{}", position.fen());
    }
    assert!(samples.len() > 100);
}

#[test]
fn openings_get_the_result_in_the_book_with_no_help_from_the_solver() {
    let mut plan = plan("--games 20 --solver-nodes 0");
    plan.boards[0].rules = "7x7".parse().unwrap();
    let mut solver = Solver::new(HashSize::default()).unwrap().with_books(Books::Embedded);
    let openings: Vec<_> = samples(&plan).into_iter().filter(|it| it.position.ply() <= 8).collect();
    for GameSample { position, label } in &openings {
        let verdict = solver.solve_weak(position) as i8;
        assert_eq!(2.0 * label.points - 1.0, f32::from(verdict), "{}", position.fen());
    }
    assert_eq!(openings.iter().filter(|it| it.position.ply() == 0).count(), 20);
}

#[test]
fn held_out_positions_and_those_soon_after_them_are_never_seen() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("held-out.txt");
    std::fs::write(&file, "12\n").unwrap();
    let [all, rest] = [String::new(), format!(" --hold-out {}", file.display())]
        .map(|flag| samples(&plan(&format!("--games 600{flag}"))));
    let children = |it: Position| it.children().map(|(_, child)| child);
    for moves in ["12", "54"] {
        let start = Position::from_moves(all[0].position.rules(), moves).unwrap();
        // Other orders of moves reach many of these.
        let near: Vec<_> = children(start).flat_map(children).chain([start]).collect();
        let has_any = |samples: &[GameSample]| samples.iter().any(|it| near.contains(&it.position));
        assert!(has_any(&all) && !has_any(&rest), "{moves}");
    }
}

#[test]
fn learning_lowers_both_errors_and_the_integer_network_agrees_with_the_real_one() {
    let plan = plan("--games 60");
    let Run { evaluator: trainer, state, .. } = Run::new(&plan);
    let (mut weights, samples) = (state.evaluator, samples(&plan));
    let before = trainer.errors(&weights, 0, &samples);
    (0..100).for_each(|_| trainer.step(&mut weights, 0, &samples, 0.003));
    let after = trainer.errors(&weights, 0, &samples);
    assert!(after.value() < before.value() / 2.0, "{before}; {after}");
    assert!(after.policy() < before.policy() / 2.0, "{before}; {after}");

    let distance_from = |parameters: &Parameters| {
        let network = Network::from_bytes("learned", &parameters.encode()).unwrap();
        let as_the_file_says = |&GameSample { position, label }: &GameSample| GameSample {
            position,
            label: Label { points: points(&network, &position), ..label },
        };
        trainer.errors(&weights, 0, &Vec::from_iter(samples.iter().map(as_the_file_says))).value()
    };
    let file = Parameters { evaluator: weights.rounded(&trainer.index), ..plan.start.clone() };
    assert!(distance_from(&file) < 0.01);
    let of_first_bank = distance_from(&file.first_bank());
    assert!((0.01..before.value() / 2.0).contains(&of_first_bank), "{of_first_bank}");
}

#[test]
fn the_planner_learns_the_records_and_the_integer_one_agrees_with_the_real_one() {
    let flags = "train --size 6x5 --nodes 20 --study-nodes 100000 unused.net".split(' ');
    let plan = Plan::new(Arguments::parse_from(flags).plan).unwrap();
    let mut samples = solve_boards(&plan, 0, Guides::default()).unwrap().remove(0).samples;
    samples.truncate(300);
    let Run { planner: trainer, state, .. } = Run::new(&plan);
    let mut weights = state.planner;
    let before = trainer.errors(&weights, 0, &samples);
    (0..150).for_each(|_| trainer.step(&mut weights, 0, &samples, 0.003));
    let after = trainer.errors(&weights, 0, &samples);
    assert!(after.outcome() < before.outcome() / 4.0, "{before}; {after}");
    assert!(after.cost() < before.cost() / 4.0, "{before}; {after}");

    let file = Parameters { planner: weights.rounded(&trainer.index), ..plan.start.clone() };
    let network = Network::from_bytes("learned", &file.encode()).unwrap();
    let lister = Lister::new(network.rules());
    let forecaster = Forecaster::new(&network, network.rules(), &lister.lines);
    let distance = |sample: &SolverSample| {
        let scene =
            lister.scene(sample.discs(), false, sample.mover_attacks(), sample.plies_left());
        let forecast = forecaster.forecast(Portable, &scene);
        let cost = if sample.succeeded() { forecast.success } else { forecast.failure };
        let error = (f32::from(cost) / BIT as f32 - sample.cost()).abs();
        let real_error = trainer.errors(&weights, 0, &[*sample]).cost();
        (f64::from(error) - real_error).abs()
    };
    let mean = samples.iter().map(distance).sum::<f64>() / samples.len() as f64;
    assert!(mean < 0.15, "{mean} bits");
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

    train(arguments(&[&file("first")])).unwrap();
    train(arguments(&[&file("second"), "--start", &file("first"), "--rate", "0"])).unwrap();
    assert_eq!(std::fs::read(file("second")).unwrap(), std::fs::read(file("first")).unwrap());

    std::fs::write(file("boards"), "1 5x4 4 diagonals\n1 4x4 5 diagonals\n").unwrap();
    let error = format!("{:#}", train(arguments(&[&file("third")])).unwrap_err());
    assert!(error.ends_with("line 2: a line of 5 does not fit on 4x4"), "{error}");
}
