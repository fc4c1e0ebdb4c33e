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
mod parts;
mod section;
mod sparse;
pub mod version_1;

pub use section::Section;

use super::{MAX_PLY, Scores, Slots};
use crate::board::Rules;
use crate::system::files::{CHECKSUM_BYTES, FileFault, FileKind, Preamble, with_checksum};
use parts::Parts;

pub const BOOK: FileKind =
    FileKind { magic: *b"fourbook", version: 2, name: "book", most_mib: 256 };
/// The length of the preamble and the header.
const SECTIONS_START: usize = 15;
const BAD_HEADER: FileFault = BOOK.damaged("its header is impossible");
const MISSHAPEN: FileFault = BOOK.damaged("a section does not fit its ply");
const OUT_OF_ORDER: FileFault = BOOK.damaged("its entries are out of order");
const IMPOSSIBLE_SCORE: FileFault = BOOK.damaged("it has an impossible score");
pub const NO_POSITION: FileFault = BOOK.damaged("an entry is no position");

/// What a book says about itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    pub rules: Rules,
    /// The book has every unfinished position with at most this many discs, unless it is a shard.
    pub depth: usize,
    /// Whether the book has only a share of the positions with `depth` discs.
    pub is_shard: bool,
}

/// A book's file as it was found, before any conversion.
#[derive(Clone, Copy)]
pub struct Stored {
    pub header: Header,
    pub version: u8,
    pub bytes: usize,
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

pub fn read_header(bytes: &[u8]) -> Result<Stored, FileFault> {
    let (Preamble { version, rules }, rest) = BOOK.read_preamble(bytes)?;
    let &[depth, is_shard] = rest.first_chunk().ok_or(FileFault::Truncated)?;
    let header = Header { rules, depth: depth.into(), is_shard: is_shard == 1 };
    if header.depth > MAX_PLY || is_shard > 1 {
        return Err(BAD_HEADER);
    }
    Ok(Stored { header, version, bytes: bytes.len() })
}

/// The `bytes` of a book in the latest version, if all are as they were written and safe to rely on.
pub fn checked(
    Stored { header, version, .. }: Stored,
    bytes: Vec<u8>,
) -> Result<Vec<u8>, FileFault> {
    let (slots, body) = (Slots::new(header.rules), &bytes[SECTIONS_START..]);
    let ensure_whole = |plies: usize, rest: &[u8]| match rest.len() {
        _ if plies > MAX_PLY + 1 => Err(BAD_HEADER),
        ..CHECKSUM_BYTES => Err(FileFault::Truncated),
        CHECKSUM_BYTES => BOOK.ensure_checksum(&bytes),
        _ => Err(BOOK.damaged("it is longer than its header says")),
    };
    if version == 1 {
        let (sections, rest) =
            version_1::split_sections(header.rules, body).ok_or(FileFault::Truncated)?;
        ensure_whole(sections.len(), rest)?;
        return Ok(encode(header, &version_1::book_scores(&slots, &sections)?));
    }
    let (sections, rest) = Parts::split(body).ok_or(FileFault::Truncated)?;
    ensure_whole(sections.count(), rest)?;
    for (ply, section) in sections.iter().enumerate() {
        let section = Section::new(section).filter(|_| sections.is_in_order());
        section.ok_or(MISSHAPEN)?.check(&slots, ply)?;
    }
    Ok(bytes)
}

/// The bytes of each ply's section, in a book of the latest version.
#[inline]
pub fn sections(bytes: &[u8]) -> Parts<'_> {
    Parts::split(&bytes[SECTIONS_START..]).unwrap_or_default().0
}
