//! Unsound rules that a test can plant in the solver, to show that the checker catches them.

use std::cell::Cell;

use crate::board::{Bits, Grid, LineSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A seal takes one column too many, and so an odd number of cells.
    OddSeal,
    /// A split forgets the lines across its border.
    DroppedDuty,
}

thread_local! {
    pub static PLANTED: Cell<Option<Fault>> = const { Cell::new(None) };
}

/// The cells to seal in place of `cells`, which are among the `empty` ones.
pub fn seal<B: Bits>(grid: Grid<B>, empty: B, cells: B) -> B {
    if PLANTED.get() != Some(Fault::OddSeal) || cells.count() % 2 == 1 {
        return cells;
    }
    let odd_column = grid.playable(grid.cells ^ empty) & grid.answer_rows & !cells;
    cells | (grid.columns_with(odd_column.lowest()) & empty)
}

/// The duties of a split, in place of `duties`.
pub fn duties<const N: usize>(duties: LineSet<N>) -> LineSet<N> {
    if PLANTED.get() == Some(Fault::DroppedDuty) { LineSet::EMPTY } else { duties }
}
