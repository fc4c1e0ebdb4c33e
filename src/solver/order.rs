//! Ranks moves.
use super::knob;
use crate::board::{Bits, Board, Cell, Grid, Rules, Word};

pub struct MoveOrder {
    cells: [[i32; 128]; 2],
}

impl MoveOrder {
    pub fn new(rules: Rules) -> MoveOrder {
        let grid = Grid::new(rules);
        let mut cells = [[0; 128]; 2];
        for column in rules.columns() {
            for row in 0..rules.height() {
                let dx = (2 * column.index() as i32 + 1 - rules.width() as i32).abs();
                let dy = (2 * row as i32 + 1 - rules.height() as i32).abs();
                for side in 0..2 {
                    cells[side][grid.bit(Cell { column, row }).lowest_index() as usize] =
                        -dx * knob(10) - dy * knob(11);
                }
            }
        }
        MoveOrder { cells }
    }

    #[inline(always)]
    pub fn features<W: Word>(grid: Grid<W>, child: Board<W>) -> [W; 3] {
        let threats = child.opponent_threats & !(child.mover_threats << 1);
        let playable = child.playable(grid);
        [threats, threats & (playable << 1), threats & (playable << 2)]
    }

    #[inline(always)]
    pub fn priority<B: Bits>(&self, ply: usize, cell: B, features: [B; 3]) -> i32 {
        self.cells[ply % 2][cell.lowest_index() as usize % 128]
            + features[0].count() as i32 * knob(12)
            + features[1].count() as i32 * knob(13)
            + features[2].count() as i32 * knob(14)
    }
}
