//! The one serialized form of positions, analyses and reviews.
//!
//! Columns and rows count from 0 whatever the notation, so that they index arrays.

use serde::{Serialize, Serializer};

use crate::board::{Cell, Column, Outcome, Player, Position, Score, ScoreBounds, Verdict};
use crate::engine::{Analysis, Assessment, MoveReview, Review};
use crate::network::Estimate;

/// Writes the fields as a struct, in their order.
macro_rules! object {
    ($serializer:expr, $name:literal, { $($key:ident: $value:expr),* $(,)? }) => {{
        use serde::ser::SerializeStruct;
        let mut object = $serializer.serialize_struct($name, [$(stringify!($key)),*].len())?;
        $(object.serialize_field(stringify!($key), &$value)?;)*
        object.end()
    }};
}

/// Writes the facts that a front end draws: the rules, FEN, outcome, legal moves, threats and
/// winning cells. `docs/analysis.md` names the fields.
impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rules = self.rules();
        let [first, second] = [Player::First, Player::Second].map(|it| cells(self.threats(it)));
        object!(serializer, "Position", {
            fen: self.fen(),
            width: rules.width(),
            height: rules.height(),
            connect: rules.line_length(),
            diagonals: rules.diagonals(),
            ply: self.ply(),
            side_to_move: player(self.side_to_move()),
            outcome: self.outcome().map(outcome),
            legal_moves: indexes(self.legal_moves()),
            threats: Threats { first, second },
            winning_cells: cells(self.winning_cells()),
        })
    }
}

impl Serialize for Assessment {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        object!(serializer, "Assessment", {
            column: self.column.index(),
            verdict: self.bounds.verdict().map(verdict),
            score: self.score().map(Score::value),
            bounds: Bounds::from(self.bounds),
            estimate: self.estimate.map(Estimate::hundredths),
            expected_points: rounded(self.expected_points),
            plies_to_end: self.plies_to_end,
            moves_to_end: self.moves_to_end(),
            line: indexes(self.line.iter().copied()),
        })
    }
}

impl Serialize for Analysis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        object!(serializer, "Analysis", {
            position: self.position,
            best_move: self.best_move.map(Column::index),
            exact: self.is_exact(),
            columns: self.columns,
            depth: self.depth,
            nodes: self.effort.nodes,
            seconds: self.effort.elapsed.as_secs_f64(),
        })
    }
}

impl Serialize for MoveReview {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        object!(serializer, "MoveReview", {
            ply: self.position.ply(),
            player: player(self.position.side_to_move()),
            fen: self.position.fen(),
            grade: self.grade.name(),
            exact: self.is_exact(),
            played: self.played,
            better: self.better,
            bounds: Bounds::from(self.bounds),
            first_player_points: rounded(self.first_player_points()),
        })
    }
}

impl Serialize for Review {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        object!(serializer, "Review", {
            start: self.start,
            end: self.end,
            complete: self.is_complete(),
            exact: self.is_exact(),
            moves: self.moves,
            nodes: self.effort.nodes,
            seconds: self.effort.elapsed.as_secs_f64(),
        })
    }
}

/// [`ScoreBounds`] as they are serialized.
#[derive(Serialize)]
pub struct Bounds {
    lower: i8,
    upper: i8,
}

impl From<ScoreBounds> for Bounds {
    fn from(ScoreBounds { lower, upper }: ScoreBounds) -> Bounds {
        Bounds { lower: lower.value(), upper: upper.value() }
    }
}

#[derive(Serialize)]
struct Place {
    column: usize,
    row: usize,
}

#[derive(Serialize)]
struct Threats {
    first: Vec<Place>,
    second: Vec<Place>,
}

fn cells(cells: impl Iterator<Item = Cell>) -> Vec<Place> {
    cells.map(|Cell { column, row }| Place { column: column.index(), row }).collect()
}

fn indexes(columns: impl Iterator<Item = Column>) -> Vec<usize> {
    columns.map(Column::index).collect()
}

/// No estimate deserves more than three decimals.
fn rounded(points: f64) -> f64 {
    (points * 1000.0).round() / 1000.0
}

fn player(player: Player) -> &'static str {
    match player {
        Player::First => "first",
        Player::Second => "second",
    }
}

fn outcome(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win(winner) => player(winner),
        Outcome::Draw => "draw",
    }
}

fn verdict(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Win => "win",
        Verdict::Draw => "draw",
        Verdict::Loss => "loss",
    }
}
