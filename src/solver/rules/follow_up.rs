//! Bounds a score without search, by what the opponent gets from always answering on top.
//!
//! The side not to move is the *follower*. With an even number of empty cells, it can answer every
//! move in the same column. Columns with an odd number of empty cells come in pairs, and the first
//! move in one is answered in another. So the follower can *claim* every empty cell on the answer
//! rows that is not playable now. This is Victor Allis's claimeven, counted from the top so that
//! it holds for any height. If the mover cannot make a line from all other cells, it cannot win.

use crate::board::{Bits, Board, Grid, Score};

/// One way of following up.
///
/// An *odd threat* is one of the follower's that lies off the answer rows. The follower can treat
/// its column as ending there, since the game ends if it gets that cell. That swaps the answer rows
/// in the column, and takes away an odd number of cells. So an odd number of empty cells needs one
/// such column, and an even number none or two.
#[derive(Clone, Copy)]
pub struct FollowUp<B> {
    pub odd_threats: B,
    pub claimed: B,
}

impl<B: Bits> FollowUp<B> {
    /// A quick test, which is false only if there is no way of following up.
    #[inline(always)]
    pub fn is_possible(grid: Grid<B>, board: Board<B>, ply: usize) -> bool {
        (grid.rules.cells() - ply).is_multiple_of(2)
            | (board.opponent_threats & !grid.answer_rows).any()
    }

    /// What `accept` makes of the first way that keeps the mover from winning, and that it accepts.
    /// The mover must have no winning move.
    #[inline(always)]
    pub fn find<T>(
        grid: Grid<B>,
        board: Board<B>,
        ply: usize,
        mut accept: impl FnMut(FollowUp<B>) -> Option<T>,
    ) -> Option<T> {
        let later_cells = board.empty(grid) & !board.playable(grid);
        let odd_threats = board.opponent_threats & later_cells & !grid.answer_rows;
        let is_even = (grid.rules.cells() - ply).is_multiple_of(2);
        if !is_even && !odd_threats.any() {
            return None;
        }
        // Only the lowest odd threat of a column counts.
        let odd_threats = odd_threats & grid.up_to_lowest(odd_threats);
        let first = odd_threats.lowest();
        let (mut used, partner) = if is_even { (B::EMPTY, first) } else { (first, B::EMPTY) };
        let mut untried = odd_threats ^ first;
        loop {
            let claimed = later_cells & (grid.answer_rows ^ grid.columns_with(used));
            let way = FollowUp { odd_threats: used, claimed };
            if way.stops_mover(grid, board)
                && let Some(accepted) = accept(way)
            {
                return Some(accepted);
            }
            if !untried.any() {
                return None;
            }
            (used, untried) = (partner | untried.lowest(), untried.without_lowest());
        }
    }

    /// The cells that can be played: the follower wins on a claimed threat, so none above one.
    #[inline(always)]
    fn reached(self, grid: Grid<B>, board: Board<B>) -> B {
        grid.up_to_lowest(self.claimed & board.opponent_threats)
    }

    #[inline(always)]
    fn stops_mover(self, grid: Grid<B>, board: Board<B>) -> bool {
        let follower = board.opponent | self.claimed;
        let mover = self.reached(grid, board) & !follower;
        // Aftereven: a line of the mover's comes too late if the follower has one in the same
        // direction and columns, lower down.
        let in_time = |step| {
            grid.line_starts(mover, step) & grid.up_to_lowest(grid.line_starts(follower, step))
        };
        // Rows alone settle most cases. A column that a split has filled may hold a line of gifts.
        !in_time(grid.rules.stride()).any()
            && !(grid.across(in_time) | grid.upright_tops(mover) & board.empty(grid)).any()
    }

    /// The most that the mover scores. If the follower has a line, it wins with at least as many
    /// cells empty as lie above its claimed threats, or above one cell of its lowest row.
    #[inline(always)]
    pub fn upper_bound(self, grid: Grid<B>, board: Board<B>) -> Score {
        let follower = board.opponent | self.claimed;
        let lines = grid.across(
            #[inline(always)]
            |step| grid.line_starts(follower, step),
        );
        if !lines.any() {
            return Score::DRAW;
        }
        let unreached = (grid.cells ^ self.reached(grid, board)).count();
        let rows = grid.line_starts(follower, grid.rules.stride());
        let left_empty = unreached.max(rows_above_lowest(grid, rows));
        -Score::win_with_disc(grid.rules, grid.rules.cells() - left_empty as usize)
    }
}

/// The most that the mover can score, if following up keeps it from winning. The mover must have no
/// winning move.
#[inline(always)]
pub fn static_upper_bound<B: Bits>(grid: Grid<B>, board: Board<B>) -> Option<Score> {
    FollowUp::find(
        grid,
        board,
        board.ply(),
        #[inline(always)]
        |way| Some(way.upper_bound(grid, board)),
    )
}

/// The number of rows above the lowest of `cells`; 0 if there are none.
#[inline(always)]
fn rows_above_lowest<B: Bits>(grid: Grid<B>, cells: B) -> u32 {
    let top_row = grid.rules.height() as u32 - 1;
    let mut rows = cells | B::ONE << top_row;
    for column in 1..grid.rules.width() as u32 {
        rows = rows | cells >> (column * grid.rules.stride());
    }
    top_row - rows.lowest_index()
}
