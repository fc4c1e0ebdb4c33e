//! Certificates for random positions, from a sound solver and from one with a fault.

use std::path::Path;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::board::plain::{random_game, varied_rules};
use crate::board::{Outcome, Verdict, safe_columns};
use crate::prove::{Lines, result_word};
use crate::solver::planted::{Fault, PLANTED};

fn solver() -> Solver {
    Solver::new(HashSize::MIN).unwrap()
}

/// For each safe move after `game`, the proof that it wins, and whether that is true.
fn proofs_of_a_win(game: &Game, judge: &mut Solver) -> Vec<(ProofTree, bool)> {
    let Game { position, .. } = game;
    let (rules, winner) = (rules_word(position.rules()), Outcome::Win(position.side_to_move()));
    let proof = |column| {
        let word = crate::prove::words::column_word(position, column);
        let text = format!("proof/1 {rules} {game} {}\n{game} leaf {word}", result_word(winner));
        let proof = ProofTree::read(Lines::new(Path::new("test"), text.as_bytes())).unwrap();
        (proof, judge.solve_weak(&game.after(column).position) == Verdict::Loss)
    };
    let is_open = position.winning_move().is_none();
    safe_columns(position).into_iter().filter(|_| is_open).map(proof).collect()
}

fn certify(proof: &ProofTree) -> Result<Vec<u8>, CertifyError> {
    let (certificate, mut bytes) = (Certificate::new(proof, Extent::Whole, HashSize::MIN)?, vec![]);
    certificate.write(&mut solver(), &mut bytes, || {}).map(|()| bytes)
}

#[test]
fn every_true_win_gets_a_certificate_that_holds_and_no_false_one_gets_any() {
    let (mut rng, mut judge, mut wins) = (ChaCha8Rng::seed_from_u64(1), solver(), 0);
    for rules in varied_rules() {
        let game = random_game(rules, 26.min(rules.cells() - 2), &mut rng);
        for (proof, is_true) in proofs_of_a_win(&game, &mut judge) {
            let checked = certify(&proof).map(|it| checker::check_certificate(&mut &it[..], ""));
            assert_eq!(matches!(checked, Ok(Ok(_))), is_true, "{}: {checked:?}", proof.to_text());
            wins += usize::from(is_true);
        }
    }
    assert!(wins > 20, "{wins}");
}

#[test]
fn the_checker_refuses_the_false_proofs_that_a_faulty_solver_verifies() {
    for (fault, size, empty) in [(Fault::OddSeal, "7x5", 25), (Fault::DroppedDuty, "10x4", 28)] {
        let (mut rng, mut judge) = (ChaCha8Rng::seed_from_u64(2), solver());
        let is_caught = (0..200).any(|_| {
            let game = random_game(size.parse().unwrap(), empty, &mut rng);
            let false_proofs = proofs_of_a_win(&game, &mut judge).into_iter().filter(|it| !it.1);
            let verifies = |it: &ProofTree| it.check().0[0].clone().check(&mut solver()).is_none();
            PLANTED.set(Some(fault));
            let verified = false_proofs.map(|(proof, _)| proof).filter(verifies);
            let causes: Vec<_> = verified.map(|it| certify(&it).unwrap_err().to_string()).collect();
            PLANTED.set(None);
            causes.iter().any(|cause| !cause.contains("solver denies"))
        });
        assert!(is_caught, "{fault:?}");
    }
}
