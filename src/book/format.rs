//! The bytes of a book. Numbers are little-endian.
//!
//! ```text
//! preamble   "fourbook", version, columns, rows, diagonals, discs in a line
//! header     depth, is a shard, number of sections
//! counts     u32 for each section: its entries
//! sections   one for each ply from 0: entries (key code, i8 score) in order of code
//! checksum   u32: the CRC-32 of all before it
//! ```

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Fault, Key};
use crate::board::{Rules, Score};
use crate::files::{CHECKSUM_BYTES, FileKind, FrameFault, with_checksum};

pub const VERSION: u8 = 1;
pub const MOST_MIB: u64 = 256;
pub const BOOK: FileKind = FileKind { magic: *b"fourbook", version: VERSION, name: "book" };

/// Exact scores, in the order that a book keeps them.
pub type Scores = BTreeMap<Key, Score>;

/// What a book says about itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    pub rules: Rules,
    /// The book has every unfinished position with at most this many discs, unless it is a shard.
    pub depth: usize,
    /// Whether the book has only a share of the positions with `depth` discs.
    pub is_shard: bool,
}

/// The entries of one ply.
#[derive(Clone, Copy)]
pub struct Section<'a> {
    ply: u8,
    entry_bytes: usize,
    bytes: &'a [u8],
}

impl<'a> Section<'a> {
    pub fn new(rules: Rules, ply: usize, bytes: &'a [u8]) -> Section<'a> {
        Section { ply: ply as u8, entry_bytes: entry_bytes(rules, ply), bytes }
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
    Key::code_bytes(rules, ply) + 1
}

/// The bytes of the book that holds `scores`.
pub fn encode(header: Header, scores: &Scores) -> Vec<u8> {
    let mut counts = vec![0_u32; scores.last_key_value().map_or(0, |(key, _)| key.ply() + 1)];
    scores.keys().for_each(|key| counts[key.ply()] += 1);

    let mut bytes = BOOK.preamble(header.rules);
    bytes.extend([header.depth as u8, header.is_shard.into(), counts.len() as u8]);
    bytes.extend(counts.iter().flat_map(|count| count.to_le_bytes()));
    for (key, score) in scores {
        bytes.extend(&key.code.to_le_bytes()[..Key::code_bytes(header.rules, key.ply())]);
        bytes.push(score.value().cast_unsigned());
    }
    with_checksum(bytes)
}

/// The header of a book, and where each ply's section lies. No entry is read.
pub fn locate(bytes: &[u8]) -> Result<(Header, Vec<Range<usize>>), Fault> {
    let (rules, rest) = BOOK.read_preamble(bytes)?;
    let (&[depth, is_shard, plies], rest) =
        rest.split_first_chunk().ok_or(FrameFault::Truncated)?;
    let (depth, plies) = (usize::from(depth), usize::from(plies));
    if depth > Key::MAX_PLY || plies > Key::MAX_PLY + 1 || is_shard > 1 {
        return Err(Fault::Damaged("its header is impossible"));
    }
    let (counts, rest) =
        rest.split_at_checked(plies * size_of::<u32>()).ok_or(FrameFault::Truncated)?;

    let mut end = bytes.len() - rest.len();
    let mut sections = Vec::with_capacity(plies);
    for (ply, &count) in counts.as_chunks().0.iter().enumerate() {
        let length = (u32::from_le_bytes(count) as usize).saturating_mul(entry_bytes(rules, ply));
        let start = end;
        end = end.saturating_add(length);
        sections.push(start..end);
    }
    match bytes.len().checked_sub(end) {
        None | Some(..CHECKSUM_BYTES) => Err(FrameFault::Truncated.into()),
        Some(CHECKSUM_BYTES) => Ok((Header { rules, depth, is_shard: is_shard == 1 }, sections)),
        Some(_) => Err(Fault::Damaged("it is longer than its header says")),
    }
}
