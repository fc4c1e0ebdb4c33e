//! What the cells of a position are to each player.

use crate::board::{Bits, Board, Grid, Player};
use crate::network::classical::good_rows;

/// The things that a cell can be to a player.
#[derive(Clone, Copy, PartialEq, Eq, strum::VariantArray)]
pub enum Mark {
    Disc,
    /// A threat that is not right above an opposing one.
    Threat,
    /// A threat with no threat of either side's below it.
    LowestThreat,
    /// A threat on the player's good rows, with no such threat of the opponent's below it.
    GoodThreat,
    /// A threat right above a playable cell, which closes that column to the opponent.
    RipeThreat,
    /// A playable cell on which a disc makes a threat, other than an upright one.
    Opener,
    /// An opener whose threat is playable, and so forces the reply.
    ForcingOpener,
    /// An opener whose threat is not playable, and is on the player's good rows.
    GoodOpener,
    /// A cell that one more disc in its column makes an opener.
    RipeOpener,
    /// The same for a good opener.
    RipeGoodOpener,
}

/// The number of kinds of [`Mark`].
pub const MARKS: usize = Mark::RipeGoodOpener as usize + 1;

/// The cells with each [`Mark`], for each player.
pub type Marks = [[u128; 2]; MARKS];

/// The first player's part of a pair that starts with the mover's, and then the second player's.
#[inline(always)]
pub fn by_player(ply: usize, mover: u128, opponent: u128) -> [u128; 2] {
    if ply.is_multiple_of(2) { [mover, opponent] } else { [opponent, mover] }
}

/// The marks of `board`. `pairs` has the owner's number and the cells of each line that lacks two
/// discs and is not upright.
#[inline(always)]
pub fn marks(
    grid: Grid<u128>,
    board: Board<u128>,
    pairs: impl Iterator<Item = (usize, u128)>,
) -> Marks {
    let threats = by_player(board.ply(), board.mover_threats, board.opponent_threats);
    let [first, second] = threats;
    let lowest = grid.up_to_lowest(first | second);
    let firsts_rows = good_rows(grid, Player::First);
    let (first_good, second_good) = (first & firsts_rows, second & !firsts_rows);
    let (empty, playable) = (board.empty(grid), board.playable(grid));
    let ripe = playable << 1;

    let lasting = [firsts_rows & !playable, !firsts_rows & !playable];
    let [mut any, mut forcing, mut good] = [[0; 2]; 3];
    for (owner, line) in pairs {
        // A line that has a threat in it already gives nothing new.
        let gaps = (line & empty & threats[owner]).if_any(0, line & empty);
        let good_gaps = gaps & lasting[owner];
        any[owner] |= gaps;
        forcing[owner] |= (gaps & !playable).if_any(0, gaps);
        good[owner] |= good_gaps.if_any(gaps ^ good_gaps.sole(), 0);
    }

    let within = |cells: u128, [first, second]: [u128; 2]| [first & cells, second & cells];
    let mut marks = Marks::default();
    marks[Mark::Disc as usize] = by_player(board.ply(), board.mover, board.opponent);
    marks[Mark::Threat as usize] = [first & !(second << 1), second & !(first << 1)];
    marks[Mark::LowestThreat as usize] = within(lowest, threats);
    marks[Mark::GoodThreat as usize] =
        [first_good & grid.up_to_lowest(second_good), second_good & grid.up_to_lowest(first_good)];
    marks[Mark::RipeThreat as usize] = within(ripe, threats);
    marks[Mark::Opener as usize] = within(playable, any);
    marks[Mark::ForcingOpener as usize] = forcing;
    marks[Mark::GoodOpener as usize] = within(playable, good);
    marks[Mark::RipeOpener as usize] = within(ripe, any);
    marks[Mark::RipeGoodOpener as usize] = within(ripe, good);
    marks
}
