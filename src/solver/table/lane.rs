//! Gives each thread sets of its own, since a cache line that two cores write is slow for both.

/// More threads than this share lanes.
const MOST_LANES: usize = 16;

/// One of several equal parts of a table. Keys are stored whole, so any mix of lanes is sound.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Lane {
    pub(super) index: usize,
    /// A power of two.
    pub(super) count: usize,
}

impl Lane {
    pub const WHOLE: Lane = Lane { index: 0, count: 1 };

    /// The lane of thread number `index`, among `threads`.
    pub fn new(index: usize, threads: usize) -> Lane {
        let count = threads.next_power_of_two().min(MOST_LANES);
        Lane { index: index % count, count }
    }

    pub fn others(self) -> impl Iterator<Item = Lane> {
        (1..self.count).map(move |offset| Lane { index: self.index ^ offset, ..self })
    }
}
