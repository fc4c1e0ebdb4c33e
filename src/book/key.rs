//! Names a position exactly, in a number of bits that grows with the discs and not the board.

use crate::board::{Bits, Board, Grid, Position, Rules};

/// A position and its mirror image.
///
/// The code has a field for each column, the leftmost in the lowest bits. From its low end, the
/// field of a column with `h` discs has `h` ones, a zero, and then a bit for each disc from the
/// bottom up, set for the side to move. Of the two images' codes, the key has the smaller.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    pub(super) ply: u8,
    pub(super) code: u128,
}

impl Key {
    /// The most discs for which every board's code fits.
    pub const MAX_PLY: usize = (u128::BITS as usize - Rules::MAX_SIDE) / 2;

    /// The key of a position with at most [`Key::MAX_PLY`] discs.
    pub fn of(position: &Position) -> Key {
        let grid = Grid::new(position.rules());
        Key::of_board(grid, Board::new(grid, position))
    }

    /// The key of a board with at most [`Key::MAX_PLY`] discs.
    pub fn of_board<B: Bits>(grid: Grid<B>, board: Board<B>) -> Key {
        debug_assert!(board.ply() <= Key::MAX_PLY);
        let (mut code, mut mirrored, mut length) = (0, 0, 0);
        for column in grid.rules.columns() {
            let cells = grid.column(column);
            let height = (board.occupied() & cells).count();
            let colours: u128 = ((board.mover & cells) >> cells.lowest_index()).into();
            let field = colours << (height + 1) | ones(height);
            code |= field << length;
            mirrored = mirrored << (2 * height + 1) | field;
            length += 2 * height + 1;
        }
        Key { ply: board.ply() as u8, code: code.min(mirrored) }
    }

    /// The number of discs.
    pub fn ply(self) -> usize {
        self.ply.into()
    }

    /// The bytes that hold any code with `ply` discs.
    pub(super) fn code_bytes(rules: Rules, ply: usize) -> usize {
        (2 * ply + rules.width()).div_ceil(8)
    }

    /// The unfinished position that has this key, if there is one.
    pub fn position(self, rules: Rules) -> Option<Position> {
        let (mut rest, mut mover, mut occupied) = (self.code, 0, 0);
        for column in 0..rules.width() as u32 {
            let height = rest.trailing_ones();
            if height as usize > rules.height() {
                return None;
            }
            mover |= (rest >> (height + 1) & ones(height)) << (column * rules.stride());
            occupied |= ones(height) << (column * rules.stride());
            rest >>= 2 * height + 1;
        }
        let ply = self.ply();
        let counts = (occupied.count() as usize, mover.count() as usize);
        if counts != (ply, ply / 2) || Grid::new(rules).in_lines(mover).any() {
            return None;
        }
        let mut discs = [mover, occupied ^ mover];
        discs.rotate_left(ply % 2);
        let position = Position::from_discs(rules, discs);
        (position.outcome().is_none() && Key::of(&position) == self).then_some(position)
    }
}

fn ones(count: u32) -> u128 {
    (1 << count) - 1
}
