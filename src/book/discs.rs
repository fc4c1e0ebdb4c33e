//! A position as little more than two words, for walks over millions of them.

use crate::board::{Bits, Board, Grid, Position, Rules};

/// The discs on a board. Unlike a [`Position`], they may be what no game leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Discs<B = u128> {
    /// Those of the side to move.
    pub mover: B,
    /// Those of both sides.
    pub occupied: B,
}

impl<B: Bits> Discs<B> {
    #[inline(always)]
    pub fn on(board: Board<B>) -> Discs<B> {
        Discs { mover: board.mover, occupied: board.occupied() }
    }

    #[inline(always)]
    pub fn opponent(self) -> B {
        self.mover ^ self.occupied
    }

    /// The highest disc of each column.
    #[inline(always)]
    pub fn tops(self) -> B {
        self.occupied & !(self.occupied >> 1)
    }

    /// Whether there is an empty cell, and neither side has a line.
    #[inline(always)]
    pub fn is_unfinished(self, grid: Grid<B>) -> bool {
        let starts =
            |step| grid.line_starts(self.mover, step) | grid.line_starts(self.opponent(), step);
        !(starts(1) | grid.across(starts)).any() && self.occupied != grid.cells
    }

    /// The discs after a move to `cell`.
    #[inline(always)]
    pub fn play(self, cell: B) -> Discs<B> {
        Discs { mover: self.opponent(), occupied: self.occupied | cell }
    }

    /// The discs before each move that can have been the last.
    #[inline(always)]
    pub fn parents(self) -> impl Iterator<Item = Discs<B>> {
        let last_moves = (self.tops() & self.opponent()).singles();
        last_moves.map(move |cell| Discs {
            mover: self.opponent() ^ cell,
            occupied: self.occupied ^ cell,
        })
    }
}

impl Discs {
    pub fn of(position: &Position) -> Discs {
        let [mover, opponent] = [position.side_to_move(), position.side_to_move().opponent()];
        let mover = position.discs(mover);
        Discs { mover, occupied: mover | position.discs(opponent) }
    }

    /// The position with these discs, which must be unfinished.
    pub fn position(self, rules: Rules) -> Position {
        let mut discs = [self.mover, self.opponent()];
        discs.rotate_left(self.occupied.count() as usize % 2);
        Position::from_discs(rules, discs)
    }
}
