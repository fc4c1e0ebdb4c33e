//! The heights of the columns, by which the table finds proofs.
//!
//! ```text
//! 63  56 55                 32 31  24 23                  0
//! |     | columns from right  |      | columns from left   |   four bits a column
//! ```
//!
//! Each half counts from its own edge, and a centre column is in both. So swapping the halves gives
//! the mirror image.

use crate::board::{Column, Player, Rules};

const HEIGHT_BITS: usize = 4;
const HALF_BITS: u32 = u32::BITS;
const COLUMN_BITS: u32 = (Rules::MAX_SIDE.div_ceil(2) * HEIGHT_BITS) as u32;
const _: () = assert!(Rules::MAX_SIDE < 1 << HEIGHT_BITS && COLUMN_BITS + 8 <= HALF_BITS);

/// The number of discs in each column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Heights(u64);

/// Heights, rules and a prover, exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Key(pub u64);

impl Heights {
    /// One disc, in `column`.
    pub fn one_in(rules: Rules, column: Column) -> Heights {
        let from_left = |column: Column| {
            u64::from(2 * column.index() < rules.width()) << (column.index() * HEIGHT_BITS)
        };
        Heights(from_left(column) | from_left(rules.mirror(column)) << HALF_BITS)
    }

    #[inline(always)]
    pub fn plus(self, other: Heights) -> Heights {
        Heights(self.0 + other.0)
    }

    #[inline(always)]
    pub fn mirrored(self) -> Heights {
        Heights(self.0.rotate_left(HALF_BITS))
    }
}

impl Key {
    const PROVER_SHIFT: u32 = u64::BITS - 1;

    /// The first player's key for the empty board. With the rules in the key, one table serves any
    /// mix of boards.
    pub fn of_rules(rules: Rules) -> Key {
        let [width, height, diagonals, line_length] = rules.identity().map(u64::from);
        let (size, lines) = (width << HEIGHT_BITS | height, line_length << 1 | diagonals);
        Key((size | lines << HALF_BITS) << COLUMN_BITS)
    }

    /// The key for `heights`, if this is that of the empty board.
    #[inline(always)]
    pub fn at(self, heights: Heights) -> Key {
        Key(self.0 | heights.0)
    }

    /// The key for `prover`, if this is the first player's.
    #[inline(always)]
    pub fn proven_by(self, prover: Player) -> Key {
        Key(self.0 | (prover.index() as u64) << Key::PROVER_SHIFT)
    }

    #[inline(always)]
    pub fn hash(self) -> u64 {
        /// The first 64 fractional bits of the square root of 3: odd, and without pattern.
        const MULTIPLIER: u128 = 0xBB67_AE85_84CA_A73B;
        let product = u128::from(self.0) * MULTIPLIER;
        product as u64 ^ (product >> u64::BITS) as u64
    }

    #[inline(always)]
    pub fn prover(self) -> Player {
        Player::at_ply((self.0 >> Key::PROVER_SHIFT) as usize)
    }

    /// The first player's key for the same heights.
    pub fn proven_by_first(self) -> Key {
        Key(self.0 & !(1 << Key::PROVER_SHIFT))
    }
}
