//! Seals random columns of small endgames, and has the plain search check what the inner game proves.

use super::reasons::{WideGame, recolour};
use super::*;
use crate::solver::child::Answer;
use crate::solver::node::Side;
use crate::solver::order::weights::SealWeights;
use crate::solver::question::Question;
use crate::solver::reason::Proof;
use crate::solver::rules::seal::Seal;
use crate::solver::search::Visit;

/// A solver that seals all that it may, whatever the harm.
fn eager_solver() -> Solver {
    let mut solver = small_solver();
    solver.weights.seals = [SealWeights { column: -1, ..bytemuck::Zeroable::zeroed() }; 2];
    solver
}

#[test]
fn what_the_inner_game_proves_holds_in_every_real_position_that_has_its_reason() {
    let mut rng = ChaCha8Rng::seed_from_u64(12);
    // For each follower: proofs of a late loss, of a draw and of a win.
    let mut proofs = [[0; 3]; 2];
    // One table for all, so that inner and real positions also serve each other.
    let table = ProofTable::new(HashSize::from_mib(1).unwrap(), 8).unwrap();
    let boards = varied_rules().filter(|rules| rules.cells() <= 64).collect::<Vec<_>>();
    for rules in boards.into_iter().cycle().take(400 * effort()) {
        let game = WideGame::new(Grid::new(rules));
        let position = random_position(rules, rng.random_range(7..=11), &mut rng);
        let (grid, node, mut scores) = (game.grid(), game.node(&position), Scores::new());
        if !is_quiet(&position) {
            continue;
        }
        let score = PlainBoard::new(&position).solve(&mut scores);
        for follower in [Side::Mover, Side::Opponent].repeat(12) {
            let cells =
                grid.columns_with(grid.bottom & rng.random::<u128>()) & node.board.empty(grid);
            let target = Score::new(score.value() + rng.random_range(-2..=3));
            let outer = Question::new(&position, target);
            if cells == 0 || cells.count() % 2 == 1 || !outer.is_due_after(node.ply + 2) {
                continue;
            }
            let seal = Seal::new(&game, &node, follower, cells);
            let (Some(question), Ok(inner)) = (seal.question(outer), seal.fill()) else { continue };
            if inner.board.winning_moves(grid).any() {
                continue;
            }
            let (visit, mut answer) =
                (Visit::new(&inner, question, NodeType::proven_by(follower)), Answer::OPEN);
            let moves = inner.board.safe_moves(grid);
            with_search(&game, &table, |search| search.search(visit, moves, &mut answer)).unwrap();
            if answer.prover() != follower {
                continue;
            }
            let Proof { claim, reason } = seal.carry_out(answer.proof);
            assert!(claim >= outer.for_side(follower).target);
            let twins = [(); 2]
                .map(|()| recolour(&game, &position, node.player(follower), reason, &mut rng));
            for real in twins.into_iter().chain([position]) {
                let score = PlainBoard::new(&real).solve(&mut scores);
                let proven = if follower == Side::Mover { score } else { -score };
                assert!(proven >= claim, "{} under {rules:?}, sealing {cells:x}", real.fen());
            }
            proofs[follower as usize][(claim.verdict() as i8 + 1) as usize] += 1;
        }
    }
    assert!(proofs.as_flattened().iter().all(|&count| count > 10), "{proofs:?}");
}

/// Seals within seals need more empty cells than the plain search can take.
#[test]
fn sealing_at_every_chance_changes_no_score_and_spoils_no_witness() {
    let mut rng = ChaCha8Rng::seed_from_u64(13);
    let (mut eager, mut plain) = (eager_solver(), small_solver());
    plain.weights.seals = bytemuck::Zeroable::zeroed();
    let mut sealed = 0;
    for rules in varied_rules().flat_map(|rules| vec![rules; 6 * effort()]) {
        let empty = if rules.line_length() > 4 { 20 } else { 25 };
        let position = random_position(rules, rules.cells().min(empty), &mut rng);
        sealed += usize::from(agree_with_other_work(&mut eager, &mut plain, &position));
    }
    assert!(sealed > 20, "only {sealed} positions were hard enough to seal");
}
