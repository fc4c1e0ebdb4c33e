//! Who plays whom, and which rounds one run plays.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    /// Everyone plays everyone.
    RoundRobin,
    /// The first player plays each of the others.
    Gauntlet,
}

impl Format {
    /// The pairs of players that meet, the earlier player first.
    pub fn pairings(self, players: usize) -> impl Iterator<Item = [usize; 2]> + Clone {
        (0..players)
            .flat_map(move |a| (a + 1..players).map(move |b| [a, b]))
            .filter(move |&pairing| self.meets(pairing))
    }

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

/// Every `count`th round, from round `index` on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 1, count: 1 };

    pub fn count(self) -> u32 {
        self.count
    }

    pub fn contains(self, round: NonZeroU32) -> bool {
        (round.get() - 1) % self.count == self.index - 1
    }

    /// This shard's share of the rounds 1 to `last`.
    pub fn rounds(self, last: NonZeroU32) -> impl Iterator<Item = NonZeroU32> {
        (self.index..=last.get()).step_by(self.count as usize).filter_map(NonZeroU32::new)
    }

    pub fn round_count(self, last: NonZeroU32) -> u32 {
        last.get().checked_sub(self.index).map_or(0, |later| later / self.count + 1)
    }
}

impl FromStr for Shard {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Shard> {
        let (index, count) = text
            .split_once('/')
            .and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()))
            .context("a shard is written I/N, like 2/4")?;
        ensure!((1..=count).contains(&index), "in the shard I/N, I counts from 1 to N");
        Ok(Shard { index, count })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = anyhow::Error;

    fn try_from(text: String) -> anyhow::Result<Shard> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> String {
        shard.to_string()
    }
}
