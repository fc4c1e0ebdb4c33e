//! Minimax with pruning: the same value at every depth, from far fewer nodes.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::lookahead::{Lookahead, Walk, off_centre};
use crate::board::{Bits, Board, Geometry, Grid, Rules};
use crate::search::{Stopped, Value, Window};
use crate::system::cpu::Cpu;

/// Alpha-beta with move ordering, but with no table and no change to the depth.
pub struct AlphaBeta;

impl Lookahead for AlphaBeta {
    fn best_of_moves<G: Geometry, C: Cpu>(
        walk: &mut Walk<'_, G, C>,
        board: Board<G::Bits>,
        depth: usize,
        mut window: Window,
    ) -> Result<Value, Stopped> {
        let grid = walk.grid();
        let mut best = -Value::INFINITE;
        for cell in best_first(grid, board, worth_trying(grid, board, depth)) {
            let value = walk.value_of_move::<AlphaBeta>(board, cell, depth, window)?;
            if value > best {
                best = value;
                walk.keep_line(cell, depth);
            }
            // The opponent already has a way to avoid this position that is at least as good.
            if best >= window.beta {
                break;
            }
            window.alpha = window.alpha.max(best);
        }
        Ok(best)
    }
}

/// The moves among which minimax would find its value at this depth.
#[inline(always)]
fn worth_trying<B: Bits>(grid: Grid<B>, board: Board<B>, depth: usize) -> B {
    let (winning, playable) = (board.winning_moves(grid), board.playable(grid));
    if winning.any() {
        // Nothing beats a win at once.
        winning.lowest()
    } else if depth == 1 {
        playable
    } else {
        // Nothing is worse than a loss on the reply. If every move allows one, any will do.
        let safe = board.safe_moves(grid);
        if safe.any() { safe } else { playable.lowest() }
    }
}

/// The cells of `moves`: first those that leave the most threats, and then the most central.
#[inline(always)]
pub fn best_first<B: Bits>(grid: Grid<B>, board: Board<B>, moves: B) -> impl Iterator<Item = B> {
    let rank = |cell| {
        let threats = board.play(grid, cell).opponent_threats.count();
        (Reverse(threats), off_centre(grid.rules, grid.cell(cell).column) as u32, cell)
    };
    let mut ranked: SmallVec<[_; Rules::MAX_SIDE]> = moves.singles().map(rank).collect();
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, _, cell)| cell)
}
