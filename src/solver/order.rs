//! Ranks moves by the threats that they make, and then by a fixed order of cells.
//!
//! The rank depends on the position alone, never on what the search has seen. Making the same
//! choice in similar positions lets lines transpose, which is worth more than any single choice.

use super::question::Question;
use super::weights::{RoleWeights, Weights};
use crate::board::{Bits, Board, Cell, Grid, Rules};
use crate::cpu::Lanes;

/// What playing on each bit is worth.
type CellRanks = [i16; u128::BITS as usize];

/// Weights, spread over the cells of one board size.
pub struct MoveOrder {
    pub rules: Rules,
    pub weights: Weights,
    cell_ranks: [CellRanks; 2],
}

/// The cells that [`RoleWeights`] counts, for a move in each lane.
pub struct MoveTraits<L> {
    threats: L,
    on_own_rows: L,
    playable: L,
    one_up: L,
    two_up: L,
    stacked: L,
    spends_threat: L,
    closes_column: L,
}

impl<L: Lanes> MoveTraits<L> {
    /// The traits of playing `cell` in `parent`, which gave `child`. `owns_answer_rows` is all ones if the
    /// mover had an odd number of empty cells before it.
    #[inline(always)]
    pub fn new(
        grid: Grid<L>,
        parent: Board<L>,
        cell: L,
        child: Board<L>,
        owns_answer_rows: L,
    ) -> MoveTraits<L> {
        let threats = child.opponent_threats & !(child.mover_threats << 1);
        let playable = child.playable(grid);
        MoveTraits {
            threats,
            on_own_rows: threats & !playable & !(grid.answer_rows ^ owns_answer_rows),
            playable: threats & playable,
            one_up: threats & (playable << 1),
            two_up: threats & (playable << 2),
            stacked: threats & (threats << 1),
            spends_threat: cell & (parent.mover_threats >> 1),
            closes_column: cell & (child.mover_threats >> 2),
        }
    }
}

impl MoveOrder {
    pub fn new(rules: Rules, weights: Weights) -> MoveOrder {
        let cell_ranks = weights.map(|role| rank_cells(rules, &role));
        MoveOrder { rules, weights, cell_ranks }
    }

    /// The ranking for the side to move in `question`.
    #[inline(always)]
    pub fn ranking(&self, question: Question) -> Ranking<'_> {
        let role = usize::from(question.mover_attacks());
        Ranking { weights: &self.weights[role], cell_ranks: &self.cell_ranks[role] }
    }
}

/// The part of a [`MoveOrder`] that applies at one node.
pub struct Ranking<'a> {
    weights: &'a RoleWeights,
    cell_ranks: &'a CellRanks,
}

impl Ranking<'_> {
    /// The rank of playing `cell`, whose traits are in lane `index`. Higher goes first.
    #[inline(always)]
    pub fn rank<B: Bits, L: Lanes>(
        &self,
        cell: B,
        keeps_turn: bool,
        traits: &MoveTraits<L>,
        index: usize,
    ) -> i32 {
        let weights = self.weights;
        let mut rank = i32::from(self.cell_ranks[(cell.lowest_index() % u128::BITS) as usize]);
        for (cells, weight) in [
            (&traits.threats, weights.threat),
            (&traits.on_own_rows, weights.threat_on_own_row),
            (&traits.playable, weights.playable_threat),
            (&traits.one_up, weights.threat_one_up),
            (&traits.two_up, weights.threat_two_up),
            (&traits.stacked, weights.stacked_threat),
            (&traits.spends_threat, weights.spends_threat),
            (&traits.closes_column, weights.closes_column),
        ] {
            rank += cells.lane::<B>(index).count() as i32 * weight;
        }
        rank + i32::from(keeps_turn) * weights.keeps_turn
    }
}

fn rank_cells(rules: Rules, weights: &RoleWeights) -> CellRanks {
    let grid = Grid::new(rules);
    let halves_from_middle = |place: usize, length: usize| (2 * place + 1).abs_diff(length) as i32;
    let mut ranks = [0; _];
    for bit in grid.cells.singles() {
        let Cell { column, row } = grid.cell(bit);
        let rank = weights.column_distance * halves_from_middle(column.index(), rules.width())
            + weights.row_distance * halves_from_middle(row, rules.height())
            + weights.height * row as i32;
        ranks[bit.lowest_index() as usize] = rank as i16;
    }
    ranks
}
