//! Plain minimax: every move, to the full depth, with no pruning and no table.

use super::lookahead::{Lookahead, Walk};
use crate::board::{Bits, Board, Geometry};
use crate::search::{Stopped, Value, Window};
use crate::system::cpu::Cpu;

/// The yardstick for what pruning saves.
pub struct Minimax;

impl Lookahead for Minimax {
    fn best_of_moves<G: Geometry, C: Cpu>(
        walk: &mut Walk<'_, G, C>,
        board: Board<G::Bits>,
        depth: usize,
        window: Window,
    ) -> Result<Value, Stopped> {
        let mut best = -Value::INFINITE;
        for cell in board.playable(walk.grid()).singles() {
            let value = walk.value_of_move::<Minimax>(board, cell, depth, window)?;
            if value > best {
                best = value;
                walk.keep_line(cell, depth);
            }
        }
        Ok(best)
    }
}
