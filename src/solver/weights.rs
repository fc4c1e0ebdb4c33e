//! The numbers that rank moves. `tools/tune-solver` prints them.

/// What a move is worth for each thing that it does. Threats are the mover's after the move, less
/// those right above an opposing threat.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct RoleWeights {
    /// For each threat.
    pub threat: i32,
    /// For each threat on the rows that the mover gets if the board is filled by turns.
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
    /// For each half column between the cell and the centre.
    pub column_distance: i32,
    /// For each half row between the cell and the middle.
    pub row_distance: i32,
    /// For each row below the cell.
    pub height: i32,
}

/// Weights for the defender, then for the attacker.
pub type Weights = [RoleWeights; 2];

/// The weights that the solver uses.
pub const TUNED: Weights = [
    RoleWeights {
        threat: 51,
        threat_on_own_row: 220,
        playable_threat: 633,
        threat_one_up: 724,
        threat_two_up: 559,
        stacked_threat: 549,
        spends_threat: -345,
        closes_column: -250,
        keeps_turn: 341,
        column_distance: -44,
        row_distance: -16,
        height: 8,
    },
    RoleWeights {
        threat: 235,
        threat_on_own_row: 37,
        playable_threat: 251,
        threat_one_up: 567,
        threat_two_up: 475,
        stacked_threat: 166,
        spends_threat: -974,
        closes_column: -43,
        keeps_turn: 364,
        column_distance: -39,
        row_distance: -10,
        height: 7,
    },
];
