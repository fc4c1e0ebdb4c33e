//! Splits small endgames at random, and has the plain search check what the two parts prove.

use super::reasons::{WideGame, recolour};
use super::*;
use crate::solver::reason::Proof;
use crate::solver::rules::split::Split;

/// Low boards, so that a few empty cells lie in many columns and many lines cross a border.
fn low_boards(sizes: [&str; 4]) -> impl Iterator<Item = Rules> {
    let boards = sizes.map(|size| size.parse::<Rules>().unwrap());
    boards.into_iter().chain(boards).chain([boards[1].with_diagonals(false)]).cycle()
}

#[test]
fn what_two_parts_prove_holds_in_every_real_position_that_has_its_reason() {
    let mut rng = ChaCha8Rng::seed_from_u64(14);
    // For an even and an odd held part: proofs of a draw and of a win that needed duties.
    let mut proofs = [[0; 2]; 2];
    // One table for all, so that inner and real positions also serve each other.
    let table = ProofTable::new(HashSize::from_mib(1).unwrap(), 8).unwrap();
    for rules in low_boards(["7x4", "8x4", "6x5", "8x5"]).take(600 * effort()) {
        let game = WideGame::new(Grid::new(rules));
        let position = random_position(rules, rng.random_range(8..=12), &mut rng);
        let (grid, node, mut scores) = (game.grid(), game.node(&position), Scores::new());
        if !is_quiet(&position) {
            continue;
        }
        for _ in 0..24 {
            let held =
                grid.columns_with(grid.bottom & rng.random::<u128>()) & node.board.empty(grid);
            let target = Score::new(rng.random_range(-1..=2));
            let Some(split) = Split::new(&game, &node, target, held) else { continue };
            let Some(answer) = with_search(&game, &table, |it| it.try_split(&split)).unwrap()
            else {
                continue;
            };
            let Proof { claim, reason } = answer.proof;
            assert!(claim >= target);
            let column = grid.cell(answer.cell).column;
            let twins = [(); 3]
                .map(|()| recolour(&game, &position, position.side_to_move(), reason, &mut rng));
            for real in twins.into_iter().chain([position]) {
                let next = real.play(column).unwrap();
                let is_proven =
                    next.outcome().is_some() || -PlainBoard::new(&next).solve(&mut scores) >= claim;
                assert!(is_proven, "{} under {rules:?}, holding {held:x}", real.fen());
            }
            proofs[held.count() as usize % 2][usize::from(claim > Score::DRAW)] +=
                usize::from(split.duties().any());
        }
    }
    assert!(proofs.as_flattened().iter().all(|&count| count > 10), "{proofs:?}");
}

/// Splits among seals and other splits need more empty cells than the plain search can take.
#[test]
fn splitting_at_every_chance_changes_no_score_and_spoils_no_witness() {
    let mut rng = ChaCha8Rng::seed_from_u64(15);
    let [mut eager, mut plain] = [small_solver(), small_solver()];
    (eager.fewest_cells_to_split, plain.fewest_cells_to_split) = (0, usize::MAX);
    let positions = low_boards(["10x4", "12x4", "11x5", "12x5"]).take(60 * effort());
    let split = positions
        .filter(|&rules| {
            let position = random_position(rules, rng.random_range(22..=27), &mut rng);
            agree_with_other_work(&mut eager, &mut plain, &position)
        })
        .count();
    assert!(split > 10, "only {split} positions were hard enough to split");
}
