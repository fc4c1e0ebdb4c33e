//! Finds wins in which every move is a threat that must be blocked.

use std::iter::successors;

use crate::board::{Bits, Board, Grid};

/// The most threats to try. A wide, crowded board may have millions of ways to order them.
const MOST_NODES: u32 = 2_000;

/// Forced moves that end in two threats, of which the defender can stop only one.
pub struct Sequence {
    /// The cells that are played: a block, the next threat, and so on.
    pub moves: Vec<u128>,
    /// The two threats after them, side by side or one on the other.
    pub threats: u128,
}

/// The shortest sequence that beats the side to move, who has no winning move.
pub fn shortest(grid: Grid<u128>, board: Board<u128>) -> Option<Sequence> {
    let mut nodes = MOST_NODES;
    let first = within(grid, board, usize::MAX, &mut nodes)?;
    let shorter = |it: &Sequence| within(grid, board, it.moves.len().checked_sub(2)?, &mut nodes);
    successors(Some(first), shorter).last()
}

/// A sequence of at most `plies` moves.
fn within(grid: Grid<u128>, board: Board<u128>, plies: usize, nodes: &mut u32) -> Option<Sequence> {
    let due = board.playable(grid) & board.opponent_threats;
    if !due.any() || board.winning_moves(grid).any() {
        return None;
    }
    let second = if due.several() { due.without_lowest() } else { due << 1 };
    if (second & board.opponent_threats).any() {
        return Some(Sequence { moves: Vec::new(), threats: due.lowest() | second.lowest() });
    }
    let plies = plies.checked_sub(2)?;
    *nodes = nodes.checked_sub(1)?;
    let blocked = board.play(grid, due);
    blocked.safe_moves(grid).singles().find_map(|threat| {
        let mut sequence = within(grid, blocked.play(grid, threat), plies, nodes)?;
        sequence.moves.splice(..0, [due, threat]);
        Some(sequence)
    })
}
