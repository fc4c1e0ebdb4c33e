//! The bytes of a book. Numbers are little-endian.
//!
//! ```text
//! preamble   "fourbook", version, columns, rows, diagonals, discs in a line
//! header     depth, and 1 for a shard plus 2 for a weak book
//! scores     parts: a section for each ply from 0
//! proof      the same, from version 3 on
//! checksum   u32: the CRC-32 of all before it
//! ```

mod coder;
mod context;
mod dense;
mod packed;
mod parts;
mod section;
mod sparse;
pub mod version_1;

pub use section::Section;

use super::{Entry, MAX_PLY, Scores, Slots};
use crate::board::Rules;
use crate::system::files::{CHECKSUM_BYTES, FileFault, FileKind, Preamble, with_checksum};
use parts::Parts;

pub const BOOK: FileKind =
    FileKind { magic: *b"fourbook", version: 3, name: "book", most_mib: 256 };
/// The length of the preamble and the header.
const SECTIONS_START: usize = 15;
const SHARD: u8 = 1;
const WEAK: u8 = 2;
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
    /// Whether it need only say who wins those positions, and not how soon.
    pub is_weak: bool,
}

impl Header {
    /// `entry` as such a book has it, if it says enough.
    pub fn admit(self, entry: Entry) -> Option<Entry> {
        let verdict = entry.bounds().verdict().map(Entry::from);
        if self.is_weak { verdict } else { entry.score().map(Entry::from) }
    }
}

/// A book's file as it was found, before any conversion.
#[derive(Clone, Copy)]
pub struct Stored {
    pub header: Header,
    pub version: u8,
    pub bytes: usize,
}

/// One of a book's two lists of sections.
#[derive(Clone, Copy)]
pub enum Part {
    Scores,
    Proof,
}

impl Part {
    /// The bytes of each ply's section, in a book of version 2 or later.
    #[inline]
    pub fn sections(self, bytes: &[u8]) -> Parts<'_> {
        let (scores, rest) = Parts::split(&bytes[SECTIONS_START..]).unwrap_or_default();
        match self {
            Part::Scores => scores,
            // A checksum alone is too short to be a list with any section.
            Part::Proof => Parts::split(rest).unwrap_or_default().0,
        }
    }
}

/// The bytes of the book that holds `scores`, and a proof with `claims`.
pub fn encode(header: Header, scores: &Scores, claims: &Scores) -> Vec<u8> {
    let (slots, mut bytes) = (Slots::new(header.rules), BOOK.preamble(header.rules));
    let flags = SHARD * u8::from(header.is_shard) + WEAK * u8::from(header.is_weak);
    bytes.extend([header.depth as u8, flags]);
    for part in [scores, claims] {
        let sections = (0..part.plies()).map(|ply| Section::write(&slots, ply, part));
        Parts::write(&sections.collect::<Vec<_>>(), &mut bytes);
    }
    with_checksum(bytes)
}

pub fn read_header(bytes: &[u8]) -> Result<Stored, FileFault> {
    let (Preamble { version, rules }, rest) = BOOK.read_preamble(bytes)?;
    let &[depth, flags] = rest.first_chunk().ok_or(FileFault::Truncated)?;
    let (is_shard, is_weak) = (flags & SHARD != 0, flags & WEAK != 0);
    let header = Header { rules, depth: depth.into(), is_shard, is_weak };
    if header.depth > MAX_PLY || flags > SHARD + WEAK {
        return Err(BAD_HEADER);
    }
    Ok(Stored { header, version, bytes: bytes.len() })
}

/// The `bytes` of a book in version 2 or later, if all are as they were written and safe to rely on.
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
        let scores = version_1::book_scores(&slots, &sections)?;
        return Ok(encode(header, &scores, &Scores::default()));
    }
    let (scores, rest) = Parts::split(body).ok_or(FileFault::Truncated)?;
    let proof = if version == 2 { Some((Parts::default(), rest)) } else { Parts::split(rest) };
    let (proof, rest) = proof.ok_or(FileFault::Truncated)?;
    // The replies to a proof's last claims need slots too.
    ensure_whole(scores.count().max(proof.count() + 1), rest)?;
    for sections in [scores, proof] {
        for (ply, section) in sections.iter().enumerate() {
            let section = Section::new(section, &slots, ply).filter(|_| sections.is_in_order());
            section.ok_or(MISSHAPEN)?.check(&slots, ply)?;
        }
    }
    Ok(bytes)
}
