//! What a proof relies on.
//!
//! Every question has a *prover*, the side whose claim holds. Its proof uses few facts about the
//! position: that it has some discs and threats, and that some of the other side's lines are blocked.
//! So the proof serves every unfinished position that has the same heights, and those facts.

use std::ops::BitOr;

use crate::board::{Bits, Grid, LineIndex, LineSet, Score};

/// Facts in a prover's favour, about positions with given heights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Facts<B, const N: usize> {
    /// An occupied cell here holds a disc of the prover's. An empty one is the top of an upright
    /// line that holds one.
    pub cells: B,
    /// The prover has a threat on each of these cells, by whichever line.
    pub threats: B,
    /// Each of these lines holds a disc of the prover's.
    pub blocked: LineSet<N>,
}

/// A claim, with the reason for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proof<B, const N: usize> {
    /// The least that the prover scores.
    pub claim: Score,
    pub reason: Facts<B, N>,
}

impl<B: Bits, const N: usize> Facts<B, N> {
    pub const NONE: Self = Facts { cells: B::EMPTY, threats: B::EMPTY, blocked: LineSet::EMPTY };

    /// What `discs` establish, apart from threats. They lie in `lines`, and `others` are all other discs.
    #[inline(always)]
    pub fn of_discs(grid: Grid<B>, discs: B, lines: LineSet<N>, others: B) -> Self {
        // What spills into the next column is too low to top a line.
        Facts { cells: grid.line_cells(discs, 1) & !others, threats: B::EMPTY, blocked: lines }
    }

    /// These facts, less the `known` ones.
    #[inline(always)]
    #[must_use]
    pub fn without(self, known: Self) -> Self {
        Facts {
            cells: self.cells & !known.cells,
            threats: self.threats & !known.threats,
            blocked: self.blocked & !known.blocked,
        }
    }
}

impl<B: Bits, const N: usize> BitOr for Facts<B, N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Facts {
            cells: self.cells | other.cells,
            threats: self.threats | other.threats,
            blocked: self.blocked | other.blocked,
        }
    }
}

impl<B: Bits, const N: usize> Proof<B, N> {
    /// The proof against no moves at all, to which those against each move are joined.
    pub const VACUOUS: Self = Proof { claim: Score::new(i8::MAX), reason: Facts::NONE };

    /// The proof against the moves of both.
    #[inline(always)]
    #[must_use]
    pub fn join(self, other: Self) -> Self {
        Proof { claim: self.claim.min(other.claim), reason: self.reason | other.reason }
    }
}

/// The discs among `own` that make `threat` one: of its lines, the one that adds least to `used`.
#[inline(always)]
pub fn discs_behind<B: Bits, const N: usize>(
    grid: Grid<B>,
    lines: &LineIndex<B, N>,
    threat: B,
    own: B,
    candidates: LineSet<N>,
    used: B,
) -> B {
    let is_upright = (grid.upright_tops(own | threat) & threat).any();
    let mut best = if is_upright { grid.upright_below(threat) } else { !B::EMPTY };
    lines.for_each(
        lines.through_cell(threat) & candidates,
        #[inline(always)]
        |cells| {
            let discs = cells ^ threat;
            let is_better =
                !(discs & !own).any() & ((discs & !used).count() <= (best & !used).count());
            best = std::hint::select_unpredictable(is_better, discs, best);
        },
    );
    debug_assert!(!(best & !own).any(), "the cell is no threat");
    best
}
