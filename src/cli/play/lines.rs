//! Splits a winner's discs into separate lines, so that each can be named.

use std::iter::successors;

use crate::board::{Cell, Column, Position};

/// A step from one disc of a line to the next, in columns and rows.
type Step = (i8, isize);

const STRAIGHT_STEPS: [Step; 2] = [(1, 0), (0, 1)];
const DIAGONAL_STEPS: [Step; 2] = [(1, 1), (1, -1)];

/// An unbroken run of the winner's discs, as long as a line or longer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WinningLine {
    /// The leftmost cell, or the lowest of a vertical line.
    pub first: Cell,
    pub last: Cell,
    pub length: usize,
}

/// Every winning line in `position`, each at its full length.
pub fn winning_lines(position: &Position) -> Vec<WinningLine> {
    let cells: Vec<Cell> = position.winning_cells().collect();
    let neighbour = |cell: Cell, (columns, rows): Step| {
        let column = Column::new((cell.column.index() as u8).checked_add_signed(columns)?);
        let next = Cell { column, row: cell.row.checked_add_signed(rows)? };
        cells.contains(&next).then_some(next)
    };
    let line_from = |first: Cell, step: Step| {
        let begins_here = neighbour(first, (-step.0, -step.1)).is_none();
        let (last, length) =
            successors(Some(first), |&cell| neighbour(cell, step)).zip(1..).last()?;
        let is_line = begins_here && length >= position.rules().line_length();
        is_line.then_some(WinningLine { first, last, length })
    };
    let diagonal_steps = DIAGONAL_STEPS.into_iter().filter(|_| position.rules().diagonals());
    (STRAIGHT_STEPS.into_iter().chain(diagonal_steps))
        .flat_map(|step| cells.iter().filter_map(move |&cell| line_from(cell, step)))
        .collect()
}
