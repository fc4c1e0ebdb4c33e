//! Sorts slots by what a glance and their neighbours say of their score, for the range coder.
//!
//! This is part of the file format: any change needs a new version.

use crate::board::{Bits, Grid};
use crate::book::{Discs, Entry};

/// No game reaches the discs, so they are unlikely to have a score.
const UNREACHABLE: usize = 0;
/// The mover wins at once.
const WINS: usize = 1;
/// The first of the other contexts, which go by the threats and then by the earlier score.
const OPEN: usize = 2;
const THREATS: usize = 8;
/// Earlier scores beyond this are not told apart.
const MOST_SCORE: i8 = 15;
/// The values of an earlier score, with 0 for the lack of one.
const EARLIER: usize = 2 * MOST_SCORE as usize + 2;

/// The number of contexts.
pub const CONTEXTS: usize = OPEN + THREATS * EARLIER;

/// What the slots so far in a block say of the next.
#[derive(Default)]
pub struct History {
    /// The last score in an open context.
    earlier: usize,
}

impl History {
    /// Has `code` write or read the score of `discs` in their context, if they are an unfinished game.
    #[inline(always)]
    pub fn visit<B: Bits>(
        &mut self,
        grid: Grid<B>,
        ply: usize,
        discs: Discs<B>,
        code: impl FnOnce(usize) -> Option<Entry>,
    ) -> Option<Entry> {
        if !discs.is_unfinished(grid) {
            return None;
        }
        let context = self.context(grid, ply, discs);
        let score = code(context);
        if let Some(score) = score
            && context >= OPEN
        {
            self.earlier = (score.code().clamp(-MOST_SCORE, MOST_SCORE) + MOST_SCORE + 1) as usize;
        }
        score
    }

    #[inline(always)]
    fn context<B: Bits>(&self, grid: Grid<B>, ply: usize, discs: Discs<B>) -> usize {
        let (empty, playable) = (grid.cells ^ discs.occupied, grid.playable(discs.occupied));
        let own = grid.threats(discs.mover, empty);
        let other = grid.threats(discs.opponent(), empty);
        let must_block = other & playable;
        let cannot_block = must_block.without_lowest() | (must_block & other >> 1);
        let danger = usize::from(other.any())
            + usize::from(must_block.any())
            + usize::from(cannot_block.any());
        let open = OPEN + (2 * danger + usize::from(own.any())) * EARLIER + self.earlier;
        let if_reachable = if (own & playable).any() { WINS } else { open };
        if looks_reachable(grid, ply, discs) { if_reachable } else { UNREACHABLE }
    }
}

/// Whether there are discs that can have been the first two moves, and the last two.
#[inline(always)]
fn looks_reachable<B: Bits>(grid: Grid<B>, ply: usize, discs: Discs<B>) -> bool {
    let first_player = if ply.is_multiple_of(2) { discs.mover } else { discs.opponent() };
    let first = first_player & grid.bottom;
    let second = (grid.bottom | first << 1) & (discs.occupied ^ first_player);
    let last = discs.tops() & discs.opponent();
    let last_but_one = (discs.tops() | last >> 1) & discs.mover;
    first.any() & second.any() & last.any() & last_but_one.any()
}
