//! Finds a small reason why following up works.
//!
//! Every line that the mover could fill must be blocked, or come too late. A line comes too late if
//! it has a cell above each empty cell of a line that the follower is sure to get: Victor Allis's
//! aftereven. The reason takes as few of those lines as it can, greedily.

use arrayvec::ArrayVec;

use super::follow_up::FollowUp;
use crate::board::{Bits, Geometry, Grid, LineSet, Score};
use crate::solver::node::{Game, Node};
use crate::solver::reason::{Facts, Proof};

/// More of the follower's lines than this are ignored, which can only lose a proof.
const MOST_CLAIMED_LINES: usize = 32;

/// A line that the follower is sure to get.
#[derive(Clone, Copy)]
struct ClaimedLine<B, const N: usize> {
    cells: B,
    /// The lines that cannot be complete before it.
    later: LineSet<N>,
}

/// A follow-up proof in the making.
struct Draft<B, const N: usize> {
    grid: Grid<B>,
    ply: usize,
    empty: B,
    reason: Facts<B, N>,
    /// The cells above the threats that the reason has.
    unreached: B,
    /// The fewest cells that are empty when the follower wins, once the reason has a line.
    left_empty: Option<u32>,
}

/// The proof that the follower scores at least `target` in `way`, if it does.
#[inline(always)]
pub fn prove<G: Geometry, const N: usize>(
    game: &Game<G, N>,
    node: &Node<G::Bits, N>,
    way: FollowUp<G::Bits>,
    target: Score,
) -> Option<Proof<G::Bits, N>> {
    let (grid, lines) = (game.grid(), &game.lines);
    let (empty, unreached) = (node.board.empty(grid), grid.above(way.odd_threats));
    let denied = way.claimed | unreached;
    let reason = Facts {
        cells: grid.upright_tops(grid.cells ^ denied) & empty,
        threats: way.odd_threats,
        blocked: lines.all & !lines.through(denied),
    };
    let left_empty = way.odd_threats.any().then_some(unreached.count());
    let mut draft = Draft { grid, ply: node.ply, empty, reason, unreached, left_empty };
    let open = !node.opponent.touched;
    if draft.claim() >= target && !(draft.reason.blocked & open).any() {
        return Some(Proof { claim: draft.claim(), reason: draft.reason });
    }

    let mut claimed_lines = ArrayVec::<_, MOST_CLAIMED_LINES>::new();
    lines.for_each(
        lines.all & !node.mover.touched & !lines.through(empty ^ way.claimed),
        #[inline(always)]
        |cells| {
            let mut later = lines.all;
            for cell in (cells & empty).singles() {
                later = later & lines.above_cell(cell);
            }
            let _ = claimed_lines.try_push(ClaimedLine { cells, later });
        },
    );
    while draft.claim() < target {
        let quickest = best_by(
            &claimed_lines,
            #[inline(always)]
            |line| Some(draft.left_empty_by(line)).filter(|&left| Some(left) > draft.left_empty),
        );
        draft.rely_on(quickest?);
    }
    while (draft.reason.blocked & open).any() {
        let widest = best_by(
            &claimed_lines,
            #[inline(always)]
            |line| {
                let spared = line.later & draft.reason.blocked;
                (spared & open).any().then_some(((spared & open).count(), spared.count()))
            },
        );
        draft.rely_on(widest?);
    }
    Some(Proof { claim: draft.claim(), reason: draft.reason })
}

/// The first of `items` with the greatest worth, among those that have one.
#[inline(always)]
fn best_by<T: Copy, W: Ord>(items: &[T], worth: impl Fn(T) -> Option<W>) -> Option<T> {
    let mut best = (None, None);
    for &item in items {
        let worth = worth(item);
        if worth > best.1 {
            best = (Some(item), worth);
        }
    }
    best.0
}

impl<B: Bits, const N: usize> Draft<B, N> {
    /// What the reason proves, once the mover's open lines are out of it.
    #[inline(always)]
    fn claim(&self) -> Score {
        let Some(left) = self.left_empty else { return Score::DRAW };
        // The follower wins with the second disc from now, or the fourth, and so on.
        let plies = (self.empty.count() - left) as usize / 2 * 2;
        Score::win_with_disc(self.grid.rules, self.ply + plies)
    }

    /// The fewest cells that are empty when the game ends: some cell of `line` has no disc above it.
    #[inline(always)]
    fn left_empty_by(&self, line: ClaimedLine<B, N>) -> u32 {
        let mut fewest = u32::MAX;
        for cell in (line.cells & self.empty).singles() {
            fewest = fewest.min((self.unreached | self.grid.above(cell)).count());
        }
        fewest
    }

    #[inline(always)]
    fn rely_on(&mut self, line: ClaimedLine<B, N>) {
        self.left_empty = self.left_empty.max(Some(self.left_empty_by(line)));
        let missing = line.cells & self.empty;
        if missing.several() {
            self.reason.cells = self.reason.cells | (line.cells ^ missing);
        } else {
            self.reason.threats = self.reason.threats | missing;
            self.unreached = self.unreached | self.grid.above(missing);
        }
        self.reason.blocked = self.reason.blocked & !line.later;
    }
}
