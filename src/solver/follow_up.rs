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
/// Those lanes need an *odd threat*: one of the follower's, off the answer rows. The game never
/// gets above it, so its column in effect ends there, which makes the number of empty cells even
/// and swaps the answer rows in that column. Each column's lowest odd threat is tried.
#[inline(always)]
pub fn follow_up<L: Lanes>(grid: Grid<L>, board: Board<L>, odd: L) -> FollowUp<L> {
    let threats = board.opponent_threats & !board.playable(grid) & !grid.answer_rows & odd;
    let mut untried = threats & grid.up_to_lowest(threats);
    let mut best = with_next_odd_threat(grid, board, &mut untried);
    best.mover_chances = best.mover_chances | threats.if_any(odd.cleared(), odd);
    while best.mover_chances.if_any(untried, odd.cleared()).any_lane() {
        let is_open = best.mover_chances.if_any(untried, odd.cleared());
        let next = with_next_odd_threat(grid, board, &mut untried);
        best = FollowUp {
            mover_chances: is_open.if_any(next.mover_chances, best.mover_chances),
            unreached: is_open.if_any(next.unreached, best.unreached),
            follower_lines: is_open.if_any(next.follower_lines, best.follower_lines),
            follower_rows: is_open.if_any(next.follower_rows, best.follower_rows),
        };
    }
    best
}

/// Follows up with the answer rows swapped in the column of the first of `untried`, if any.
#[inline(always)]
fn with_next_odd_threat<W: Word>(grid: Grid<W>, board: Board<W>, untried: &mut W) -> FollowUp<W> {
    let threat = *untried ^ untried.without_lowest();
    *untried = *untried ^ threat;
    claim(grid, board, grid.answer_rows ^ grid.columns_with(threat))
}

/// Gives the follower the cells of `answer_rows` that it can claim, and the mover all others.
#[inline(always)]
fn claim<W: Word>(grid: Grid<W>, board: Board<W>, answer_rows: W) -> FollowUp<W> {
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
