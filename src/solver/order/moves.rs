//! Ranks moves, by what they do to threats and lines.
//!
//! A rank depends on nothing that the search has seen. Making the same choice in similar positions
//! lets their proofs serve each other, and that outweighs the quality of any one choice.

use super::weights::{RoleWeights, Weights, weigh};
use crate::board::{Bits, Cell, Geometry, Grid, LineSet, Rules};
use crate::solver::child::Child;
use crate::solver::node::{Game, Node, NodeType, Side};
use crate::solver::question::Question;

/// The part of a rank that depends on the cell alone, for each bit of the board.
type CellRanks = [i16; u128::BITS as usize];

/// Weights, prepared for one set of rules.
pub struct MoveOrder {
    roles: [[Role; 2]; 2],
}

struct Role {
    weights: RoleWeights,
    /// With an even number of empty cells, and with an odd one.
    cell_ranks: [CellRanks; 2],
}

/// What the ranks of all moves in one node have in common.
pub struct Ranking<'a, B, const N: usize> {
    weights: &'a RoleWeights,
    cell_ranks: &'a CellRanks,
    own_rows: B,
    /// The moves that go on an own disc, and on two opposing ones, below the top of their line.
    on_own_disc: B,
    on_opposing_discs: B,
    empty_lines: LineSet<N>,
    own_singles: LineSet<N>,
    low_own_singles: LineSet<N>,
    own_pairs: LineSet<N>,
    opposing_singles: LineSet<N>,
    opposing_pairs: LineSet<N>,
}

impl MoveOrder {
    pub fn new(rules: Rules, weights: Weights) -> MoveOrder {
        let role = |weights| Role {
            weights,
            cell_ranks: [0, 1].map(|parity| rank_cells(rules, &weights, parity)),
        };
        MoveOrder { roles: weights.moves.map(|side| side.map(role)) }
    }

    #[inline(always)]
    pub fn ranking<G: Geometry, const N: usize>(
        &self,
        game: &Game<G, N>,
        node: &Node<G::Bits, N>,
        question: Question,
        expected: NodeType,
    ) -> Ranking<'_, G::Bits, N> {
        let (grid, board) = (game.grid(), node.board);
        let role = &self.roles[usize::from(question.mover_attacks())][expected as usize];
        let parity = (grid.rules.cells() - node.ply) % 2;
        let (own, opposing) = (node.mover, node.opponent);
        let own_lines = own.touched & !opposing.touched;
        let opposing_lines = opposing.touched & !own.touched;
        let high_lines =
            game.lines.through(board.empty(grid) & board.empty(grid) << 1 & board.empty(grid) << 2);
        let tops = grid.upright_tops(grid.cells);
        Ranking {
            weights: &role.weights,
            cell_ranks: &role.cell_ranks[parity],
            own_rows: own_rows(grid, parity),
            on_own_disc: board.mover << 1 & tops >> 2,
            on_opposing_discs: board.opponent << 1 & board.opponent << 2 & tops >> 1,
            empty_lines: !(own.touched | opposing.touched),
            own_singles: own_lines & !own.paired,
            low_own_singles: own_lines & !own.paired & !high_lines,
            own_pairs: own_lines & own.paired,
            opposing_singles: opposing_lines & !opposing.paired,
            opposing_pairs: opposing_lines & opposing.paired,
        }
    }
}

impl<B: Bits, const N: usize> Ranking<'_, B, N> {
    /// The rank of the move from `parent` to `child`. Higher is earlier.
    #[inline(always)]
    pub fn rank<G: Geometry<Bits = B>>(
        &self,
        game: &Game<G, N>,
        parent: &Node<B, N>,
        child: &Child<B, N>,
    ) -> i32 {
        let (weights, cell) = (self.weights, child.cell);
        let opposing_threats = parent.board.opponent_threats & !cell;
        let threats = child.threats & !(opposing_threats << 1);
        let playable = game.grid().playable(parent.board.occupied() | cell);
        let keeps_turn = child.side_of_parent(parent) == Side::Mover;
        let [through, above] = game.lines.through_cell_and_above(cell);
        let terms = [
            (weights.threat, threats.count()),
            (weights.threat_on_own_row, (threats & !playable & self.own_rows).count()),
            (weights.playable_threat, (threats & playable).count()),
            (weights.threat_one_up, (threats & playable << 1).count()),
            (weights.threat_two_up, (threats & playable << 2).count()),
            (weights.stacked_threat, (threats & threats << 1).count()),
            (weights.spends_threat, (cell & parent.board.mover_threats >> 1).count()),
            (weights.closes_column, (cell & opposing_threats >> 2).count()),
            (weights.keeps_turn, keeps_turn.into()),
            (weights.reply, u32::from(!keeps_turn) * child.moves.count()),
            (weights.empty_line, (through & self.empty_lines).count()),
            (weights.own_single, (through & self.own_singles).count()),
            (weights.low_own_single, (through & self.low_own_singles).count()),
            (weights.own_pair, (through & self.own_pairs).count()),
            (weights.opposing_single, (through & self.opposing_singles).count()),
            (weights.opposing_pair, (through & self.opposing_pairs).count()),
            (weights.own_pair_above, (above & self.own_pairs).count()),
            (weights.opposing_single_above, (above & self.opposing_singles).count()),
            (weights.opposing_pair_above, (above & self.opposing_pairs).count()),
            (weights.on_own_disc, (cell & self.on_own_disc).count()),
            (weights.on_opposing_discs, (cell & self.on_opposing_discs).count()),
        ];
        i32::from(self.cell_ranks[(cell.lowest_index() % u128::BITS) as usize]) + weigh(terms)
    }
}

/// The rows that the mover gets if the board is filled by turns, by the `parity` of the empty cells.
#[inline(always)]
fn own_rows<B: Bits>(grid: Grid<B>, parity: usize) -> B {
    if parity == 1 { grid.answer_rows } else { !grid.answer_rows }
}

fn rank_cells(rules: Rules, weights: &RoleWeights, parity: usize) -> CellRanks {
    let grid = Grid::new(rules);
    let halves_from_middle = |place: usize, length: usize| (2 * place + 1).abs_diff(length) as i32;
    let mut ranks = [0; _];
    for bit in grid.cells.singles() {
        let Cell { column, row } = grid.cell(bit);
        let rank = weights.column_distance * halves_from_middle(column.index(), rules.width())
            + weights.row_distance * halves_from_middle(row, rules.height())
            + weights.height * row as i32
            + weights.own_row * i32::from((bit & own_rows(grid, parity)).any());
        ranks[bit.lowest_index() as usize] = rank as i16;
    }
    ranks
}
