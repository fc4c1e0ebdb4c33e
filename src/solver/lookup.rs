//! Takes scores from an opening book inside the search.

use std::ops::ControlFlow;

use super::child::Answer;
use super::node::{Game, Node, Side};
use super::question::Question;
use super::reason::{Facts, Proof};
use crate::board::{Bits, Geometry};
use crate::book::Book;

/// Adds to `answer` those of `moves` that `book` has, before or after the forced moves that follow.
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
    let score_at = |stop: &Node<G::Bits, N>| {
        let score = book.score_of_board(game.grid(), stop.board)?;
        Some(if Side::Mover.after(stop.ply - node.ply) == Side::Mover { score } else { -score })
    };
    let proof = |claim, cells| Proof { claim, reason: Facts { cells, ..Facts::NONE } };
    for cell in moves.singles() {
        let mut child = game.play(node, cell);
        let score = score_at(&child).or_else(|| {
            game.play_forced_moves(&mut child, question);
            (child.ply > node.ply + 1).then(|| score_at(&child))?
        });
        let Some(score) = score else { continue };
        if score >= question.target {
            answer.take(cell, Side::Mover, proof(score, node.board.mover))?;
        }
        answer.rule_out(proof(-score, node.board.opponent));
        moves = moves ^ cell;
    }
    ControlFlow::Continue(moves)
}
