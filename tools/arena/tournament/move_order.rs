//! Finds moves that lead to a position, so that engines which read no FEN can start from it.

use ahash::AHashSet;
use fourfold::{Cell, Column, Position};

/// The most dead ends to remember before giving up. Openings need a handful.
const MOST_DEAD_ENDS: usize = 200_000;

/// Moves that reach the unfinished `target` from the empty board, if any are found.
pub fn moves_to(target: &Position) -> Option<Vec<Column>> {
    let mut moves = Vec::new();
    extend(Position::new(target.rules()), target, &mut moves, &mut AHashSet::new()).then_some(moves)
}

fn extend(
    position: Position,
    target: &Position,
    moves: &mut Vec<Column>,
    dead_ends: &mut AHashSet<Position>,
) -> bool {
    if position == *target {
        return true;
    }
    if dead_ends.len() >= MOST_DEAD_ENDS || dead_ends.contains(&position) {
        return false;
    }
    let is_wanted = |cell: Cell| target.disc_at(cell) == Some(position.side_to_move());
    for (column, child) in position.children() {
        if position.landing_cell(column).is_ok_and(is_wanted) {
            moves.push(column);
            if extend(child, target, moves, dead_ends) {
                return true;
            }
            moves.pop();
        }
    }
    dead_ends.insert(position);
    false
}
