//! Ranks moves by the threats that they make, and then by a fixed order of cells.
//!
//! The rank depends on the position alone, never on what the search has seen. Making the same
//! choice in similar positions lets lines transpose, which is worth more than any single choice.

use super::question::Question;
use super::weights::{RoleWeights, Weights};
use crate::board::{Bits, Board, Cell, Grid, Rules};
use crate::cpu::Lanes;

/// Weights, spread over the cells of one board size.
pub struct MoveOrder {
    pub rules: Rules,
    pub weights: Weights,
    /// By role, by whether the mover's rows are the answer rows, and by bit.
    cell_ranks: [[[i16; u128::BITS as usize]; 2]; 2],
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
        let cell_ranks = weights.map(|role| {
            [false, true].map(|owns_answer_rows| rank_cells(rules, &role, owns_answer_rows))
        });
        MoveOrder { rules, weights, cell_ranks }
    }

    /// The ranking for the side to move in `question`, with `empty` cells left.
    #[inline(always)]
    pub fn ranking(&self, question: Question, empty: usize) -> Ranking<'_> {
        let role = usize::from(question.mover_attacks());
        Ranking { weights: &self.weights[role], cell_ranks: &self.cell_ranks[role][empty % 2] }
    }
}

/// The part of a [`MoveOrder`] that applies at one node.
pub struct Ranking<'a> {
    weights: &'a RoleWeights,
    cell_ranks: &'a [i16; u128::BITS as usize],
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

fn rank_cells(
    rules: Rules,
    weights: &RoleWeights,
    owns_answer_rows: bool,
) -> [i16; u128::BITS as usize] {
    let grid = Grid::new(rules);
    let halves_from_middle = |place: usize, length: usize| (2 * place + 1).abs_diff(length) as i32;
    let mut ranks = [0; _];
    for column in rules.columns() {
        let is_edge = column.index() == 0 || column.number() == rules.width();
        for row in 0..rules.height() {
            let bit = grid.bit(Cell { column, row });
            let is_own_row = (bit & grid.answer_rows).any() == owns_answer_rows;
            let rank = weights.column_distance * halves_from_middle(column.index(), rules.width())
                + weights.edge_column * i32::from(is_edge)
                + weights.row_distance * halves_from_middle(row, rules.height())
                + weights.height * row as i32
                + weights.own_row * i32::from(is_own_row);
            ranks[bit.lowest_index() as usize] = rank as i16;
        }
    }
    ranks
}
