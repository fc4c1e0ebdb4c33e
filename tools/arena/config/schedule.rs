//! Who plays whom.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    /// Everyone plays everyone.
    RoundRobin,
    /// The first player plays each of the others.
    Gauntlet,
    /// In each round, the first player plays the one level that the earlier rounds point to.
    Ladder,
}

impl Format {
    pub fn meets(self, [a, b]: [usize; 2]) -> bool {
        a != b && (self == Format::RoundRobin || a.min(b) == 0)
    }
}

/// One game of the schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fixture {
    pub round: NonZeroU32,
    /// The places in the list of engines of the first and the second player.
    pub players: [usize; 2],
}

impl Fixture {
    /// The other game of the pair.
    pub fn reversed(self) -> Fixture {
        Fixture { players: [self.players[1], self.players[0]], ..self }
    }
}
