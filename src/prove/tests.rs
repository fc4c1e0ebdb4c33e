//! Proofs against a plain search, however the answers arrive.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::answer::Answer;
use super::*;
use crate::board::plain::{for_positions, plain_score, varied_rules};
use crate::board::{Game, Outcome, Position, Verdict};
use crate::network::Networks;
use crate::solver::Solver;
use crate::system::HashSize;

/// The answers that prove `game`. The solver looks at its limit only every few hundred nodes.
fn answers(game: &Game, threads: usize) -> Vec<Answer> {
    let threads = NonZeroUsize::new(threads).unwrap();
    let mut team = Team::new(HashSize::MIN, threads, Networks::None, 1).unwrap();
    let mut answers = Vec::new();
    team.run(&mut Graph::new(game.clone()), &|| false, &mut |_, answer| {
        answers.push(answer.to_string().parse().unwrap());
        ControlFlow::<()>::Continue(())
    });
    answers
}

/// The result that `answers` prove, by a proof that passes every check.
fn checked_result(game: &Game, answers: &[Answer]) -> Outcome {
    let mut graph = Graph::new(game.clone());
    for answer in answers {
        graph.check(answer).unwrap();
        graph.add(answer);
    }
    graph.ensure_consistent().unwrap();
    let text = extract(&graph).unwrap().to_text();
    let proof = ProofTree::read(Lines::new("proof".as_ref(), text.as_bytes())).unwrap();
    let (leaves, mut flaws) = proof.check();
    let mut solver = Solver::new(HashSize::MIN).unwrap();
    flaws.extend(leaves.into_iter().filter_map(|leaf| leaf.check(&mut solver)));
    assert!(flaws.is_empty(), "{flaws:?} in {text}");
    proof.result()
}

fn result_for(position: &Position, verdict: Verdict) -> Outcome {
    match verdict {
        Verdict::Win => Outcome::Win(position.side_to_move()),
        Verdict::Draw => Outcome::Draw,
        Verdict::Loss => Outcome::Win(position.side_to_move().opponent()),
    }
}

#[test]
fn endings_have_the_result_of_a_plain_search() {
    for rules in varied_rules().filter(|rules| rules.cells() <= 42) {
        for_positions(rules, 12, 1..=9, |position| {
            let game = Game::reaching(&position).unwrap();
            let verdict = plain_score(&position, &mut HashMap::new()).verdict();
            assert_eq!(checked_result(&game, &answers(&game, 1)), result_for(&position, verdict));
        });
    }
}

#[test]
fn the_order_of_answers_and_the_threads_do_not_matter() {
    let (mut rng, mut most_answers) = (ChaCha8Rng::seed_from_u64(1), 0);
    let mut solver = Solver::new(HashSize::MIN).unwrap();
    for rules in varied_rules().filter(|rules| (25..=42).contains(&rules.cells())) {
        for_positions(rules, 3, 20..=24, |position| {
            let game = Game::reaching(&position).unwrap();
            let mut answers = answers(&game, 3);
            answers.extend_from_within(..answers.len() / 2);
            answers.shuffle(&mut rng);
            most_answers = most_answers.max(answers.len());
            let verdict = solver.solve_weak(&position);
            assert_eq!(checked_result(&game, &answers), result_for(&position, verdict));
        });
    }
    assert!(most_answers > 50, "the proofs are too small to show anything: {most_answers}");
}
