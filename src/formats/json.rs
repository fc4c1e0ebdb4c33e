//! The one serialized form of positions, analyses and reviews, which `docs/analysis.md` describes.
//! Most of their fields are computed. The types of the values derive `Serialize`.
//!
//! Columns and rows count from 0 whatever the notation, so that they index arrays.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::board::{Cell, Player, Position, Verdict};
use crate::engine::{Analysis, Assessment, Explanation, MoveReview, OpeningReview, Review};
use crate::network::Estimate;

/// Implements `Serialize` as a struct with these fields, in their order.
macro_rules! serialize {
    { $it:ident: $type:ident { $($key:ident: $value:expr,)* } } => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let ($it, length) = (self, [$(stringify!($key)),*].len());
                let mut object = serializer.serialize_struct(stringify!($type), length)?;
                $(object.serialize_field(stringify!($key), &$value)?;)*
                object.end()
            }
        }
    };
}

serialize! { it: Position {
    fen: it.fen(),
    width: it.rules().width(),
    height: it.rules().height(),
    connect: it.rules().line_length(),
    diagonals: it.rules().diagonals(),
    ply: it.ply(),
    side_to_move: it.side_to_move(),
    outcome: it.outcome(),
    legal_moves: Vec::from_iter(it.legal_moves()),
    threats: Threats {
        first: it.threats(Player::First).collect(),
        second: it.threats(Player::Second).collect(),
    },
    winning_cells: Vec::from_iter(it.winning_cells()),
}}

serialize! { it: Assessment {
    column: it.column,
    verdict: it.bounds.verdict(),
    score: it.score(),
    bounds: it.bounds,
    estimate: it.estimate.map(Estimate::hundredths),
    expected_points: rounded(it.expected_points),
    plies_to_end: it.plies_to_end,
    moves_to_end: it.moves_to_end(),
    line: it.line,
}}

serialize! { it: Explanation {
    player: it.player,
    verdict: if it.is_draw() { Verdict::Draw } else { Verdict::Win },
    moves_to_end: it.moves_to_end(),
    line: it.line,
    idea: it.idea.kind.name(),
    sequence: it.idea.sequence,
    threats: it.idea.threats,
    claimed: it.idea.claimed,
    winning_cells: it.idea.winning_cells,
    text: it.text(["Red", "Yellow"]),
}}

serialize! { it: Analysis {
    position: it.position,
    best_move: it.best_move,
    exact: it.is_exact(),
    columns: it.columns,
    explanation: it.explanation,
    depth: it.depth,
    nodes: it.effort.nodes,
    seconds: it.effort.elapsed.as_secs_f64(),
}}

serialize! { it: MoveReview {
    ply: it.position.ply(),
    player: it.position.side_to_move(),
    fen: it.position.fen(),
    grade: it.grade.name(),
    exact: it.is_exact(),
    played: it.played,
    better: it.better,
    allowed: it.allowed,
    resistance: it.resistance(),
    bounds: it.bounds,
    first_player_points: rounded(it.first_player_points()),
}}

serialize! { it: OpeningReview {
    fen: it.position.fen(),
    best: it.best,
    offer: it.offer.map(|grade| grade.name()),
    better_offer: it.better_offer,
    swapped: it.is_swapped,
    choice: it.choice.map(|grade| grade.name()),
}}

serialize! { it: Review {
    start: it.start,
    end: it.end,
    complete: it.is_complete(),
    exact: it.is_exact(),
    opening: it.opening,
    moves: it.moves,
    longest_resistance: it.longest_resistance().map(|it| it.position.ply()),
    nodes: it.effort.nodes,
    seconds: it.effort.elapsed.as_secs_f64(),
}}

#[derive(serde::Serialize)]
struct Threats {
    first: Vec<Cell>,
    second: Vec<Cell>,
}

/// No estimate deserves more than three decimals.
fn rounded(points: f64) -> f64 {
    (points * 1000.0).round() / 1000.0
}
