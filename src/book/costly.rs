//! Guesses which positions beyond a book cost most to solve.
//!
//! A proof is large when both sides have many lines left and neither is ahead. The weights are
//! from a fit of the logarithm of the solver's nodes on random 7x6 positions.

use std::cmp::Reverse;

use super::tree::TooDeep;
use super::{Book, Tree};
use crate::board::{Bits, Board, Grid, Position};
use crate::eval::evaluate;

/// One more open line adds as much to a proof as this many hundredths of imbalance take away.
const OPEN_LINE: i32 = 10;
/// What one more disc takes away, apart from the lines that it blocks.
const DISC: i32 = 150;

/// The positions beyond the depth of `book` that it lacks, with at most `depth` discs. Those that
/// look costliest come first.
pub fn costliest(book: &Book, depth: usize) -> Result<Vec<Position>, TooDeep> {
    let tree = Tree::new(book.rules(), depth)?;
    let beyond = tree.positions().filter(|position| position.ply() > book.header().depth);
    let lacking = beyond.filter(|position| book.score(position).is_none());
    let mut ranked: Vec<_> = lacking.filter_map(|it| Some((likely_cost(it)?, it))).collect();
    ranked.sort_by_key(|&(cost, _)| Reverse(cost));
    Ok(ranked.into_iter().map(|(_, position)| *position).collect())
}

/// A number that grows with the logarithm of the nodes; `None` if there is no choice to make.
fn likely_cost(position: &Position) -> Option<i32> {
    let grid = Grid::new(position.rules());
    let board = Board::new(grid, position);
    if board.winning_moves(grid).any() || board.safe_moves(grid).count() < 2 {
        return None;
    }
    let lines = open_lines(grid, board.mover) + open_lines(grid, board.opponent);
    let imbalance = evaluate(grid, board).hundredths().abs();
    Some(OPEN_LINE * lines as i32 - imbalance - DISC * position.ply() as i32)
}

/// The lines that cross columns, and that none of `discs` blocks.
fn open_lines(grid: Grid<u128>, discs: u128) -> u32 {
    let along = |step| Grid::line_starts(grid.cells & !discs, step).count();
    let stride = grid.rules.stride();
    along(stride) + if grid.rules.diagonals() { along(stride - 1) + along(stride + 1) } else { 0 }
}
