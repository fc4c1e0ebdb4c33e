//! The sections of format version 1, which is read and no longer written.
//!
//! ```text
//! count      u8: the number of sections
//! counts     u32 for each section: its entries
//! sections   entries (key code, i8 score) in order of code
//! ```

use std::ops::Range;

use super::{IMPOSSIBLE_SCORE, OUT_OF_ORDER};
use crate::board::{Rules, Score};
use crate::book::key::Key;
use crate::book::scores::is_possible;
use crate::system::files::FileFault;

#[derive(Clone, Copy)]
pub struct Keyed<'a> {
    ply: u8,
    entry_bytes: usize,
    bytes: &'a [u8],
}

impl<'a> Keyed<'a> {
    /// Where each section lies in `bytes`, and where the last ends; `None` if they are too few.
    pub fn locate(rules: Rules, bytes: &[u8]) -> Option<(Vec<Range<usize>>, usize)> {
        let (&plies, rest) = bytes.split_first()?;
        let counts = rest.as_chunks().0.get(..plies.into())?;
        let mut end = 1 + size_of_val(counts);
        let sections = counts.iter().enumerate().map(|(ply, &count)| {
            let length =
                (u32::from_le_bytes(count) as usize).saturating_mul(entry_bytes(rules, ply));
            let start = end;
            end = end.saturating_add(length);
            start..end
        });
        let sections = sections.collect();
        (end <= bytes.len()).then_some((sections, end))
    }

    pub fn new(rules: Rules, ply: usize, bytes: &'a [u8]) -> Keyed<'a> {
        Keyed { ply: ply as u8, entry_bytes: entry_bytes(rules, ply), bytes }
    }

    /// Fails unless the section is safe to rely on.
    pub fn check(self, rules: Rules) -> Result<(), FileFault> {
        if !self.entries().is_sorted_by(|(left, _), (right, _)| left < right) {
            Err(OUT_OF_ORDER)
        } else if !self.entries().all(|(_, score)| is_possible(rules, self.ply.into(), score)) {
            Err(IMPOSSIBLE_SCORE)
        } else {
            Ok(())
        }
    }

    pub fn entries(self) -> impl ExactSizeIterator<Item = (Key, Score)> + use<'a> {
        (0..self.bytes.len() / self.entry_bytes).map(move |index| self.entry(index))
    }

    pub fn find(self, key: Key) -> Option<Score> {
        let (mut start, mut end) = (0, self.entries().len());
        while start < end {
            let middle = start.midpoint(end);
            match self.entry(middle) {
                (found, score) if found == key => return Some(score),
                (found, _) if found < key => start = middle + 1,
                _ => end = middle,
            }
        }
        None
    }

    fn entry(self, index: usize) -> (Key, Score) {
        let entry = &self.bytes[index * self.entry_bytes..][..self.entry_bytes];
        let (code, score) = entry.split_at(self.entry_bytes - 1);
        let code = code.iter().rfold(0, |code, &byte| code << 8 | u128::from(byte));
        (Key { ply: self.ply, code }, Score::new(score[0].cast_signed()))
    }
}

fn entry_bytes(rules: Rules, ply: usize) -> usize {
    (2 * ply + rules.width()).div_ceil(8) + 1
}
