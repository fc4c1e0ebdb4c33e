//! Guesses which positions beyond a book cost most to solve.
//!
//! A proof is large when both sides have many lines left and neither is ahead. The weights are
//! from a fit of the logarithm of the solver's nodes on random 7x6 positions.

use std::cmp::Reverse;

use itertools::Itertools;

use super::layer::Layer;
use super::{Discs, Scores, Slot, Tree};
use crate::board::{Bits, Board, Grid};
use crate::network::classical::evaluate;

/// One more open line adds as much to a proof as this many hundredths of imbalance take away.
const OPEN_LINE: i32 = 10;
/// What one more disc takes away, apart from the lines that it blocks.
const DISC: i32 = 150;

/// The `count` positions of `tree` that look costliest, in that order, of those that have at least
/// `first_ply` discs and are not among the `known`.
pub fn likely_costliest(tree: &Tree, first_ply: usize, known: &Scores, count: usize) -> Vec<Slot> {
    let rank = |(slot, discs)| Some((Reverse(likely_cost(tree.slots.grid, discs)?), slot));
    let positions = tree.layers.iter().skip(first_ply).flat_map(Layer::iter);
    let unknown = positions.filter(|&(slot, _)| known.get(slot).is_none());
    unknown.filter_map(rank).k_smallest(count).map(|(_, slot)| slot).collect()
}

/// A number that grows with the logarithm of the nodes; `None` if there is no choice to make.
fn likely_cost(grid: Grid<u128>, discs: Discs) -> Option<i32> {
    let board = Board::new(grid, &discs.position(grid.rules));
    if board.winning_moves(grid).any() || board.safe_moves(grid).count() < 2 {
        return None;
    }
    let lines = open_lines(grid, board.mover) + open_lines(grid, board.opponent);
    let imbalance = evaluate(grid, board).hundredths().abs();
    Some(OPEN_LINE * lines as i32 - imbalance - DISC * board.ply() as i32)
}

/// The lines that cross columns, and that none of `discs` blocks.
fn open_lines(grid: Grid<u128>, discs: u128) -> u32 {
    grid.crossing_steps().map(|step| grid.line_starts(grid.cells & !discs, step).count()).sum()
}
