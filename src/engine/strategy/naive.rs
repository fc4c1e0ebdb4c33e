//! Wins if it can, blocks if it must, and otherwise plays any move.

use super::random::choose_among;
use super::{Strategy, Task};
use crate::board::{Bits, Board, Column, Grid, Moves};

/// Sees only the lines that the next disc could complete.
pub struct Naive;

impl Strategy for Naive {
    fn choose(&self, task: Task<'_>) -> Column {
        let grid = Grid::new(task.position.rules());
        let board = Board::new(grid, &task.position);
        let candidates_on = |cells: u128| -> Moves {
            let playable = cells & board.playable(grid);
            let columns = task.candidates.iter().copied();
            columns.filter(|&column| (playable & grid.column(column)).any()).collect()
        };
        let by_urgency = [board.mover_threats, board.opponent_threats, grid.cells];
        let choices = by_urgency.into_iter().map(candidates_on).find(|moves| !moves.is_empty());
        choose_among(task, &choices.unwrap_or_default())
    }
}
