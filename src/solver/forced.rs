//! Plays out forced moves, which need neither a node nor a table entry.

use crate::board::{Bits, Board, Grid};
use crate::cpu::Lanes;

/// Boards on which the side to move has a real choice, or no safe move at all.
#[derive(Clone, Copy)]
pub struct Unforced<L> {
    pub board: Board<L>,
    pub safe_moves: L,
    /// All ones in the lanes where an odd number of moves were played.
    pub turned: L,
}

/// In each lane, plays the only safe move for as long as there is exactly one.
///
/// The side to move must have no winning move. That stays true, since only safe moves are played.
#[inline(always)]
pub fn play_forced_moves<L: Lanes>(grid: Grid<L>, mut board: Board<L>) -> Unforced<L> {
    let none = board.mover.cleared();
    let mut turned = none;
    loop {
        let safe_moves = board.safe_moves(grid);
        let forced = safe_moves.without_lowest().if_any(none, safe_moves);
        if !forced.any_lane() {
            return Unforced { board, safe_moves, turned };
        }
        let next = board.play(grid, forced);
        board = Board {
            mover: forced.if_any(next.mover, board.mover),
            opponent: forced.if_any(next.opponent, board.opponent),
            mover_threats: forced.if_any(next.mover_threats, board.mover_threats),
            opponent_threats: forced.if_any(next.opponent_threats, board.opponent_threats),
        };
        turned = forced.if_any(!turned, turned);
    }
}

impl<L: Lanes> Unforced<L> {
    /// The board in lane `index`.
    #[inline(always)]
    pub fn lane<B: Bits>(&self, index: usize) -> Board<B> {
        Board {
            mover: self.board.mover.lane(index),
            opponent: self.board.opponent.lane(index),
            mover_threats: self.board.mover_threats.lane(index),
            opponent_threats: self.board.opponent_threats.lane(index),
        }
    }
}
