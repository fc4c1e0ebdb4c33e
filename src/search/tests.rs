//! Checks the search against plain searches that prune nothing.

use std::collections::{BTreeSet, HashMap};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::value::Value;
use super::*;
use crate::board::plain::{PlainBoard, for_positions, plain_score, random_position, varied_rules};
use crate::board::{Column, Outcome, Rules, Score, ScoreBounds};
use crate::network::Networks;
use crate::network::tests::{misleading_network, random_network};
use crate::solver::Solver;
use crate::system::HashSize;
use crate::system::files::Choice;

const ONE: usize = 1;
const ALL: usize = usize::MAX;
const FULL: Approach<'_> =
    Approach { breadth: Breadth::Full, network: None, threads: NonZeroUsize::MIN };

fn small_table() -> Table {
    Table::new(HashSize::from_mib(1).unwrap(), 1).unwrap()
}

fn search_of<'a>(position: &Position, table: &'a Table, threads: usize) -> (Search<'a>, RootMoves) {
    search_with(position, table, Approach { threads: NonZeroUsize::new(threads).unwrap(), ..FULL })
}

fn search_with<'a>(
    position: &Position,
    table: &'a Table,
    approach: Approach<'a>,
) -> (Search<'a>, RootMoves) {
    (Search::new(position, table, approach), RootMoves::new(position, |_| true).unwrap())
}

fn end_of_line(root_move: &RootMove) -> Position {
    root_move.line()[1..]
        .iter()
        .fold(root_move.child, |position, &column| position.play(column).unwrap())
}

fn assert_bounds_hold(moves: &RootMoves, known: &mut HashMap<PlainBoard, Score>) {
    for root_move in moves.iter() {
        let ScoreBounds { lower, upper } = root_move.bounds;
        let score = -plain_score(&root_move.child, known);
        assert!((lower..=upper).contains(&score), "{}", root_move.child.fen());
        end_of_line(root_move);
    }
}

/// The depths to which each position was searched.
type Depths = HashMap<Position, BTreeSet<usize>>;

/// Minimax with the search's rules for depth, but no window, table or bitboard.
fn plain_value(position: &Position, depth: usize, networks: &Networks, seen: &mut Depths) -> Value {
    if depth > 0 {
        seen.entry(*position).or_default().insert(depth);
    }
    let can_win = |position: &Position| {
        let mut board = PlainBoard::new(position);
        position.legal_moves().any(|column| {
            let outcome = board.play(column);
            board.undo(column);
            matches!(outcome, Some(Outcome::Win(_)))
        })
    };
    let win_in = |plies| Score::win_with_disc(position.rules(), position.ply() + plies);
    let safe: Vec<_> = position.children().map(|(_, it)| it).filter(|it| !can_win(it)).collect();
    match (&safe[..], depth) {
        ([], _) => Value::proven(-win_in(2)),
        ([forced], _) => -plain_value(forced, depth, networks, seen),
        (_, 0) => Value::estimated(networks.estimate(position))
            .within(ScoreBounds { lower: -win_in(4), upper: win_in(3) }),
        _ => safe.iter().map(|child| -plain_value(child, depth - 1, networks, seen)).max().unwrap(),
    }
}

#[test]
fn values_are_those_of_plain_minimax() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let (table, mut compared) = (small_table(), 0);
    for (rules, has_network) in varied_rules().flat_map(|rules| [(rules, false), (rules, true)]) {
        let position = random_position(rules, rules.cells() * 3 / 4, &mut rng);
        let network = has_network.then(|| random_network(rules, &mut rng));
        let networks = network.map_or(Networks::None, Networks::Custom);
        table.forget();
        let approach = Approach { network: networks.for_rules(rules), ..FULL };
        let (mut search, mut moves) = search_with(&position, &table, approach);
        for depth in 1..=4 {
            table.forget();
            let (mut open, mut seen) = (moves.to_vec(), Depths::new());
            open.retain(|it| it.bounds.exact().is_none());
            assert!(search.deepen(&mut moves, ALL, &mut |_| false));
            let expected =
                open.iter().map(|it| -plain_value(&it.child, depth - 1, &networks, &mut seen));
            let expected: Vec<_> = expected.collect();
            // Deeper entries, which forced moves can leave, would rightly change the values.
            if seen.values().any(|depths| depths.len() > 1) {
                continue;
            }
            for (before, expected) in open.iter().zip(expected) {
                let after = moves.iter().find(|it| it.column == before.column).unwrap();
                assert_eq!(after.guess, expected, "{} at depth {depth}", after.child.fen());
                compared += 1;
            }
        }
    }
    assert!(compared > 300);
}

#[test]
fn bounds_hold_at_every_depth_and_meet_at_the_end() {
    for rules in varied_rules() {
        let table = small_table();
        for_positions(rules, 12, 7..=11, |position| {
            let mut known = HashMap::new();
            // The second search meets entries that are deeper than it is.
            for lines in [ONE, ALL] {
                let (mut search, mut moves) = search_of(&position, &table, 1);
                while !search.is_exhausted() {
                    assert!(search.deepen(&mut moves, lines, &mut |_| false));
                    assert_bounds_hold(&moves, &mut known);
                }
                let score = PlainBoard::new(&position).solve(&mut known);
                assert_eq!(moves[0].bounds.exact(), Some(score), "{}", position.fen());
            }
        });
    }
}

#[test]
fn no_guess_of_a_selective_search_becomes_a_bound_in_it_or_in_a_later_full_one() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let (mut verdicts, mut nodes) = (0, [0; 2]);
    for rules in varied_rules() {
        let (table, network) = (small_table(), misleading_network(rules, &mut rng));
        for round in 0..16 {
            let position = random_position(rules, 8 + round % 5, &mut rng);
            let (network, mut known) = ((round % 3 > 0).then_some(&network), HashMap::new());
            table.forget();
            for breadth in [Breadth::Selective, Breadth::Full] {
                let (mut search, mut moves) =
                    search_with(&position, &table, Approach { breadth, network, ..FULL });
                while !search.is_exhausted() {
                    assert!(search.deepen(&mut moves, [ONE, ALL][round % 2], &mut |_| false));
                    assert_bounds_hold(&moves, &mut known);
                }
                nodes[breadth as usize] += search.nodes();
                let is_proven = moves[0].bounds.verdict().is_some();
                verdicts += usize::from(is_proven && breadth == Breadth::Selective);
            }
        }
    }
    assert!(verdicts > 100, "{verdicts}");
    assert!(nodes[Breadth::Selective as usize] < nodes[Breadth::Full as usize], "{nodes:?}");
}

/// Cuts need more room than the plain grid can search, so the solver judges here.
#[test]
fn bounds_from_a_shallow_selective_search_of_a_long_game_hold() {
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    let (table, mut solver) = (small_table(), Solver::new(HashSize::MIN).unwrap());
    let network = misleading_network(Rules::STANDARD, &mut rng);
    let approach = Approach { breadth: Breadth::Selective, network: Some(&network), ..FULL };
    for_positions(Rules::STANDARD, 300, 22..=22, |position| {
        let scores = solver.analyze(&position);
        table.forget();
        let (mut search, mut moves) = search_with(&position, &table, approach);
        let lines = [ONE, ALL][position.legal_moves().count() % 2];
        for _ in 0..10 {
            assert!(search.deepen(&mut moves, lines, &mut |_| false));
            for RootMove { column, child, bounds, .. } in moves.iter() {
                let score = scores[column.index()].unwrap();
                assert!((bounds.lower..=bounds.upper).contains(&score), "{}", child.fen());
            }
        }
    });
}

#[test]
fn threads_and_interruptions_leave_the_score_right() {
    let position = Position::from_moves(Rules::STANDARD, "226744515337").unwrap();
    let table = small_table();
    let (mut search, mut moves) = search_of(&position, &table, 4);
    let mut stop_at = 1000;
    while search.nodes() < 400_000 {
        if !search.deepen(&mut moves, ONE, &mut |nodes| nodes >= stop_at) {
            stop_at *= 2;
        }
        for root_move in moves.iter() {
            let score = Score::new([-1, 0, -1, 7, 6, -2, 0][root_move.column.index()]);
            assert!((root_move.bounds.lower..=root_move.bounds.upper).contains(&score));
            end_of_line(root_move);
        }
        if search.is_exhausted() {
            break;
        }
    }
    assert!(search.helper_nodes.load(Ordering::Relaxed) > 0);
}

#[test]
fn a_proof_outranks_any_guess() {
    let table = small_table();
    let (mut search, mut moves) =
        search_of(&Position::from_moves(Rules::STANDARD, "3").unwrap(), &table, 1);
    assert!(search.deepen(&mut moves, ONE, &mut |_| false));
    let (first, last) = (moves[0].column, moves[6].column);
    moves.learn(first, ScoreBounds { lower: Score::new(-18), upper: Score::new(-1) });
    moves.learn(last, ScoreBounds::exactly(Score::DRAW));
    assert!(search.deepen(&mut moves, ONE, &mut |_| false));
    assert_eq!((moves[0].column, moves[6].column), (last, first));
}

#[test]
fn of_lost_moves_the_one_proven_to_last_longest_leads() {
    let (position, columns) = (Position::new(Rules::STANDARD), [Column::new(0), Column::new(3)]);
    let mut moves = RootMoves::new(&position, |it| columns.contains(&it)).unwrap();
    moves.learn(columns[0], ScoreBounds { lower: Score::new(-6), upper: Score::new(-4) });
    moves.learn(columns[1], ScoreBounds { lower: Score::new(-18), upper: Score::new(-1) });
    assert_eq!(moves[0].column, columns[0]);
}
