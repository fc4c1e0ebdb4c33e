//! Checks each rule of the solver, and the whole, against a plain search.

mod reasons;
mod seals;
mod splits;

use std::collections::HashMap;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use self::reasons::{WORDS, WideGame};
use crate::board::plain::{PlainBoard, random_position, varied_rules};
use crate::board::{Bits, Board, Cell, Grid, Player, Rules, with_dynamic_geometry, with_geometry};
use crate::book::Entry;
use crate::book::tests::{book_of, positions_to};
use crate::engine::{Control, Limits};
use crate::network::tests::random_planner;
use crate::solver::kernel::MakeKernel;
use crate::solver::order::guide::Guide;
use crate::solver::order::planner::Planner;
use crate::solver::search::Search;
use crate::solver::search::transpositions::Transpositions;
use crate::solver::*;
use crate::system::cpu::{Features, Portable, WithFeatures};

type Scores = HashMap<PlainBoard, Score>;

/// Multiplies the number of random positions, for a longer run than CI makes.
fn effort() -> usize {
    std::env::var("FOURFOLD_TEST_EFFORT").map_or(1, |text| text.parse().unwrap())
}

/// Works towards `goal` and a move that bears it out, for about `nodes`.
fn prove(solver: &mut Solver, position: &Position, goal: Goal, nodes: u64) -> Progress {
    let mut progress = Progress::new(position);
    while solver.ask_next(position, goal, &mut progress, &mut |it| it >= nodes) {}
    progress
}

fn small_solver() -> Solver {
    Solver::new(HashSize::from_mib(1).unwrap()).unwrap()
}

/// Calls `check` with random endgames on every kind of board, and the plain scores of each one and
/// of all its unfinished descendants.
fn for_endgames(seed: u64, mut check: impl FnMut(&Position, &Scores)) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    for rules in varied_rules() {
        for round in 0..8 * effort() {
            let position = random_position(rules, 8 + round % 4, &mut rng);
            let mut scores = Scores::new();
            PlainBoard::new(&position).solve(&mut scores);
            check(&position, &scores);
        }
    }
}

/// `position` and its descendants, once each, less those in which a threat is playable.
fn quiet_descendants(position: &Position) -> Vec<Position> {
    let mut seen = std::collections::HashSet::from([*position]);
    let mut found = vec![*position];
    let mut next = 0;
    while let Some(&parent) = found.get(next) {
        let children = parent.children().map(|(_, child)| child);
        found.extend(children.filter(|child| child.outcome().is_none() && seen.insert(*child)));
        next += 1;
    }
    found.retain(is_quiet);
    found
}

fn is_quiet(position: &Position) -> bool {
    let grid = Grid::new(position.rules());
    let board = Board::new(grid, position);
    !(board.playable(grid) & (board.mover_threats | board.opponent_threats)).any()
}

/// What `work` makes of a search with no book and no network.
fn with_search<T>(
    game: &WideGame,
    table: &ProofTable,
    work: impl FnOnce(&mut Search<Grid<u128>, Portable, WORDS>) -> T,
) -> T {
    let rules = game.grid().rules;
    work(&mut Search {
        game,
        cpu: Portable,
        order: &MoveOrder::new(rules, TUNED),
        weights: &TUNED,
        fewest_cells_to_split: FEWEST_CELLS_TO_SPLIT,
        transpositions: Transpositions::new(game, table, Lane::WHOLE),
        book: None,
        planner: Planner::new(game, None),
        guide: Guide::new(rules, None),
        recorder: None,
        teammate: None,
        last_reduction: None,
        stop: &mut |_| false,
        nodes: 0,
        turn_end: u64::MAX,
    })
}

/// Checks the score and the witness of `tested` against `plain`, and says if their nodes differ.
fn agree_with_other_work(tested: &mut Solver, plain: &mut Solver, position: &Position) -> bool {
    let [proof, expected] = [tested, &mut *plain].map(|solver| {
        solver.forget();
        prove(solver, position, Goal::Exact, u64::MAX)
    });
    let (score, fen) = (expected.bounds.lower, position.fen());
    assert_eq!(proof.bounds.exact(), Some(score), "{fen} under {:?}", position.rules());
    assert_eq!(-plain.solve(&position.play(proof.witness.unwrap()).unwrap()), score, "{fen}");
    proof.nodes != expected.nodes
}

#[test]
fn scores_and_witnesses_match_a_plain_search() {
    let mut solver = small_solver();
    for_endgames(1, |position, scores| {
        let expected = scores[&PlainBoard::new(position)];
        assert_eq!(solver.solve_weak(position), expected.verdict(), "{}", position.fen());
        let proof = prove(&mut solver, position, Goal::Exact, u64::MAX);
        assert_eq!(proof.bounds.exact(), Some(expected), "{}", position.fen());

        let by_column = solver.analyze(position);
        assert_eq!(by_column[proof.witness.unwrap().index()], Some(expected));
        for (column, child) in position.children().filter(|(_, child)| child.outcome().is_none()) {
            assert_eq!(by_column[column.index()], Some(-scores[&PlainBoard::new(&child)]));
        }
    });
}

#[test]
fn the_follow_up_bound_is_never_below_the_score() {
    let mut bounds_by_parity = [0; 2];
    for_endgames(2, |root, scores| {
        let grid = Grid::new(root.rules());
        for position in quiet_descendants(root) {
            let parity = (grid.rules.cells() - position.ply()) % 2;
            if let Some(upper) = static_upper_bound(grid, Board::new(grid, &position)) {
                assert!(scores[&PlainBoard::new(&position)] <= upper, "{}", position.fen());
                bounds_by_parity[parity] += 1;
            }
        }
    });
    assert!(bounds_by_parity.iter().all(|&count| count > 100), "{bounds_by_parity:?}");
}

#[test]
fn threats_are_the_empty_cells_that_complete_a_line() {
    for_endgames(4, |position, _| {
        let (rules, plain) = (position.rules(), PlainBoard::new(position));
        let grid = Grid::new(rules);
        let board = Board::new(grid, position);
        let mover: Player = position.side_to_move();
        let cells = rules
            .columns()
            .flat_map(|column| (0..rules.height()).map(move |row| Cell { column, row }));
        for cell in cells.filter(|&cell| position.disc_at(cell).is_none()) {
            let bit = grid.bit(cell);
            assert_eq!((board.mover_threats & bit).any(), plain.completes_line(cell, mover));
            assert_eq!(
                (board.opponent_threats & bit).any(),
                plain.completes_line(cell, mover.opponent())
            );
        }
    });
}

#[test]
fn every_cpu_and_geometry_gives_the_same_score_and_nodes() {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    let mut solver = small_solver();
    let mut nodes = 0;
    for rules in varied_rules().flat_map(|rules| [rules; 3]) {
        // Longer lines end fewer games early.
        let empty = if rules.line_length() == 4 { 28 } else { 16 };
        let position = random_position(rules, rules.cells().min(empty), &mut rng);
        solver.forget();
        let expected = prove(&mut solver, &position, Goal::Exact, u64::MAX);
        nodes += expected.nodes;
        for (name, features) in Features::available() {
            for fixed in [false, true] {
                solver.forget();
                let job = WithFeatures(features, MakeKernel);
                let kernel = if fixed {
                    with_geometry(rules, job)
                } else {
                    with_dynamic_geometry(rules, job)
                };
                solver.prepared = Some((kernel, MoveOrder::new(rules, solver.weights)));
                let proof = prove(&mut solver, &position, Goal::Exact, u64::MAX);
                assert_eq!(proof, expected, "{name}: {}", position.fen());
            }
        }
    }
    assert!(nodes > 10_000, "{nodes}");
}

#[test]
fn no_planner_changes_a_score() {
    let mut rng = ChaCha8Rng::seed_from_u64(10);
    let mut plain = small_solver().with_networks(Networks::None);
    // The embedded planner, a random one, and a random one on threads.
    let mut planned = [0; 3];
    for (size, length) in
        [("7x6", 4), ("8x8", 4), ("10x5", 4), ("12x9", 4), ("4x12", 4), ("7x6", 3), ("5x7", 5)]
    {
        let rules = size.parse::<Rules>().unwrap().with_line_length(length).unwrap();
        for kind in (0..3).cycle().take(3 * effort()) {
            let random = Networks::Custom(random_planner(rules, &mut rng));
            let mut solver =
                small_solver().with_networks(if kind == 0 { Networks::Embedded } else { random });
            solver.set_threads(NonZeroUsize::new(if kind == 2 { 3 } else { 1 }).unwrap());
            for _ in 0..5 {
                let position = random_position(rules, 28, &mut rng);
                planned[kind] +=
                    usize::from(agree_with_other_work(&mut solver, &mut plain, &position));
            }
        }
    }
    assert!(planned.iter().all(|&count| count > 0), "{planned:?}");
}

#[test]
fn the_length_of_turns_changes_no_score() {
    let mut rng = ChaCha8Rng::seed_from_u64(11);
    let [mut hasty, mut patient] = [-4000, 10_000].map(|head_start| {
        let (mut solver, mut weights) = (small_solver(), TUNED);
        weights.plans.turns.head_start = head_start;
        solver.set_weights(weights);
        solver
    });
    let mut adjourned = 0;
    for size in ["7x6", "8x8", "10x5"] {
        for round in 0..12 * effort() {
            let (position, is_alone) =
                (random_position(size.parse().unwrap(), 35, &mut rng), round % 4 > 0);
            hasty.set_threads(NonZeroUsize::new(if is_alone { 1 } else { 3 }).unwrap());
            adjourned +=
                usize::from(agree_with_other_work(&mut hasty, &mut patient, &position) && is_alone);
        }
    }
    assert!(adjourned > 2, "{adjourned}");
}

#[test]
fn a_table_that_grows_or_overflows_changes_no_score() {
    let mut rng = ChaCha8Rng::seed_from_u64(8);
    let (mut cramped, mut roomy) = (small_solver(), Solver::new(HashSize::default()).unwrap());
    for _ in 0..20 * effort() {
        let position = random_position(Rules::STANDARD, 31, &mut rng);
        assert_eq!(cramped.solve(&position), roomy.solve(&position), "{}", position.fen());
    }
    assert!(cramped.table.permille_full() > 990);
    assert!((20..500).contains(&roomy.table.permille_full()));
    roomy.forget();
    assert_eq!(roomy.table.permille_full(), 0);
}

#[test]
fn the_table_grows_with_one_long_solve_and_not_with_many_short_ones() {
    let mut rng = ChaCha8Rng::seed_from_u64(9);
    let [mut short, mut long] = [(); 2].map(|()| Solver::new(HashSize::default()).unwrap());
    while short.nodes() < 200_000 {
        short.solve(&random_position(Rules::STANDARD, 20, &mut rng));
    }
    while long.nodes() < 200_000 {
        let empty = Position::new(Rules::known(9, 7));
        long.solve_within(&empty, &Limits::nodes(2000), &Control::new());
    }
    let [short, long] = [short, long].map(|solver| solver.table.permille_full());
    assert!(short * 4 < long, "{short} and {long}");
}

#[test]
fn the_table_grows_with_many_short_solves_if_old_work_is_kept() {
    let [faded, kept] = [false, true].map(|keeps| {
        let mut rng = ChaCha8Rng::seed_from_u64(9);
        let mut solver = Solver::new(HashSize::default()).unwrap().keeping_old_work(keeps).share();
        while solver.nodes() < 200_000 {
            solver.solve(&random_position(Rules::STANDARD, 20, &mut rng));
        }
        solver.table.permille_full()
    });
    assert!(faded * 4 < kept, "{faded} and {kept}");
}

#[test]
fn a_stopped_proof_gives_true_bounds_and_leaves_a_sound_table() {
    let position = Position::from_moves(Rules::STANDARD, "226744515337").unwrap();
    let mut solver = small_solver();
    let mut stops = 0;
    loop {
        let bounds = prove(&mut solver, &position, Goal::Exact, 500 << stops).bounds;
        assert!((bounds.lower..=bounds.upper).contains(&Score::new(7)), "{bounds:?}");
        if bounds.exact().is_some() {
            break;
        }
        stops += 1;
    }
    assert!(stops > 0);
}

#[test]
fn many_threads_on_a_tiny_table_agree_with_one() {
    let mut rng = ChaCha8Rng::seed_from_u64(6);
    let (mut alone, mut team) = (small_solver(), small_solver());
    team.set_threads(NonZeroUsize::new(8).unwrap());
    for _ in 0..12 * effort() {
        let position = random_position(Rules::STANDARD, 31, &mut rng);
        let proof = prove(&mut team, &position, Goal::Exact, u64::MAX);
        let score = alone.solve(&position);
        assert_eq!(proof.bounds.exact(), Some(score), "{}", position.fen());
        assert_eq!(-alone.solve(&position.play(proof.witness.unwrap()).unwrap()), score);
    }
    assert!(alone.nodes() > 100_000, "the positions are too easy to share out");
}

#[test]
fn a_book_with_any_gaps_changes_no_score_and_spoils_no_witness() {
    let mut rng = ChaCha8Rng::seed_from_u64(7);
    let (mut nodes_with, mut nodes_without) = (0, 0);
    for rules in ["4x4", "5x4", "4x6"].map(|size| size.parse::<Rules>().unwrap()) {
        let (tree, mut plain) = (positions_to(rules, 5), small_solver());
        let kept = tree.iter().filter(|_| rng.random_bool(0.6));
        let entry = |(place, it): (usize, &Position)| {
            let exact = Entry::from(plain.solve(it));
            let one_sided =
                if exact.implies(Entry::NO_LOSS) { Entry::NO_LOSS } else { Entry::NO_WIN };
            (*it, [exact, exact.weakened(), one_sided][place % 3])
        };
        let scores: Vec<_> = kept.enumerate().map(entry).collect();
        let books = Books::Custom(book_of(rules, 0, &scores));
        let mut solver = small_solver().with_books(books);
        for position in tree.iter().step_by(7) {
            let expected = plain.solve(position);
            for goal in [Goal::Exact, Goal::Verdict, Goal::AtLeast(expected)] {
                let [proof, bookless] = [&mut solver, &mut plain].map(|solver| {
                    solver.forget();
                    prove(solver, position, goal, u64::MAX)
                });
                let Progress { bounds, witness, nodes, .. } = proof;
                assert!(bounds.lower <= expected && expected <= bounds.upper, "{}", position.fen());
                assert!(goal.is_met_by(bounds), "{goal:?} in {}", position.fen());
                assert!(-plain.solve(&position.play(witness.unwrap()).unwrap()) >= bounds.lower);
                (nodes_with, nodes_without) = (nodes_with + nodes, nodes_without + bookless.nodes);
            }
        }
    }
    assert!(nodes_with < nodes_without, "{nodes_with} against {nodes_without}");
}
