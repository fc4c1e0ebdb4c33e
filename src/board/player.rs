//! The two players, and how a game between them ends.

use serde::Serialize;

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// The player who starts the game: `r` in a FEN.
    First,
    /// The other player: `y` in a FEN.
    Second,
}

impl Player {
    /// The other side.
    #[inline]
    #[must_use]
    pub const fn opponent(self) -> Player {
        match self {
            Player::First => Player::Second,
            Player::Second => Player::First,
        }
    }

    /// 0 for the first player and 1 for the second.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The side to move once `ply` discs have been played.
    #[inline]
    pub(crate) const fn at_ply(ply: usize) -> Player {
        if ply.is_multiple_of(2) { Player::First } else { Player::Second }
    }
}

/// How a finished game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// The board is full, and neither player has a line.
    Draw,
    /// This player completed a line.
    #[serde(untagged)]
    Win(Player),
}
