//! All that answers have settled about each position, so that no contradiction goes unseen.

use ahash::AHashMap;

use super::problem::{Target, canonical};
use crate::board::{Position, Verdict};

/// The least and the most that the side to move gets.
type Range = (Verdict, Verdict);
const ANY: Range = (Verdict::Loss, Verdict::Win);

#[derive(Default)]
pub struct Verdicts {
    /// By canonical position.
    ranges: AHashMap<Position, Range>,
    is_contradictory: bool,
}

impl Verdicts {
    /// Notes whether the side to move in `position` can force `target`.
    pub fn note(&mut self, position: &Position, target: Target, holds: bool) {
        let range = self.ranges.entry(canonical(position)).or_insert(ANY);
        *range = narrowed(*range, target, holds);
        self.is_contradictory |= range.0 > range.1;
    }

    /// Whether noting this would be a contradiction.
    pub fn contradict(&self, position: &Position, target: Target, holds: bool) -> bool {
        let known = self.ranges.get(&canonical(position)).copied().unwrap_or(ANY);
        let (least, most) = narrowed(known, target, holds);
        least > most
    }

    pub fn is_contradictory(&self) -> bool {
        self.is_contradictory
    }
}

fn narrowed((least, most): Range, target: Target, holds: bool) -> Range {
    match (target, holds) {
        (Target::Win, true) => (Verdict::Win, most),
        (Target::Draw, true) => (least.max(Verdict::Draw), most),
        (Target::Win, false) => (least, most.min(Verdict::Draw)),
        (Target::Draw, false) => (least, Verdict::Loss),
    }
}
