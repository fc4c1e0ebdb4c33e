//! A position as searches carry it.

use super::{Bits, Grid, Moves, Position};

/// The discs and threats of both sides, seen from the side to move.
///
/// A *threat* is an empty cell that would complete a line, playable now or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board<B> {
    /// The discs of the side to move.
    pub mover: B,
    /// The discs of the other side.
    pub opponent: B,
    /// The threats of the side to move.
    pub mover_threats: B,
    /// The threats of the other side.
    pub opponent_threats: B,
}

impl<B: Bits> Board<B> {
    /// The same board in another word type.
    #[inline(always)]
    pub fn map<V>(self, convert: impl Fn(B) -> V) -> Board<V> {
        Board {
            mover: convert(self.mover),
            opponent: convert(self.opponent),
            mover_threats: convert(self.mover_threats),
            opponent_threats: convert(self.opponent_threats),
        }
    }

    /// The discs of both sides.
    #[inline(always)]
    pub fn occupied(self) -> B {
        self.mover | self.opponent
    }

    /// The cells without a disc.
    #[inline(always)]
    pub fn empty(self, grid: Grid<B>) -> B {
        grid.cells ^ self.occupied()
    }

    /// The cells where the next disc can land.
    #[inline(always)]
    pub fn playable(self, grid: Grid<B>) -> B {
        grid.playable(self.occupied())
    }

    /// The moves that win at once.
    #[inline(always)]
    pub fn winning_moves(self, grid: Grid<B>) -> B {
        self.playable(grid) & self.mover_threats
    }

    /// The moves after which the opponent cannot win at once.
    #[inline(always)]
    pub fn safe_moves(self, grid: Grid<B>) -> B {
        let playable = self.playable(grid);
        let must_block = playable & self.opponent_threats;
        // Of two threats, only one can be blocked.
        let block = must_block.sole();
        let candidates = must_block.if_any(block, playable);
        candidates & !(self.opponent_threats >> 1)
    }

    /// The board after a disc lands on `cell`, which must be one playable cell.
    #[inline(always)]
    #[must_use]
    pub fn play(self, grid: Grid<B>, cell: B) -> Board<B> {
        let discs = self.mover | cell;
        Board {
            mover: self.opponent,
            opponent: discs,
            mover_threats: self.opponent_threats & !cell,
            opponent_threats: grid.threats(discs, self.empty(grid) ^ cell),
        }
    }

    /// The bitboards of `position`, whose rules must be those of `grid`.
    #[inline]
    pub fn new(grid: Grid<B>, position: &Position) -> Board<B> {
        debug_assert_eq!(grid.rules, position.rules());
        let mover = B::low_bits(position.discs(position.side_to_move()));
        let opponent = B::low_bits(position.discs(position.side_to_move().opponent()));
        let empty = grid.cells ^ (mover | opponent);
        Board {
            mover,
            opponent,
            mover_threats: grid.threats(mover, empty),
            opponent_threats: grid.threats(opponent, empty),
        }
    }

    /// The number of discs played.
    #[inline(always)]
    pub fn ply(self) -> usize {
        self.occupied().count() as usize
    }

    /// A number that no other position of these rules has: in each column, the mover's discs
    /// under a marker on the lowest free bit.
    #[inline(always)]
    pub fn key(self, grid: Grid<B>) -> B {
        self.mover | self.occupied().plus(grid.bottom)
    }
}

/// The moves of an unfinished game after which the opponent cannot win at once.
pub fn safe_columns(position: &Position) -> Moves {
    let grid = Grid::new(position.rules());
    let safe = Board::new(grid, position).safe_moves(grid);
    safe.singles().map(|cell| grid.cell(cell).column).collect()
}
