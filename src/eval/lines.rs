//! Open lines: those that the other side has not blocked.

use super::{Side, weigh};
use crate::board::{Bits, Grid};

/// A horizontal or diagonal line with a disc in it.
const BEGUN: i32 = 5;
/// Added once such a line has two discs.
const HALF_DONE: i32 = 9;
/// Added if that line's empty cells are all on good rows, so that it can only give a good threat.
const PROMISING: i32 = 10;
/// A vertical line with two discs. Its threat is blocked at once, so it only gains a move.
const VERTICAL: i32 = 4;

/// What the open lines of `side` are worth.
#[inline(always)]
pub fn worth<B: Bits>(grid: Grid<B>, side: Side<B>, other: Side<B>) -> i32 {
    // The cell right above an opposing threat is hardly ever played in time.
    let open = grid.cells & !other.discs & !(other.threats << 1);
    let stride = grid.rules.stride();
    let vertical = Grid::line_starts(open, 1) & side.discs & (side.discs >> 1);
    let straight = weigh(vertical, VERTICAL) + worth_along(side, open, stride);
    if grid.rules.diagonals() {
        straight + worth_along(side, open, stride - 1) + worth_along(side, open, stride + 1)
    } else {
        straight
    }
}

/// The worth of the lines within `open` whose neighbours are `step` bits apart.
#[inline(always)]
fn worth_along<B: Bits>(side: Side<B>, open: B, step: u32) -> i32 {
    let lines = Grid::line_starts(open, step);
    // A line is two pairs of neighbours.
    let (either, both) = (side.discs | (side.discs >> step), side.discs & (side.discs >> step));
    let begun = lines & (either | (either >> (2 * step)));
    let half_done = lines & (both | (both >> (2 * step)) | (either & (either >> (2 * step))));
    let promising = half_done & Grid::line_starts(side.discs | side.good_rows, step);
    weigh(begun, BEGUN) + weigh(half_done, HALF_DONE) + weigh(promising, PROMISING)
}
