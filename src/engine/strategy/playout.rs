//! Judges a position by finishing the game at random.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::board::{Bits, Board, Grid, Verdict};

/// The half points of a win.
pub const WIN: u32 = 2;

/// Two for a win, and one for a draw.
pub fn half_points(verdict: Verdict) -> u32 {
    (verdict as i32 + 1) as u32
}

/// Finishes the game with random moves that do not lose at once, and gives the half points of the
/// side to move, which must have no win at once.
pub fn play_out<B: Bits>(grid: Grid<B>, mut board: Board<B>, rng: &mut ChaCha8Rng) -> u32 {
    let mut result_if_stuck = 0;
    while board.empty(grid).any() {
        let safe = board.safe_moves(grid);
        let pick = rng.random_range(0..safe.count().max(1));
        let Some(cell) = safe.singles().nth(pick as usize) else { return result_if_stuck };
        board = board.play(grid, cell);
        result_if_stuck = WIN - result_if_stuck;
    }
    half_points(Verdict::Draw)
}
