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
    /// For playing in an outermost column.
    pub edge_column: i32,
    /// For each half row between the cell and the middle.
    pub row_distance: i32,
    /// For each row below the cell.
    pub height: i32,
    /// For playing on a row that the mover gets if the board is filled by turns.
    pub own_row: i32,
}

/// Weights for the defender, then for the attacker.
pub type Weights = [RoleWeights; 2];

/// The weights that the solver uses.
pub const TUNED: Weights = [
    RoleWeights {
        threat: 50,
        threat_on_own_row: 200,
        playable_threat: 700,
        threat_one_up: 1000,
        threat_two_up: 600,
        stacked_threat: 500,
        spends_threat: -300,
        closes_column: -240,
        keeps_turn: 340,
        column_distance: -30,
        edge_column: 0,
        row_distance: -8,
        height: 0,
        own_row: 0,
    },
    RoleWeights {
        threat: 270,
        threat_on_own_row: 50,
        playable_threat: 230,
        threat_one_up: 800,
        threat_two_up: 630,
        stacked_threat: 160,
        spends_threat: -800,
        closes_column: -40,
        keeps_turn: 320,
        column_distance: -30,
        edge_column: 0,
        row_distance: -8,
        height: 0,
        own_row: 0,
    },
];
