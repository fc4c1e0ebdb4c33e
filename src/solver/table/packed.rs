//! Facts as the table keeps them, with all that concerns cells in one bitboard.
//!
//! The heights are known, so a bit can mean something else in each part of a column:
//!
//! | Bit | Fact |
//! |---|---|
//! | An occupied cell | The prover owns it |
//! | The playable cell | The upright line that ends there is blocked |
//! | A higher cell | The prover has a threat there |
//! | The spare bit | The upright line that ends right above the playable cell is blocked |
//!
//! An upright line that ends higher still is kept as the disc that blocks it. With lines of four
//! that loses nothing, since such a line holds only one disc.

use crate::board::{Bits, Grid, LineIndex, LineSet, Score};
use crate::solver::reason::Facts;

/// [`Facts`] with no playable threat, about positions with given heights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PackedFacts<B, const N: usize> {
    pub cells: B,
    pub blocked: LineSet<N>,
}

/// A proof in the table.
#[derive(Clone, Copy)]
pub struct Entry<B, const N: usize> {
    pub claim: Score,
    pub reason: PackedFacts<B, N>,
}

impl<B: Bits, const N: usize> PackedFacts<B, N> {
    /// Packs `facts`, which hold where the prover has `discs` among the `occupied` cells.
    #[inline(always)]
    pub fn new(grid: Grid<B>, facts: Facts<B, N>, discs: B, occupied: B) -> Self {
        let playable = grid.playable(occupied);
        let high_tops = facts.cells & !(occupied | playable | playable << 1);
        let blockers = grid.upright_cells_under(high_tops) & discs;
        let cells = facts.cells & (occupied | playable)
            | blockers
            | facts.threats
            | grid.spare_bits_over(facts.cells & playable << 1);
        PackedFacts { cells, blocked: facts.blocked }
    }

    /// All that holds for a prover with these `discs`, `threats` and `touched` lines.
    #[inline(always)]
    pub fn of_side(grid: Grid<B>, discs: B, threats: B, touched: LineSet<N>, occupied: B) -> Self {
        // What spills into the next column is too low to top a line.
        let (playable, tops) = (grid.playable(occupied), grid.line_cells(discs, 1));
        let cells = discs
            | tops & playable
            | threats & !playable
            | grid.spare_bits_over(tops >> 1 & playable);
        PackedFacts { cells, blocked: touched }
    }

    /// The facts again, given the `occupied` cells.
    #[inline(always)]
    pub fn unpack(self, grid: Grid<B>, occupied: B) -> Facts<B, N> {
        let (playable, spare) = (grid.playable(occupied), self.cells & !grid.cells);
        let low = self.cells & (occupied | playable);
        Facts {
            cells: low | (grid.columns_under(spare) & playable) << 1,
            threats: self.cells ^ low ^ spare,
            blocked: self.blocked,
        }
    }

    /// Whether all these facts are among the `known` ones.
    #[inline(always)]
    pub fn follow_from(self, known: Self) -> bool {
        !((self.cells & !known.cells).any() | (self.blocked & !known.blocked).any())
    }

    #[inline(always)]
    #[must_use]
    pub fn mirrored(self, grid: Grid<B>, lines: &LineIndex<B, N>) -> Self {
        PackedFacts { cells: grid.mirror(self.cells), blocked: lines.mirror(self.blocked) }
    }
}
