//! Holds every strategy to the same contract, and the searching ones to independent answers.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::time::Duration;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::StrategyKind::{AlphaBeta, Best, Mcts, Minimax, Naive, Random};
use super::{Level, StrategyKind};
use crate::board::plain::{random_position, varied_rules};
use crate::board::{Column, Outcome, Player, Position, Rules};
use crate::engine::limits::{Clock, Control, Limits};
use crate::engine::{Decision, Engine, Evaluation, Line, Options};
use crate::solver::Solver;
use crate::system::HashSize;

fn options(strategy: StrategyKind) -> Options {
    Options { strategy, hash: HashSize::from_mib(1).unwrap(), ..Options::default() }
}

fn level(number: usize) -> Options {
    Options { level: Level::new(number).unwrap(), ..options(Best) }
}

/// Every strategy but full-strength `best`, which has tests of its own.
fn players() -> impl Iterator<Item = Options> {
    let others = StrategyKind::ALL.iter().filter(|&&kind| kind != Best);
    others.map(|&kind| options(kind)).chain([1, 5, 9].map(level))
}

fn decide(options: &Options, position: &Position, limits: &Limits) -> Decision {
    Engine::new(options.clone()).unwrap().search(position, limits, &Control::new(), |_| {})
}

/// The columns, counted from 1, that `options` plays in a 7x6 position under 40 seeds.
fn choices(options: &Options, moves: &str) -> Vec<usize> {
    let position = Position::from_moves(Rules::STANDARD, moves).unwrap();
    let choice = |seed| {
        let decision =
            decide(&Options { seed, ..options.clone() }, &position, &Limits::nodes(2000));
        decision.best_move.unwrap().number()
    };
    let mut choices: Vec<usize> = (0..40).map(choice).collect();
    choices.sort_unstable();
    choices.dedup();
    choices
}

/// For each of many boards, positions with these numbers of empty cells.
fn positions(empties: &[usize]) -> Vec<Position> {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let cases = varied_rules().flat_map(|rules| empties.iter().map(move |&empty| (rules, empty)));
    cases.map(|(rules, empty)| random_position(rules, empty.min(rules.cells()), &mut rng)).collect()
}

/// The position at the end of `line`, which must be legal.
fn follow(position: &Position, line: &Line) -> Position {
    line.moves.iter().fold(*position, |position, &column| position.play(column).unwrap())
}

#[test]
fn every_player_is_legal_repeatable_and_within_its_limits_on_every_board() {
    for position in positions(&[1, 12, 200]) {
        let allowed: Vec<Column> = position.legal_moves().step_by(2).collect();
        let limits = Limits { search_moves: allowed.clone(), ..Limits::nodes(300) };
        for player in players() {
            let [first, second] = [(); 2].map(|()| decide(&player, &position, &limits));
            let column = first.best_move.unwrap();
            assert!(allowed.contains(&column) && first.report.effort.nodes <= 300, "{player:?}");
            assert_eq!(first.report.lines[0].moves[0], column);
            assert_eq!(first.report.lines, second.report.lines);
            assert!(follow(&position, &first.report.lines[0]).ply() > position.ply());
            let shallow = decide(&player, &position, &Limits::depth(2));
            assert!(shallow.report.lines[0].depth <= 2, "{player:?}");
        }
    }
}

#[test]
fn the_tightest_limits_still_give_a_legal_move() {
    let position = Position::from_moves(Rules::STANDARD, "444444").unwrap();
    let no_time = Limits::clock(Clock::new(Duration::ZERO, Duration::ZERO));
    for limits in [Limits::depth(0), Limits::nodes(0), Limits::move_time(Duration::ZERO), no_time] {
        for player in players() {
            let decision = decide(&player, &position, &limits);
            assert!(position.play(decision.best_move.unwrap()).is_ok());
            assert!(decision.report.effort.nodes <= 1024, "{player:?} {limits:?}");
        }
    }
}

#[test]
fn a_stop_ends_an_infinite_search() {
    let position = Position::new("12x9".parse().unwrap());
    let limits = Limits { infinite: true, ..Limits::default() };
    for player in players() {
        let control = Control::new();
        let mut engine = Engine::new(player.clone()).unwrap();
        let decision = engine.search(&position, &limits, &control, |_| control.stop());
        assert!(decision.report.effort.nodes <= 2048, "{player:?}");
    }
}

#[test]
fn random_plays_every_legal_column() {
    assert_eq!(choices(&options(Random), "444444"), [1, 2, 3, 5, 6, 7]);
}

#[test]
fn naive_and_the_searches_win_first_and_block_second() {
    for player in [Naive, Minimax, AlphaBeta, Mcts].map(options) {
        assert_eq!(choices(&player, "121212"), [1], "{player:?}");
        assert_eq!(choices(&player, "12121"), [1], "{player:?}");
        assert_eq!(choices(&player, "1212123"), [2], "{player:?}");
    }
    assert_eq!(choices(&options(Naive), "4455").len(), 7);
}

#[test]
fn alphabeta_finds_the_values_of_minimax_in_fewer_nodes() {
    let mut totals = [0; 2];
    for (index, position) in positions(&[7, 14, 30, 200]).iter().enumerate() {
        let multi_pv = NonZeroUsize::new(1 + index % 3).unwrap();
        let limits = Limits::depth(if position.rules().width() > 7 { 4 } else { 6 });
        let [plain, pruned] = [Minimax, AlphaBeta].map(|kind| {
            let mut engine = Engine::new(Options { multi_pv, ..options(kind) }).unwrap();
            let mut values = Vec::new();
            let decision = engine.search(position, &limits, &Control::new(), |report| {
                let summary = |line: &Line| (line.depth, line.moves[0], line.evaluation);
                values.push(report.lines.iter().map(summary).collect::<Vec<_>>());
            });
            // A slow machine adds heartbeats, which repeat a report.
            values.retain(|lines| !lines.is_empty());
            values.dedup();
            (values, decision.report.effort.nodes)
        });
        assert_eq!(plain.0, pruned.0, "{}", position.fen());
        assert!(pruned.1 <= plain.1);
        totals = [totals[0] + plain.1, totals[1] + pruned.1];
    }
    assert!(5 * totals[1] < totals[0], "{totals:?}");
}

#[test]
fn minimax_prunes_nothing() {
    let position = Position::new(Rules::STANDARD);
    let decision = decide(&options(Minimax), &position, &Limits::depth(4));
    let perft = [7, 49, 343, 2401];
    let iterations = (1..=4).map(|depth| perft[..depth].iter().sum::<u64>());
    assert_eq!(decision.report.effort.nodes, iterations.sum::<u64>());
}

#[test]
fn proofs_agree_with_the_solver() {
    let mut solver = Solver::new(HashSize::from_mib(4).unwrap()).unwrap();
    for position in positions(&[3, 7, 10, 18]) {
        let score = solver.solve(&position);
        let searches = [AlphaBeta, Mcts].map(options);
        for player in searches.into_iter().chain([level(1), level(3)]) {
            let decision = decide(&player, &position, &Limits::nodes(30_000));
            let line = &decision.report.lines[0];
            let Evaluation::Proven(bounds) = line.evaluation else {
                let is_small = position.rules().cells() - position.ply() <= 10;
                assert!(!is_small || player.level < Level::MAX, "{} {player:?}", position.fen());
                continue;
            };
            assert!(bounds.lower <= score && score <= bounds.upper, "{}", position.fen());
            assert_eq!(bounds.verdict(), Some(score.verdict()));
            let after_move = -solver.solve(&position.play(line.moves[0]).unwrap());
            assert!(after_move >= bounds.lower, "{} {player:?}", position.fen());
            if bounds.exact().is_some() {
                let end = follow(&position, line);
                assert!(end.outcome().is_some(), "{} {player:?}", position.fen());
                assert_eq!(line.moves.len(), score.plies_to_end(&position));
            }
        }
    }
}

#[test]
fn mcts_goes_on_in_a_full_tree() {
    let mut engine = Engine::new(options(Mcts)).unwrap();
    let empty_board = Position::new(Rules::STANDARD);
    let mut playouts =
        |limits| engine.search(&empty_board, &limits, &Control::new(), |_| {}).report.effort.nodes;
    let until_full = playouts(Limits::depth(42));
    assert!((10_000..100_000).contains(&until_full), "{until_full}");
    assert_eq!(playouts(Limits::nodes(2 * until_full)), 2 * until_full);
}

#[test]
fn a_low_level_misses_diagonal_threats_that_a_high_one_blocks() {
    // The first player threatens the diagonal from a1 to d4, or in the other game a column.
    let (diagonal, vertical) = ("12233454374", "12121");
    assert!(choices(&level(3), diagonal).len() > 1);
    assert_eq!(choices(&level(3), vertical), [1]);
    assert!(choices(&level(1), vertical).len() > 1);
    assert_eq!(choices(&level(7), diagonal), [4]);
}

#[test]
fn a_line_ends_with_the_game_even_if_the_level_misses_the_diagonal() {
    let position = Position::from_fen("1ry1/1yry/1ryr/ryry r", Rules::STANDARD).unwrap();
    let limits = Limits { search_moves: vec![Column::new(3)], ..Limits::depth(4) };
    for seed in 1..=20 {
        let decision = decide(&Options { seed, ..level(2) }, &position, &limits);
        assert_eq!(decision.report.lines[0].moves, [Column::new(3)]);
    }
}

#[test]
fn games_between_levels_vary_and_the_higher_wins_most() {
    let mut endings = HashSet::new();
    let mut higher_wins = 0;
    for seed in 0..20 {
        let higher = if seed % 2 == 0 { Player::First } else { Player::Second };
        let mut engines =
            [2, 5].map(|number| Engine::new(Options { seed, ..level(number) }).unwrap());
        let mut position = Position::new(Rules::STANDARD);
        while position.outcome().is_none() {
            let engine = &mut engines[usize::from(position.side_to_move() == higher)];
            position =
                position.play(engine.best_move(&position, &Limits::depth(42)).unwrap()).unwrap();
        }
        higher_wins += usize::from(position.outcome() == Some(Outcome::Win(higher)));
        endings.insert(position);
    }
    assert_eq!(endings.len(), 20);
    assert!(higher_wins >= 15, "{higher_wins}");
}
