//! Threats, and whom their rows favour when the board fills up.

use super::{Side, weigh};
use crate::board::{Bits, Grid, Player};

/// Any threat that is not right above an opposing one.
const THREAT: i32 = 30;
/// Added for a threat on a good row, with no good threat of the other side's below it.
const GOOD_THREAT: i32 = 40;
/// Added once for having a good threat on an answer row, which wins by following the opponent.
const FOLLOWING: i32 = 70;
/// Added once for having a good threat on another row. It leaves an odd number of cells out of
/// play, which turns the order of moves elsewhere, and so beats the opponent's good threats.
const TURNING: i32 = 130;
/// Two threats, one on top of the other, with none of the other side's below: filling the column wins.
const STACKED: i32 = 200;

/// The rows that fall to `player` in a column that is filled last.
#[inline(always)]
pub fn good_rows<B: Bits>(grid: Grid<B>, player: Player) -> B {
    let plays_last_disc = Player::at_ply(grid.rules.cells() - 1) == player;
    if plays_last_disc { grid.answer_rows } else { grid.cells ^ grid.answer_rows }
}

/// What the threats of `side` are worth.
#[inline(always)]
pub fn worth<B: Bits>(grid: Grid<B>, side: Side<B>, other: Side<B>) -> i32 {
    // A playable threat is blocked at once, and so does not last.
    let playable = grid.playable(side.discs | other.discs);
    let lasting = side.threats & !playable & !(other.threats << 1);
    let good = lasting & side.good_rows & grid.up_to_lowest(other.threats & other.good_rows);
    let stacked = lasting & (lasting >> 1) & grid.up_to_lowest(other.threats) & !other.threats;
    let control = if (good & grid.answer_rows).any() { FOLLOWING } else { TURNING };
    weigh(lasting, THREAT)
        + weigh(good, GOOD_THREAT)
        + weigh(stacked, STACKED)
        + if good.any() { control } else { 0 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Cell, Column, Rules};

    #[test]
    fn good_rows_are_those_that_a_player_gets_in_the_last_column() {
        for (width, height) in [(7, 6), (8, 8), (9, 7), (8, 7)] {
            let grid = Grid::new(Rules::new(width, height).unwrap());
            for row in 0..height {
                let player = Player::at_ply((width - 1) * height + row);
                let cell = grid.bit(Cell { column: Column::new(0), row });
                assert!((good_rows(grid, player) & cell).any());
                assert!(!(good_rows(grid, player.opponent()) & cell).any());
            }
        }
    }
}
