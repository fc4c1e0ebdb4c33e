//! Gives positions that differ only in what cannot matter the same table entry.

use crate::board::{Bits, Board, Grid, Word};
use crate::cpu::Lanes;

/// Later in the game, a search rarely meets both a position and its mirror image.
const LAST_MIRRORED_PLY: usize = 16;

/// All of a board that can still matter, apart from the number of discs played.
///
/// Each side's word has its *live* discs, its threats, and a marker on each playable cell. The
/// marker is the lowest bit of a column that both words have, so it tells discs from threats.
/// A disc that is not live is in neither word: it must not pass for either colour, since it still
/// blocks both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Essence<W> {
    mover: W,
    opponent: W,
    /// The playable cells of the columns in which no disc can ever be part of a line. Such a column
    /// only holds spare moves, so it gets no marker: the ply tells how many there are in all.
    spare_moves: W,
}

/// A hash of an [`Essence`], in two independent halves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    /// Chooses the bucket.
    pub index: u64,
    /// Tells apart the positions that share a bucket.
    pub check: u64,
}

impl<W: Word> Essence<W> {
    /// Reduces `board`, on which no threat may be playable: a marker would hide it.
    #[inline(always)]
    pub fn new(grid: Grid<W>, board: Board<W>) -> Essence<W> {
        let reachable = reachable_cells(grid, board);
        // A threat makes every other line of its owner's through that cell redundant.
        let mover = grid.in_lines(board.mover | (reachable & !board.mover_threats));
        let opponent = grid.in_lines(board.opponent | (reachable & !board.opponent_threats));
        let mover_threats = board.mover_threats & reachable;
        let opponent_threats = board.opponent_threats & reachable;

        let live_cells = ((mover | opponent) & reachable) | mover_threats | opponent_threats;
        let playable = board.playable(grid);
        let markers = playable & grid.columns_with(live_cells);
        Essence {
            mover: (mover & board.mover) | mover_threats | markers,
            opponent: (opponent & board.opponent) | opponent_threats | markers,
            spare_moves: playable ^ markers,
        }
    }

    /// The moves that need no search, because all spare moves are alike.
    #[inline(always)]
    pub fn redundant_moves(self) -> W {
        self.spare_moves.without_lowest()
    }
}

/// The empty cells that a disc can land on while both sides take any win that is offered.
#[inline(always)]
fn reachable_cells<W: Word>(grid: Grid<W>, board: Board<W>) -> W {
    let (ours, theirs) = (board.mover_threats, board.opponent_threats);
    // Whoever plays on a threat of both sides wins. Of two stacked threats, only one is blocked.
    let game_ends = (ours & (theirs | (ours << 1))) | (theirs & (theirs << 1));
    board.empty(grid) & grid.up_to_lowest(game_ends)
}

impl<L: Lanes> Essence<L> {
    #[inline(always)]
    pub fn lane<B: Bits>(&self, index: usize) -> Essence<B> {
        Essence {
            mover: self.mover.lane(index),
            opponent: self.opponent.lane(index),
            spare_moves: self.spare_moves.lane(index),
        }
    }
}

impl<B: Bits> Essence<B> {
    /// The key of a board with this essence and `ply` discs.
    #[inline(always)]
    pub fn key(self, grid: Grid<B>, ply: usize) -> Key {
        let mut words = (self.mover, self.opponent);
        if ply <= LAST_MIRRORED_PLY {
            words = words.min((grid.mirror(self.mover), grid.mirror(self.opponent)));
        }
        let (mover, opponent): (u128, u128) = (words.0.into(), words.1.into());
        // With the rules in the key, one table serves any mix of boards.
        let rules = grid.rules;
        let salt = [ply as u8, rules.width() as u8, rules.height() as u8, rules.diagonals().into()];
        let salt = u64::from(u32::from_le_bytes(salt)).wrapping_mul(MULTIPLIERS[0]);
        let salted = (opponent as u64).wrapping_add(salt);
        let mut key = Key { index: mover as u64, check: salted }.mixed();
        if size_of::<B>() > size_of::<u64>() {
            key.index ^= (mover >> 64) as u64;
            key.check ^= (opponent >> 64) as u64;
            key = key.mixed();
        }
        key
    }
}

/// The first 64 fractional bits of the square roots of 3, 5, 7 and 11: odd, and without pattern.
const MULTIPLIERS: [u64; 4] =
    [0xBB67_AE85_84CA_A73B, 0x3C6E_F372_FE94_F82B, 0xA54F_F53A_5F1D_36F1, 0x510E_527F_ADE6_82D1];

impl Key {
    /// Three Feistel rounds: a permutation, in which each output half depends on every input bit.
    #[inline(always)]
    fn mixed(self) -> Key {
        let scramble = |word: u64, multiplier: u64| {
            let product = u128::from(word) * u128::from(multiplier);
            product as u64 ^ (product >> 64) as u64
        };
        let check = self.check ^ scramble(self.index, MULTIPLIERS[1]);
        let index = self.index ^ scramble(check, MULTIPLIERS[2]);
        Key { index, check: check ^ scramble(index, MULTIPLIERS[3]) }
    }
}
