//! The two strategies that do not search.

use rand::seq::IndexedRandom;

use super::Task;
use crate::board::{Bits, Board, Column, Grid, Moves};
use crate::engine::report::{Evaluation, Line};
use crate::network::Estimate;

/// Plays any move, each as likely as the next.
pub fn any_move(task: Task<'_>) -> Column {
    let candidates = task.candidates;
    choose_among(task, candidates)
}

/// Wins if it can, blocks if it must, and otherwise plays any move.
pub fn naive_move(task: Task<'_>) -> Column {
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

/// Picks one of `choices`, which must not be empty, and reports it with no opinion of its value.
fn choose_among(mut task: Task<'_>, choices: &[Column]) -> Column {
    let column = choices.choose(task.rng).copied().unwrap_or(task.candidates[0]);
    let evaluation = Evaluation::Estimate(Estimate::default());
    let line = Line { depth: 1, selective_depth: 1, evaluation, moves: vec![column] };
    task.reporter.budget.count(1);
    task.reporter.report(vec![line]);
    column
}
