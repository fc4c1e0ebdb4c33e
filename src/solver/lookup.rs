//! Takes bounds from an opening book inside the search.

use std::ops::ControlFlow;

use super::child::Answer;
use super::node::{Game, Node, Side};
use super::question::Question;
use super::reason::{Facts, Proof};
use crate::board::{Bits, Geometry, ScoreBounds};
use crate::book::Book;

/// Adds to `answer` those of `moves` that `book` settles, before or after the forced moves that follow.
/// Breaks at one that reaches the target, and else gives the other moves.
///
/// A book gives no reasons, so these proofs rely on all the prover's discs.
#[cold]
#[inline(never)]
pub fn settle_moves<G: Geometry, const N: usize>(
    book: &Book,
    game: &Game<G, N>,
    node: &Node<G::Bits, N>,
    mut moves: G::Bits,
    question: Question,
    answer: &mut Answer<G::Bits, N>,
) -> ControlFlow<(), G::Bits> {
    let bounds_at = |stop: &Node<G::Bits, N>| {
        let bounds = book.entry_of_board(game.grid(), stop.board)?.bounds();
        Some(if Side::Mover.after(stop.ply - node.ply) == Side::Mover { bounds } else { -bounds })
    };
    let proof = |claim, cells| Proof { claim, reason: Facts { cells, ..Facts::NONE } };
    for cell in moves.singles() {
        let mut child = game.play(node, cell);
        let bounds = bounds_at(&child).or_else(|| {
            game.play_forced_moves(&mut child, question);
            (child.ply > node.ply + 1).then(|| bounds_at(&child))?
        });
        let Some(ScoreBounds { lower, upper }) = bounds else { continue };
        if lower >= question.target {
            answer.take(cell, Side::Mover, proof(lower, node.board.mover))?;
        } else if upper < question.target {
            answer.rule_out(proof(-upper, node.board.opponent));
            moves = moves ^ cell;
        }
    }
    ControlFlow::Continue(moves)
}
