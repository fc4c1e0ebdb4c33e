//! Attacks reasons: recolours a position in any way that a stored reason allows, and has the plain
//! search check the claim.

use rand::seq::IteratorRandom;

use super::*;
use crate::board::{LineSet, Outcome};
use crate::solver::node::{Game, Node, Side};
use crate::solver::reason::{Facts, Proof};
use crate::solver::rules::stall;
use crate::solver::search::transpositions::Transpositions;
use crate::solver::table::packed::PackedFacts;
use crate::system::cpu::Portable;

/// Enough for the lines of every board.
pub const WORDS: usize = 4;
pub type WideGame = Game<Grid<u128>, WORDS>;
type Reason = Facts<u128, WORDS>;

/// Takes something out of a reason, given the occupied cells.
type Weakening = fn(Reason, u128) -> Reason;

/// Swaps discs of the two sides at random, wherever that keeps `reason` true and the game going.
pub fn recolour(
    game: &WideGame,
    position: &Position,
    prover: Player,
    reason: Reason,
    rng: &mut ChaCha8Rng,
) -> Position {
    let (grid, board) = (game.grid(), Board::new(game.grid(), position));
    let is_mover = prover == position.side_to_move();
    let mut own = if is_mover { board.mover } else { board.opponent };
    for _ in 0..4 * position.ply() {
        let swapped = [own, board.occupied() ^ own].map(|discs| discs.singles().choose(rng));
        let discs = own ^ swapped.into_iter().flatten().sum::<u128>();
        let others = board.occupied() ^ discs;
        let facts = Facts {
            threats: grid.threats(discs, board.empty(grid)),
            ..Facts::of_discs(grid, discs, game.lines.through(discs), others)
        };
        if reason.without(facts) == Facts::NONE
            && !(grid.in_lines(discs) | grid.in_lines(others)).any()
        {
            own = discs;
        }
    }
    let mut discs = [board.occupied() ^ own; 2];
    discs[prover.index()] = own;
    Position::from_discs(grid.rules, discs)
}

/// The proof that a search stores when asked whether the mover scores `target`, with its prover.
fn stored_proof(
    solver: &mut Solver,
    game: &WideGame,
    position: &Position,
    target: Score,
) -> Option<(Player, Proof<u128, WORDS>)> {
    if prove(solver, position, Goal::AtLeast(target), u64::MAX).nodes == 0 {
        return None;
    }
    let (transpositions, node) =
        (Transpositions::new(game, &solver.table, Lane::WHOLE), game.node(position));
    [(Side::Mover, target), (Side::Opponent, Score::new(1 - target.value()))].into_iter().find_map(
        |(side, target)| Some((node.player(side), transpositions.find(&node, side, target)?)),
    )
}

/// Recolourings that differ from their original, each with whether the weakened proof's claim holds.
fn attacks(weaken: Weakening) -> impl Iterator<Item = (Position, bool)> {
    let mut rng = ChaCha8Rng::seed_from_u64(9);
    let boards = varied_rules().filter(|rules| rules.cells() <= 64).collect::<Vec<_>>();
    boards.into_iter().cycle().take(400 * effort()).flat_map(move |rules| {
        let (game, mut solver) = (WideGame::new(Grid::new(rules)), small_solver());
        let order = MoveOrder::new(rules, solver.weights);
        solver.prepared = Some((Box::new((WideGame::new(game.grid()), Portable)), order));
        let mut position = random_position(rules, rng.random_range(5..=10), &mut rng);
        let (mut scores, mut outcomes) = (Scores::new(), Vec::new());
        // Each round goes on from the last recolouring, so that searches also reuse proofs.
        for _ in 0..6 {
            let score = PlainBoard::new(&position).solve(&mut scores);
            let target = Score::new(score.value() + rng.random_range(0..=1));
            let Some((prover, proof)) = stored_proof(&mut solver, &game, &position, target) else {
                break;
            };
            let reason = weaken(proof.reason, Board::new(game.grid(), &position).occupied());
            let original = position;
            for _ in 0..4 {
                let twin = recolour(&game, &original, prover, reason, &mut rng);
                let score = PlainBoard::new(&twin).solve(&mut scores);
                let proven = if prover == twin.side_to_move() { score } else { -score };
                outcomes.extend((twin != original).then_some((twin, proven >= proof.claim)));
                if score.plies_to_end(&twin) > 2 {
                    position = twin;
                }
            }
        }
        outcomes
    })
}

#[test]
fn a_claim_holds_in_every_position_that_has_its_reason() {
    let mut count = 0;
    for (twin, holds) in attacks(|reason, _| reason) {
        assert!(holds, "{} under {:?}", twin.fen(), twin.rules());
        count += 1;
    }
    assert!(count > 2000, "{count}");
}

#[test]
fn a_claim_fails_somewhere_without_any_one_part_of_its_reason() {
    let weakenings: [(&str, Weakening); 4] = [
        ("discs", |reason, occupied| Facts { cells: reason.cells & !occupied, ..reason }),
        ("upright lines", |reason, occupied| Facts { cells: reason.cells & occupied, ..reason }),
        ("crossing lines", |reason, _| Facts { blocked: LineSet::EMPTY, ..reason }),
        ("threats", |reason, _| Facts { threats: 0, ..reason }),
    ];
    for (part, weaken) in weakenings {
        assert!(attacks(weaken).any(|(_, holds)| !holds), "no claim needed its {part}");
    }
}

#[test]
fn packed_facts_hold_in_a_position_exactly_when_they_do_unpacked() {
    let (mut rng, mut outcomes) = (ChaCha8Rng::seed_from_u64(10), [0; 2]);
    for rules in varied_rules().flat_map(|rules| [rules; 20]) {
        let (game, grid) = (WideGame::new(Grid::new(rules)), Grid::new(rules));
        let position = random_position(rules, rng.random_range(6..=14), &mut rng);
        let twin = recolour(&game, &position, position.side_to_move(), Facts::NONE, &mut rng);
        let [node, twin] = [position, twin].map(|position| game.node(&position));
        let occupied = node.board.occupied();
        let [own, twins] = [node, twin].map(|Node { board, mover, .. }| {
            let facts = Facts::of_discs(grid, board.mover, mover.touched, board.opponent);
            let cells = facts.cells & (occupied | grid.upright_tops(grid.cells));
            Facts { cells, threats: board.mover_threats & !board.playable(grid), ..facts }
        });
        let single_cells = own.cells.singles().map(|cells| Facts { cells, ..Facts::NONE });
        let single_threats = own.threats.singles().map(|threats| Facts { threats, ..Facts::NONE });
        for facts in single_cells.chain(single_threats) {
            let packed = PackedFacts::new(grid, facts, node.board.mover, occupied);
            assert!(packed.follow_from(node.facts(grid, Side::Mover)));
            let is_hit = packed.follow_from(twin.facts(grid, Side::Mover));
            assert_eq!(is_hit, packed.unpack(grid, occupied).without(twins) == Facts::NONE);
            let holds = facts.without(twins) == Facts::NONE;
            // Longer upright lines may be kept as one of the discs that could block them.
            assert!(is_hit == holds || (holds && rules.line_length() > 4), "{}", position.fen());
            outcomes[usize::from(is_hit)] += 1;
        }
    }
    assert!(outcomes.iter().all(|&count| count > 500), "{outcomes:?}");
}

/// Whether the side to move can force a win with one of its next `discs`.
fn wins_within(board: &mut PlainBoard, rules: Rules, discs: usize) -> bool {
    rules.columns().filter(|_| discs > 0).any(|column| {
        if !board.has_room(column) {
            return false;
        }
        let wins = match board.play(column) {
            Some(outcome) => outcome != Outcome::Draw,
            None => rules.columns().all(|reply| {
                if !board.has_room(reply) {
                    return true;
                }
                let loses = board.play(reply).is_none() && wins_within(board, rules, discs - 1);
                board.undo(reply);
                loses
            }),
        };
        board.undo(column);
        wins
    })
}

#[test]
fn stalling_holds_off_the_attacker_in_every_position_that_has_its_reason() {
    let (mut rng, mut proofs) = (ChaCha8Rng::seed_from_u64(11), [0; 2]);
    for rules in varied_rules().filter(|rules| rules.cells() <= 64) {
        let game = WideGame::new(Grid::new(rules));
        for _ in 0..60 * effort() {
            let position =
                random_position(rules, rng.random_range(3..rules.cells().min(30)), &mut rng);
            let (node, defender) = (game.node(&position), position.side_to_move().opponent());
            let found =
                [stall::prove::<_, _, 2>(&game, &node), stall::prove::<_, _, 3>(&game, &node)];
            for (index, proof) in found.into_iter().enumerate() {
                let Some(proof) = proof else { continue };
                for _ in 0..3 {
                    let twin = recolour(&game, &position, defender, proof.reason, &mut rng);
                    let wins = wins_within(&mut PlainBoard::new(&twin), rules, index + 2);
                    assert!(!wins, "{} under {rules:?}", twin.fen());
                }
                proofs[index] += 1;
            }
        }
    }
    assert!(proofs.iter().all(|&count| count > 300), "{proofs:?}");
}
