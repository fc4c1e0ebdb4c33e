//! Checks the moves, scores and lines of the default strategy against a plain search.

use std::collections::{HashMap, HashSet};
use std::num::NonZeroUsize;

use crate::board::plain::{for_positions, plain_score, varied_rules};
use crate::{
    Column, Control, Decision, Engine, Evaluation, HashSize, Limits, Options, Position, Proof,
    Rules, Score, ScoreBounds, Solver,
};

fn engine(multi_pv: usize) -> Engine {
    let (hash, multi_pv) = (HashSize::from_mib(1).unwrap(), NonZeroUsize::new(multi_pv).unwrap());
    Engine::new(Options { hash, multi_pv, ..Options::default() }).unwrap()
}

fn seeded(seed: u64) -> Engine {
    let hash = HashSize::from_mib(1).unwrap();
    Engine::new(Options { hash, seed, ..Options::default() }).unwrap()
}

/// Only a lost game may be made shorter.
#[track_caller]
fn assert_is_kept(best: Score, played: Score, position: &Position) {
    assert!(played == best || best < Score::DRAW, "{}", position.fen());
}

fn decide(engine: &mut Engine, position: &Position, limits: &Limits) -> Decision {
    engine.search(position, limits, &Control::new(), |_| {})
}

/// Calls `check` with random endgames on every kind of board, and the plain score of each move.
fn for_endgames(mut check: impl FnMut(&Position, &HashMap<Column, Score>)) {
    for rules in varied_rules() {
        for_positions(rules, 5, 8..=12, |position| {
            let mut known = HashMap::new();
            let scores = position
                .children()
                .map(|(column, child)| (column, -plain_score(&child, &mut known)));
            check(&position, &scores.collect());
        });
    }
}

fn final_score(position: &Position, moves: &[Column]) -> Score {
    let end = moves.iter().fold(*position, |position, &column| position.play(column).unwrap());
    let score = ScoreBounds::before_search(&end).exact().filter(|_| end.outcome().is_some());
    if moves.len().is_multiple_of(2) { score.unwrap() } else { -score.unwrap() }
}

#[test]
fn a_solve_ranks_every_move_and_plays_each_line_out() {
    let mut engine = engine(Rules::MAX_SIDE);
    for_endgames(|position, scores| {
        let lines = decide(&mut engine, position, &Limits::solve(Proof::Strong)).report.lines;
        assert_eq!(lines.len(), scores.len());
        assert!(lines.is_sorted_by_key(|line| -scores[&line.moves[0]]));
        for line in lines {
            let score = scores[&line.moves[0]];
            assert_eq!(line.evaluation, Evaluation::Proven(ScoreBounds::exactly(score)));
            assert_eq!(final_score(position, &line.moves), score, "{}", position.fen());
        }
    });
}

#[test]
fn a_weak_solve_keeps_the_result_to_the_end_of_its_line() {
    let mut engine = engine(1);
    for_endgames(|position, scores| {
        let verdict = scores.values().max().unwrap().verdict();
        let line = &decide(&mut engine, position, &Limits::solve(Proof::Weak)).report.lines[0];
        assert!(matches!(line.evaluation, Evaluation::Proven(it) if it.verdict() == Some(verdict)));
        assert_eq!(scores[&line.moves[0]].verdict(), verdict);
        assert_eq!(final_score(position, &line.moves).verdict(), verdict);
    });
}

#[test]
fn play_keeps_the_result_within_reach_and_no_report_is_ever_false() {
    let mut engine = engine(1);
    for_endgames(|position, scores| {
        let best = *scores.values().max().unwrap();
        for nodes in [0, 30, 300, 1_000_000] {
            let decision = engine.search(position, &Limits::nodes(nodes), &Control::new(), |it| {
                if let Evaluation::Proven(bounds) = it.lines[0].evaluation {
                    assert!(bounds.lower <= scores[&it.lines[0].moves[0]] && best <= bounds.upper);
                }
            });
            assert_eq!(decision.best_move, Some(decision.report.lines[0].moves[0]));
            if nodes == 1_000_000 {
                assert_is_kept(best, scores[&decision.best_move.unwrap()], position);
            }
        }
    });
}

#[test]
fn no_trap_and_no_seed_costs_a_win_or_a_draw() {
    let mut solver = Solver::new(HashSize::default()).unwrap();
    let mut results = HashSet::new();
    for (rules, discs) in
        [(Rules::STANDARD, 22), ("6x5".parse::<Rules>().unwrap().with_line_length(5).unwrap(), 12)]
    {
        for_positions(rules, 24, discs..=discs, |position| {
            let (scores, best) = (solver.analyze(&position), solver.solve(&position));
            results.insert(best.value().signum());
            for seed in 0..2 {
                let chosen = seeded(seed).best_move(&position, &Limits::nodes(3_000_000)).unwrap();
                assert_is_kept(best, scores[chosen.index()].unwrap(), &position);
            }
            let analysed = engine(2).best_move(&position, &Limits::nodes(3_000_000)).unwrap();
            assert_eq!(scores[analysed.index()], Some(best), "{}", position.fen());
        });
    }
    assert_eq!(results.len(), 3, "wins, draws and losses were all met");
}

#[test]
fn a_trap_is_worth_a_quicker_loss_but_not_in_an_analysis() {
    let mut solver = Solver::new(HashSize::default()).unwrap();
    let mut traps = 0;
    // Which traps are found depends on how far the solver gets.
    for moves in ["15342675464", "6247536454", "761346746436", "43544345"] {
        let position = Position::from_moves(Rules::STANDARD, moves).unwrap();
        let (scores, best) = (solver.analyze(&position), solver.solve(&position));
        let played = |mut engine: Engine| {
            scores[engine.best_move(&position, &Limits::nodes(3_000_000)).unwrap().index()].unwrap()
        };
        traps += usize::from(played(engine(1)) < best);
        assert_eq!(played(engine(2)), best, "{moves}");
    }
    assert!(traps > 1, "{traps}");
}

#[test]
fn a_seed_varies_the_moves_and_repeats_them() {
    for size in ["7x6", "9x7"] {
        let game = |seed| {
            let (mut engine, mut position) = (seeded(seed), Position::new(size.parse().unwrap()));
            for _ in 0..12 {
                let column = engine.best_move(&position, &Limits::nodes(5_000)).unwrap();
                position = position.play(column).unwrap();
            }
            position
        };
        assert!((1..=12).map(game).collect::<HashSet<_>>().len() > 2, "{size}");
        assert_eq!(game(3), game(3));
    }
}

#[test]
fn a_seed_chooses_among_the_quickest_wins_but_not_in_a_solve() {
    // Either end makes an open three.
    let position = Position::from_moves(Rules::STANDARD, "4455").unwrap();
    let played = |limits: Limits| -> HashSet<usize> {
        (1..=12).map(|seed| seeded(seed).best_move(&position, &limits).unwrap().number()).collect()
    };
    assert_eq!(played(Limits::nodes(100_000)), HashSet::from([3, 6]));
    assert_eq!(played(Limits::solve(Proof::Strong)).len(), 1);
}
