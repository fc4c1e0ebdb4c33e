//! One machine's share of a long job.

use std::num::NonZeroU32;
use std::ops::Range;
use std::str::FromStr;

/// Of pieces of work that are numbered from 1, every `count`th from `index` on. It is written `I/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{index}/{count}")]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// All the work.
    pub const WHOLE: Shard = Shard { index: 1, count: 1 };

    /// The number of shards that make up the job.
    pub fn count(self) -> u32 {
        self.count
    }

    /// Whether `piece` is this shard's.
    pub fn contains(self, piece: NonZeroU32) -> bool {
        (piece.get() - 1) % self.count == self.index - 1
    }

    /// This shard's share of the pieces 1 to `last`.
    pub fn members(self, last: NonZeroU32) -> impl Iterator<Item = NonZeroU32> {
        (self.index..=last.get()).step_by(self.count as usize).filter_map(NonZeroU32::new)
    }

    /// The number of those.
    pub fn member_count(self, last: NonZeroU32) -> u32 {
        last.get().checked_sub(self.index).map_or(0, |later| later / self.count + 1)
    }

    /// This shard's share of `length` pieces, from 0, for work where neighbours belong together.
    pub fn run_of(self, length: usize) -> Range<usize> {
        let end = |index: u32| (length as u64 * u64::from(index) / u64::from(self.count)) as usize;
        end(self.index - 1)..end(self.index)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, &'static str> {
        let numbers = text.split_once('/').and_then(|(i, n)| i.parse().ok().zip(n.parse().ok()));
        let (index, count) = numbers.ok_or("a shard is written I/N, like 2/4")?;
        let shard = (1..=count).contains(&index).then_some(Shard { index, count });
        shard.ok_or("in the shard I/N, I counts from 1 to N")
    }
}
