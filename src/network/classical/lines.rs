//! Open lines: those that the other side has not blocked.

use super::{Side, weigh};
use crate::board::{Bits, Grid, short};

/// A horizontal or diagonal line with a disc in it.
const BEGUN: i32 = 5;
/// Added once such a line lacks two discs at most.
const HALF_DONE: i32 = 9;
/// Added if that line's empty cells are all on good rows, so that it can only give a good threat.
const PROMISING: i32 = 10;
/// A vertical line that lacks two discs. Its threat is blocked at once, so it only gains a move.
const VERTICAL: i32 = 4;

/// What the open lines of `side` are worth.
#[inline(always)]
pub fn worth<B: Bits>(grid: Grid<B>, side: Side<B>, other: Side<B>) -> i32 {
    // The cell right above an opposing threat is hardly ever played in time.
    let open = grid.cells & !other.discs & !(other.threats << 1);
    let stride = grid.rules.stride();
    let vertical = grid.line_starts(open, 1) & begun_and_half_done(grid, side.discs, 1).1;
    let straight = weigh(vertical, VERTICAL) + worth_along(grid, side, open, stride);
    if grid.rules.diagonals() {
        straight
            + worth_along(grid, side, open, stride - 1)
            + worth_along(grid, side, open, stride + 1)
    } else {
        straight
    }
}

/// The worth of the lines within `open` whose neighbours are `step` bits apart.
#[inline(always)]
fn worth_along<B: Bits>(grid: Grid<B>, side: Side<B>, open: B, step: u32) -> i32 {
    let lines = grid.line_starts(open, step);
    let (begun, half_done) = begun_and_half_done(grid, side.discs, step);
    let (begun, half_done) = (lines & begun, lines & half_done);
    let promising = half_done & grid.line_starts(side.discs | side.good_rows, step);
    weigh(begun, BEGUN) + weigh(half_done, HALF_DONE) + weigh(promising, PROMISING)
}

/// The bits that start a line with one of `discs`, and those that start one that lacks two at most.
#[inline(always)]
fn begun_and_half_done<B: Bits>(grid: Grid<B>, discs: B, step: u32) -> (B, B) {
    if grid.is_four() {
        // A line is two pairs of neighbours.
        let (either, both) = (discs | (discs >> short(step)), discs & (discs >> short(step)));
        let (far_either, far_both) = (either >> short(2 * step), both >> short(2 * step));
        return (either | far_either, both | far_both | (either & far_either));
    }
    let (mut begun, mut lacking, mut part) = (B::EMPTY, [B::EMPTY; 3], discs);
    for _ in 0..grid.rules.line_length() {
        let [one, two, three] = lacking;
        lacking = [one | !part, two | (one & !part), three | (two & !part)];
        (begun, part) = (begun | part, part >> step);
    }
    (begun, !lacking[2])
}
