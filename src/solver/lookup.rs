//! Takes scores from an opening book, at the root and inside the search.

use super::child::{Child, Node, across};
use super::goal::{Goal, Progress};
use crate::board::{Bits, Grid, Score, ScoreBounds};
use crate::book::Book;

/// What is left to prove of `goal` when the book gives the root's `score`.
///
/// The score becomes the upper bound at once. The lower bound needs a witness, which the book does
/// not keep, so one search still has to find a move that reaches it.
pub fn at_root(goal: Goal, progress: &mut Progress, score: Score) -> Goal {
    progress.bounds.upper = score.clamp(progress.bounds.lower, progress.bounds.upper);
    match goal {
        Goal::Exact => Goal::AtLeast(score),
        Goal::Verdict if score >= Score::DRAW => Goal::AtLeast(score.min(Score::new(1))),
        _ => goal,
    }
}

/// Settles each of the `children` of `node` that `book` has, before or after its forced moves.
#[cold]
#[inline(never)]
pub fn settle_children<B: Bits>(
    book: &Book,
    grid: Grid<B>,
    node: &Node<B>,
    children: &mut [Child<B>],
) {
    for child in children {
        let stops =
            [(node.board.play(grid, child.cell), false), (child.node.board, child.keeps_turn)];
        let known = stops.into_iter().find_map(|(board, keeps_turn)| {
            Some(across(ScoreBounds::exactly(book.score_of_board(grid, board)?), keeps_turn))
        });
        child.bounds = known.unwrap_or(child.bounds);
    }
}
