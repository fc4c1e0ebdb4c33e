//! Bounds a score without search, by what the opponent gets from always answering on top.
//!
//! The side not to move is the *follower*. With an even number of empty cells, it can answer every
//! move in the same column. Columns with an odd number of empty cells come in pairs, and the first
//! move in one is answered in another. So the follower can *claim* every empty cell on the answer
//! rows that is not playable now. This is Victor Allis's claimeven, counted from the top so that
//! it holds for any height. If the mover cannot make a line from all other cells, it cannot win.

use crate::board::{Bits, Board, Grid, Score, Word};
use crate::cpu::Lanes;

/// What following up achieves, in each lane.
#[derive(Clone, Copy)]
pub struct FollowUp<W> {
    /// Empty exactly where the follower cannot lose. The other fields mean nothing elsewhere.
    mover_chances: W,
    /// Cells that are still empty when the follower wins by a threat that it has now.
    unreached: W,
    /// The first cells of the follower's lines.
    follower_lines: W,
    /// The first cells of the horizontal ones.
    follower_rows: W,
}

/// Tries the follow-up strategy for the side not to move. `odd` is all ones in the lanes that have
/// an odd number of empty cells.
///
/// An *odd threat* is one of the follower's that lies off the answer rows. The follower can treat
/// its column as ending there, since the game ends if it gets that cell. That swaps the answer rows
/// in the column, and takes away an odd number of cells. So an odd lane needs one such column, and
/// an even lane none or two. Only the lowest odd threat of a column counts.
#[inline(always)]
pub fn follow_up<L: Lanes>(grid: Grid<L>, board: Board<L>, odd: L) -> FollowUp<L> {
    let none = odd.cleared();
    let odd_threats = board.opponent_threats & !board.playable(grid) & !grid.answer_rows;
    let mut untried = odd_threats & grid.up_to_lowest(odd_threats);
    let first = take_lowest(&mut untried);

    let mut best = claim(grid, board, first & odd);
    best.mover_chances = best.mover_chances | first.if_any(none, odd);
    loop {
        let retry = best.mover_chances.if_any(untried, none);
        if !retry.any_lane() {
            return best;
        }
        let next = claim(grid, board, take_lowest(&mut untried) | (first & !odd));
        best = FollowUp {
            mover_chances: retry.if_any(next.mover_chances, best.mover_chances),
            unreached: retry.if_any(next.unreached, best.unreached),
            follower_lines: retry.if_any(next.follower_lines, best.follower_lines),
            follower_rows: retry.if_any(next.follower_rows, best.follower_rows),
        };
    }
}

/// The most that the mover can score on one board, if following up keeps it from winning. The mover
/// must have no winning move.
#[inline(always)]
pub fn static_upper_bound<B: Bits>(grid: Grid<B>, board: Board<B>) -> Option<Score> {
    let is_odd = (grid.rules.cells() - board.ply()) % 2 == 1;
    follow_up(grid, board, if is_odd { !B::EMPTY } else { B::EMPTY }).upper_bound(grid, 0)
}

#[inline(always)]
fn take_lowest<W: Word>(cells: &mut W) -> W {
    let rest = cells.without_lowest();
    std::mem::replace(cells, rest) ^ rest
}

/// Gives the follower the cells that it can claim with `odd_threats`, and the mover all others.
#[inline(always)]
fn claim<W: Word>(grid: Grid<W>, board: Board<W>, odd_threats: W) -> FollowUp<W> {
    let answer_rows = grid.answer_rows ^ grid.columns_with(odd_threats);
    let empty = board.empty(grid);
    let claimed = empty & answer_rows & !board.playable(grid);
    // The follower wins on a claimed threat, so nobody plays above it.
    let reached = grid.up_to_lowest(claimed & board.opponent_threats);
    let follower = board.opponent | claimed;
    let mover = board.mover | (empty & !claimed & reached);

    // Aftereven: a line of the mover's comes too late if the follower has one in the same
    // direction and columns, lower down.
    let mover_lines = grid.across(
        #[inline(always)]
        |step| {
            Grid::line_starts(mover, step) & grid.up_to_lowest(Grid::line_starts(follower, step))
        },
    );
    FollowUp {
        mover_chances: mover_lines | Grid::line_starts(mover, 1),
        unreached: grid.cells ^ reached,
        follower_lines: grid.across(
            #[inline(always)]
            |step| Grid::line_starts(follower, step),
        ),
        follower_rows: Grid::line_starts(follower, grid.rules.stride()),
    }
}

impl<L: Lanes> FollowUp<L> {
    /// The most that the mover can score in lane `index`, if the follower cannot lose there.
    #[inline(always)]
    pub fn upper_bound<B: Bits>(&self, grid: Grid<B>, index: usize) -> Option<Score> {
        if self.mover_chances.lane::<B>(index).any() {
            return None;
        }
        let unreached = self.unreached.lane::<B>(index).count();
        if unreached == 0 && !self.follower_lines.lane::<B>(index).any() {
            return Some(Score::DRAW);
        }
        let left_empty = unreached.max(rows_above_lowest(grid, self.follower_rows.lane(index)));
        Some(-Score::win_with_disc(grid.rules, grid.rules.cells() - left_empty as usize))
    }
}

/// The number of rows above the lowest of `cells`; 0 if there are none. When a horizontal line is
/// completed, that many cells are empty above its last disc.
#[inline(always)]
fn rows_above_lowest<B: Bits>(grid: Grid<B>, cells: B) -> u32 {
    let top_row = grid.rules.height() as u32 - 1;
    let mut rows = cells | B::ONE << top_row;
    for column in 1..grid.rules.width() as u32 - 3 {
        rows = rows | cells >> (column * grid.rules.stride());
    }
    top_row - rows.lowest_index()
}
