//! Finds an order in which the players, taking turns, can have dropped a position's discs.

use ahash::AHashSet;

use super::{Bits, Column, Game, Grid, Player, Position};

/// The most dead ends to remember before giving up. Openings need a handful.
const MOST_DEAD_ENDS: usize = 200_000;

impl Game {
    /// A game that reaches the unfinished `target` from the empty board, if one is found.
    #[doc(hidden)]
    pub fn reaching(target: &Position) -> Option<Game> {
        let (start, mut walk) = (Position::new(target.rules()), Walk::new(target));
        walk.extend(0).then_some(Game { moves: walk.moves, position: *target, ..Game::new(start) })
    }
}

/// Whether it is proven that no game reaches `target`.
pub fn is_unreachable(target: &Position) -> bool {
    let mut walk = Walk::new(target);
    !walk.extend(0) && walk.dead_ends.len() < MOST_DEAD_ENDS
}

struct Walk<'a> {
    target: &'a Position,
    grid: Grid<u128>,
    moves: Vec<Column>,
    dead_ends: AHashSet<u128>,
}

impl Walk<'_> {
    fn new(target: &Position) -> Walk<'_> {
        let grid = Grid::new(target.rules());
        Walk { target, grid, moves: Vec::new(), dead_ends: AHashSet::new() }
    }

    /// Whether the target's other discs can follow those on the `occupied` cells.
    fn extend(&mut self, occupied: u128) -> bool {
        if self.moves.len() == self.target.ply() {
            return true;
        }
        if self.dead_ends.len() >= MOST_DEAD_ENDS || self.dead_ends.contains(&occupied) {
            return false;
        }
        let wanted = self.target.discs(Player::at_ply(self.moves.len()));
        for disc in ((occupied + self.grid.bottom) & wanted).singles() {
            self.moves.push(self.grid.cell(disc).column);
            if self.extend(occupied | disc) {
                return true;
            }
            self.moves.pop();
        }
        self.dead_ends.insert(occupied);
        false
    }
}
