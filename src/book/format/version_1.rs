//! Reads books and journals of format version 1, which are converted when they are opened.
//!
//! ```text
//! count      u8: the number of a book's sections
//! counts     u32 for each section: its entries
//! sections   entries (key code, i8 score) in order of code
//!
//! record     in a journal: a key code (u128), its ply, an i8 score, and the CRC-32 of those
//! ```

use super::{IMPOSSIBLE_SCORE, NO_POSITION, OUT_OF_ORDER};
use crate::board::{Bits, Grid, Rules};
use crate::book::{Discs, Entry, MAX_PLY, Scores, Slot, Slots};
use crate::system::files::{FileFault, without_checksum};

const RECORD_BYTES: usize = 22;

/// The sections that `bytes` start with, and what follows them; `None` if they are too few.
pub fn split_sections(rules: Rules, bytes: &[u8]) -> Option<(Vec<&[u8]>, &[u8])> {
    let (&plies, rest) = bytes.split_first()?;
    let (counts, mut rest) = rest.split_at_checked(usize::from(plies) * size_of::<u32>())?;
    let sections = counts.as_chunks().0.iter().enumerate().map(|(ply, &count)| {
        let count = u32::from_le_bytes(count) as usize;
        rest.split_off(..count.saturating_mul(entry_bytes(rules, ply)))
    });
    Some((sections.collect::<Option<_>>()?, rest))
}

/// The scores in a book's `sections`.
pub fn book_scores(slots: &Slots, sections: &[&[u8]]) -> Result<Scores, FileFault> {
    let mut scores = Scores::default();
    for (ply, section) in sections.iter().enumerate() {
        let mut last_code = None;
        for entry in section.chunks_exact(entry_bytes(slots.rules(), ply)) {
            let (code, score) = entry.split_at(entry.len() - 1);
            let code = code.iter().rfold(0, |code, &byte| code << 8 | u128::from(byte));
            let score = Entry::from_code(score[0].cast_signed());
            if last_code.replace(code) >= Some(code) {
                return Err(OUT_OF_ORDER);
            } else if !score.is_possible(slots.rules(), ply) {
                return Err(IMPOSSIBLE_SCORE);
            }
            scores.insert(Key { ply: ply as u8, code }.slot(slots).ok_or(NO_POSITION)?, score);
        }
    }
    Ok(scores)
}

/// The entries in those of a journal's `records` that are undamaged.
pub fn journal_entries(slots: Slots, records: &[u8]) -> impl Iterator<Item = (Slot, Entry)> {
    records.chunks_exact(RECORD_BYTES).filter_map(move |record| {
        let (&code, &[ply, score]) = without_checksum(record)?.split_first_chunk()? else {
            return None;
        };
        let slot = Key { ply, code: u128::from_le_bytes(code) }.slot(&slots)?;
        Some((slot, Entry::from_code(score.cast_signed())))
    })
}

fn entry_bytes(rules: Rules, ply: usize) -> usize {
    (2 * ply + rules.width()).div_ceil(8) + 1
}

/// A position and its mirror image.
///
/// The code has a field for each column, the leftmost in the lowest bits. From its low end, the
/// field of a column with `h` discs has `h` ones, a zero, and then a bit for each disc from the
/// bottom up, set for the side to move. Of the two images' codes, the key has the smaller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub ply: u8,
    pub code: u128,
}

impl Key {
    /// The key of at most [`MAX_PLY`] discs.
    pub fn of(grid: Grid<u128>, discs: Discs) -> Key {
        let (mut code, mut mirrored, mut length) = (0, 0, 0);
        for column in grid.rules.columns() {
            let cells = grid.column(column);
            let height = (discs.occupied & cells).count();
            let colours = (discs.mover & cells) >> cells.lowest_index();
            let field = colours << (height + 1) | ones(height);
            code |= field << length;
            mirrored = mirrored << (2 * height + 1) | field;
            length += 2 * height + 1;
        }
        Key { ply: discs.occupied.count() as u8, code: code.min(mirrored) }
    }

    /// The slot of the unfinished position that has this key, if there is one.
    pub fn slot(self, slots: &Slots) -> Option<Slot> {
        let rules = slots.rules();
        let (mut rest, mut mover, mut occupied) = (self.code, 0, 0);
        for column in 0..rules.width() as u32 {
            let height = rest.trailing_ones();
            if height as usize > rules.height() {
                return None;
            }
            mover |= (rest >> (height + 1) & ones(height)) << (column * rules.stride());
            occupied |= ones(height) << (column * rules.stride());
            rest >>= 2 * height + 1;
        }
        let (discs, ply) = (Discs { mover, occupied }, usize::from(self.ply));
        let has_its_discs =
            ply <= MAX_PLY && (occupied.count() as usize, mover.count() as usize) == (ply, ply / 2);
        let is_position =
            has_its_discs && discs.is_unfinished(slots.grid) && Key::of(slots.grid, discs) == self;
        is_position.then(|| slots.of(discs))
    }
}

fn ones(count: u32) -> u128 {
    (1 << count) - 1
}
