//! The bytes of a book. Numbers are little-endian.
//!
//! ```text
//! preamble   "fourbook", version, columns, rows, diagonals, discs in a line
//! header     depth, is a shard
//! sections   parts, one for each ply from 0
//! checksum   u32: the CRC-32 of all before it
//! ```

mod coder;
mod context;
mod dense;
mod keyed;
mod parts;
mod section;
mod sparse;

use std::ops::Range;

pub use section::Section;

use super::{MAX_PLY, Scores, Slots};
use crate::board::Rules;
use crate::system::files::{CHECKSUM_BYTES, FileFault, FileKind, Preamble, with_checksum};
use keyed::Keyed;
use parts::Parts;

pub const BOOK: FileKind =
    FileKind { magic: *b"fourbook", version: 2, name: "book", most_mib: 256 };
pub const MISSHAPEN: FileFault = BOOK.damaged("a section does not fit its ply");
const OUT_OF_ORDER: FileFault = BOOK.damaged("its entries are out of order");
const IMPOSSIBLE_SCORE: FileFault = BOOK.damaged("it has an impossible score");

/// What a book says about itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    pub rules: Rules,
    /// The book has every unfinished position with at most this many discs, unless it is a shard.
    pub depth: usize,
    /// Whether the book has only a share of the positions with `depth` discs.
    pub is_shard: bool,
}

/// What is where in a book's bytes.
pub struct Layout {
    pub version: u8,
    pub header: Header,
    /// Where each ply's section lies.
    pub sections: Vec<Range<usize>>,
}

/// The bytes of the book that holds `scores`.
pub fn encode(header: Header, scores: &Scores) -> Vec<u8> {
    let slots = Slots::new(header.rules);
    let sections: Vec<_> =
        (0..scores.plies()).map(|ply| Section::write(&slots, ply, scores)).collect();
    let mut bytes = BOOK.preamble(header.rules);
    bytes.extend([header.depth as u8, header.is_shard.into()]);
    Parts::write(&sections, &mut bytes);
    with_checksum(bytes)
}

/// Finds the sections of a book, and reads none of them.
pub fn locate(bytes: &[u8]) -> Result<Layout, FileFault> {
    let (Preamble { version, rules }, rest) = BOOK.read_preamble(bytes)?;
    let (&[depth, is_shard], body) = rest.split_first_chunk().ok_or(FileFault::Truncated)?;
    let located = if version == 1 { Keyed::locate(rules, body) } else { locate_parts(body) };
    let (sections, end) = located.ok_or(FileFault::Truncated)?;
    let header = Header { rules, depth: depth.into(), is_shard: is_shard == 1 };
    if header.depth > MAX_PLY || sections.len() > MAX_PLY + 1 || is_shard > 1 {
        return Err(BOOK.damaged("its header is impossible"));
    }
    let start = bytes.len() - body.len();
    let sections = sections.into_iter().map(|it| start + it.start..start + it.end).collect();
    match body.len() - end {
        ..CHECKSUM_BYTES => Err(FileFault::Truncated),
        CHECKSUM_BYTES => Ok(Layout { version, header, sections }),
        _ => Err(BOOK.damaged("it is longer than its header says")),
    }
}

/// Like [`Keyed::locate`], for version 2. One section too many is enough to refuse the file.
fn locate_parts(bytes: &[u8]) -> Option<(Vec<Range<usize>>, usize)> {
    let (parts, rest) = Parts::split(bytes)?;
    let end = bytes.len() - rest.len();
    Some((parts.ranges_up_to(end).take(MAX_PLY + 2).collect(), end))
}
