//! The numbers that rank moves and seals.

use crate::network::planner::BIT;

/// What a move is worth for each thing that it does.
///
/// Threats are the mover's after the move, less those right above an opposing threat. A *single* is
/// a line with one disc, and a *pair* one with more, all of one side; both are counted before the
/// move, and cross columns.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct RoleWeights {
    /// For each half column between the cell and the centre.
    pub column_distance: i32,
    /// For each half row between the cell and the middle.
    pub row_distance: i32,
    /// For each row below the cell.
    pub height: i32,
    /// For a cell on the rows that the mover gets if the board is filled by turns.
    pub own_row: i32,
    /// For each threat.
    pub threat: i32,
    /// For each threat on those rows that is not playable.
    pub threat_on_own_row: i32,
    /// For each threat that is playable, and so forces the reply.
    pub playable_threat: i32,
    /// For each threat one above a playable cell, which takes a move from the opponent.
    pub threat_one_up: i32,
    /// For each threat two above a playable cell.
    pub threat_two_up: i32,
    /// For each threat right above another.
    pub stacked_threat: i32,
    /// For playing right below an own threat, which lets the opponent block it.
    pub spends_threat: i32,
    /// For playing two below an opposing threat, which closes the column to the mover.
    pub closes_column: i32,
    /// For being on move again when the forced moves end.
    pub keeps_turn: i32,
    /// For each safe move that the opponent has otherwise.
    pub reply: i32,
    /// For each empty line through the cell.
    pub empty_line: i32,
    /// For each own single through the cell.
    pub own_single: i32,
    /// For each of those whose cells are all playable or one above.
    pub low_own_single: i32,
    /// For each own pair through the cell.
    pub own_pair: i32,
    /// For each opposing single through the cell.
    pub opposing_single: i32,
    /// For each opposing pair through the cell.
    pub opposing_pair: i32,
    /// For each own pair through the cell above.
    pub own_pair_above: i32,
    /// For each opposing single through the cell above.
    pub opposing_single_above: i32,
    /// For each opposing pair through the cell above.
    pub opposing_pair_above: i32,
    /// For playing on an own disc, with room to finish the upright line.
    pub on_own_disc: i32,
    /// For playing on two opposing discs, with room for them to finish theirs.
    pub on_opposing_discs: i32,
}

/// What sealing a column costs the follower, for each thing that holds.
///
/// Lines are those through the column's empty cells that their owner can still fill. An opposing one is
/// *exposed* if following up in all columns would not block it.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct SealWeights {
    /// For any column.
    pub column: i32,
    /// For each eight empty cells of the board.
    pub eight_empty_cells: i32,
    /// For each ply between the deadline and a full board.
    pub ply_past_deadline: i32,
    /// If the follower is to move.
    pub to_move: i32,
    /// If the follower gets the last cell.
    pub plays_last: i32,
    /// If the follower is the attacker.
    pub attacks: i32,
    /// If other columns are sealed already.
    pub nested: i32,
    /// For each empty cell of the column.
    pub cell: i32,
    /// For each exposed line.
    pub exposed_line: i32,
    /// For each of those that has a disc.
    pub exposed_disc: i32,
    /// For each of those that is a pair.
    pub exposed_pair: i32,
    /// For each exposed line through the playable cell.
    pub low_exposed_line: i32,
    /// For each opposing pair.
    pub opposing_pair: i32,
    /// For each own line that has a disc.
    pub own_disc: i32,
    /// For each own pair.
    pub own_pair: i32,
    /// For each own line through the playable cell that has a disc.
    pub low_own_disc: i32,
    /// For each own threat.
    pub own_threat: i32,
    /// For each opposing threat that would become a void.
    pub voided_threat: i32,
    /// For each opposing threat that would become a gift.
    pub gifted_threat: i32,
    /// For each seal that has failed in this node.
    pub failure: i32,
    /// For each failure that rests on a gift in the column.
    pub blamed_gift: i32,
    /// For each own line with a disc that a failure needs blocked.
    pub blamed_disc: i32,
    /// For each of those that is a pair.
    pub blamed_pair: i32,
}

/// What the network's opinions add to the rank of a move.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct MovePlanWeights {
    /// For each doubling of the planner's chance of success.
    pub chance: i32,
    /// For each halving of its cost.
    pub cost: i32,
    /// For each unit of the evaluator's log-odds that the move is the best.
    pub policy: i32,
    /// For each hundred of its estimate after the move.
    pub estimate: i32,
}

impl MovePlanWeights {
    /// These weights, with `growth` added for each factor of 16 in `cost`, a logarithm.
    pub fn grown(self, growth: MovePlanWeights, cost: i32) -> MovePlanWeights {
        let [own, growth]: [[i32; 4]; 2] = bytemuck::must_cast([self, growth]);
        let grown: [i32; 4] = std::array::from_fn(|it| own[it] + growth[it] * cost / (4 * BIT));
        bytemuck::must_cast(grown)
    }
}

/// How the moves of a dear node take [turns](super::turns).
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct TurnWeights {
    /// The logarithm of the nodes that a move starts with, over the node's cost.
    pub head_start: i32,
    /// The rank that a move loses for each doubling of those nodes.
    pub doubling: i32,
    /// A turn lasts until the move is this far behind another.
    pub margin: i32,
    /// A side's trouble is this percentage of the rank that it has lost with its failed moves,
    pub lost_rank: i32,
    /// and this of the log-odds that it has lost by the move in hand,
    pub lost_odds: i32,
    /// and this of its trouble after that move.
    pub beneath: i32,
}

/// What a planned seal is worth. Below zero, it is not tried.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct SealPlanWeights {
    /// For any seal.
    pub any_seal: i32,
    /// The percentage of the logarithm of its chance.
    pub chance: i32,
    /// The percentage of the logarithm of the node's cost over its own.
    pub saving: i32,
    /// Less this percentage of the harm by which it differs from the first choice of the fixed order.
    pub harm: i32,
    /// Less this for each seal that has failed, if it has all the columns that the failure rests on.
    pub same_blame: i32,
}

/// What the network's opinions are worth.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct PlanWeights {
    /// Where the side to move is expected to succeed, then where to fail.
    pub moves: [MovePlanWeights; 2],
    /// How those change with the node's cost, since the planner knows less of dearer nodes.
    pub growth: MovePlanWeights,
    /// For the defender and the attacker, the evaluator's estimate that is good enough. More adds
    /// nothing, since the other terms find the cheaper proof.
    pub ample: [i32; 2],
    /// For either follower.
    pub seals: SealPlanWeights,
    /// For the nodes that are dear.
    pub turns: TurnWeights,
}

/// All that is tuned.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Weights {
    /// For the defender, then for the attacker; for each, where it is expected to succeed, then
    /// where to fail.
    pub moves: [[RoleWeights; 2]; 2],
    /// For a follower that need only hold the inner game, then for one that must win it.
    pub seals: [SealWeights; 2],
    /// For the nodes that are planned.
    pub plans: PlanWeights,
}

/// The sum of weights, each taken some number of times.
#[inline(always)]
pub fn weigh<const TERMS: usize>(terms: [(i32, u32); TERMS]) -> i32 {
    let mut sum = 0;
    for (weight, count) in terms {
        sum += weight * count.cast_signed();
    }
    sum
}
