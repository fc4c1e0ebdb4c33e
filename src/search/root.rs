//! The moves at the root, each with what is proven and what is guessed about it.

use std::cmp::Reverse;

use super::value::Value;
use crate::board::{Bits, Board, Column, Grid, Position, Score, ScoreBounds};
use crate::network::classical::{Estimate, evaluate_position};

/// One move at the root. Scores are from the view of the side that makes it.
#[derive(Clone, Debug)]
pub struct RootMove {
    /// The move.
    pub column: Column,
    /// The position after it.
    pub child: Position,
    /// What is proven, by the search or by anyone else.
    pub bounds: ScoreBounds,
    /// The principal variation: the play that is expected after the move.
    pub pv: Vec<Column>,
    /// The last value from the search; only an upper bound, unless the move was among the best.
    pub(super) guess: Value,
}

impl RootMove {
    pub(super) fn new(column: Column, child: Position) -> RootMove {
        let mut bounds = ScoreBounds::before_search(&child);
        if child.outcome().is_none() {
            if child.winning_move().is_some() {
                bounds.lower = bounds.upper;
            } else {
                bounds.upper = Score::win_with_disc(child.rules(), child.ply() + 3);
            }
        }
        let guess = Value::estimated(-evaluate_position(&child));
        let mut root_move = RootMove { column, child, bounds: -bounds, pv: Vec::new(), guess };
        root_move.finish_pv();
        root_move
    }

    /// The best guess at the move's worth.
    pub fn estimate(&self) -> Estimate {
        self.value().estimate()
    }

    /// The guess, corrected by the proofs.
    pub(super) fn value(&self) -> Value {
        self.guess.within(self.bounds)
    }

    /// Adds the last moves of the game to a variation that stops just short of them, as the search's do.
    pub(super) fn finish_pv(&mut self) {
        let end = self.pv.iter().try_fold(self.child, |position, &column| position.play(column));
        let Ok(end) = end else { return };
        if let Some(column) = end.winning_move() {
            self.pv.push(column);
            return;
        }
        let losses: Option<Vec<[Column; 2]>> =
            end.children().map(|(column, child)| Some([column, child.winning_move()?])).collect();
        // Where there is a threat to block, blocking it is the natural way to lose.
        let grid = Grid::new(end.rules());
        let threats = Board::new(grid, &end).opponent_threats;
        let blocks =
            |column| end.landing_cell(column).is_ok_and(|at| (grid.bit(at) & threats).any());
        let last_moves = losses.into_iter().flatten().max_by_key(|&[column, _]| blocks(column));
        self.pv.extend(last_moves.into_iter().flatten());
    }
}

/// In a symmetrical `position`, gives the mirror image of move number `index` all that is known and
/// guessed of that move.
pub(super) fn share_with_image(position: &Position, moves: &mut [RootMove], index: usize) {
    let rules = position.rules();
    if let Some(image) = image_of(position, moves, index) {
        let pv = moves[index].pv.iter().map(|&column| rules.mirror(column)).collect();
        let RootMove { column, child, .. } = moves[image];
        moves[image] = RootMove { column, child, pv, ..moves[index] };
    }
}

/// The index of the other move that is the mirror image of number `index`, if `position` is
/// symmetrical.
pub(super) fn image_of(position: &Position, moves: &[RootMove], index: usize) -> Option<usize> {
    let column = position.rules().mirror(moves[index].column);
    let image = moves.iter().position(|it| it.column == column)?;
    (image != index && *position == position.mirrored()).then_some(image)
}

/// Sorts `moves`, best first, and keeps the order of equals.
///
/// Values lie within the proven bounds, so no move comes before one that is proven better. A move
/// that is proven not to lose also comes before any that might, however good that one looks.
///
/// Lost moves come last, by how long they are proven to hold out. Their values would mislead: the
/// less that a lost move has been searched, the higher its upper bound.
pub(super) fn rank(moves: &mut [RootMove]) {
    moves.sort_by_key(|root_move| {
        let ScoreBounds { lower, upper } = root_move.bounds;
        let is_lost = upper < Score::DRAW;
        let standing = (lower >= Score::DRAW, !is_lost, is_lost.then_some(lower));
        Reverse((standing, root_move.value(), lower, root_move.guess))
    });
}
