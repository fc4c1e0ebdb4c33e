//! A section with two bits for each slot, which says only who wins.
//!
//! ```text
//! heights    a bit for each heights of the ply, set if it has an entry
//! verdicts   for each colouring of each of those: 0 for no entry, then a loss, a draw and a win
//! ```
//!
//! The lowest bits of a byte come first.

use super::MISSHAPEN;
use crate::book::{Entry, Slot, Slots};
use crate::system::files::FileFault;

const SYMBOLS: [Option<Entry>; 4] =
    [None, Some(Entry::LOSS), Some(Entry::from_code(0)), Some(Entry::WIN)];
const SLOTS_PER_BYTE: u64 = 4;

#[derive(Clone, Copy)]
pub struct Packed<'a> {
    heights: &'a [u8],
    verdicts: &'a [u8],
}

impl<'a> Packed<'a> {
    /// Appends the section that holds `entries`, which are in order and have `ply` discs, unless
    /// one of them is no verdict.
    pub fn write(
        slots: &Slots,
        ply: usize,
        entries: impl Iterator<Item = (Slot, Entry)>,
        bytes: &mut Vec<u8>,
    ) -> Option<()> {
        let (mut heights, mut verdicts) =
            (vec![0; slots.heights(ply).div_ceil(8) as usize], vec![]);
        let (mut last, mut in_use) = (None, 0);
        for (slot, entry) in entries {
            if last.replace(slot.heights) != Some(slot.heights) {
                heights[slot.heights as usize / 8] |= 1 << (slot.heights % 8);
                in_use += 1;
                verdicts.resize(length(in_use, ply) as usize, 0);
            }
            let symbol = SYMBOLS.iter().position(|&it| it == Some(entry))? as u8;
            let (byte, shift) = place(in_use - 1, slot);
            verdicts[byte] |= symbol << shift;
        }
        bytes.extend(heights.iter().chain(&verdicts));
        Some(())
    }

    #[inline]
    pub fn new(bytes: &'a [u8], slots: &Slots, ply: usize) -> Option<Packed<'a>> {
        let length = usize::try_from(slots.heights(ply).div_ceil(8)).ok()?;
        bytes.split_at_checked(length).map(|(heights, verdicts)| Packed { heights, verdicts })
    }

    /// Fails unless the section is safe to rely on.
    pub fn check(self, slots: &Slots, ply: usize) -> Result<(), FileFault> {
        let in_use = self.heights_before(slots.heights(ply));
        if length(in_use, ply) == self.verdicts.len() as u64 { Ok(()) } else { Err(MISSHAPEN) }
    }

    pub fn find(self, slot: Slot) -> Option<Entry> {
        self.has(slot.heights).then(|| self.entry(self.heights_before(slot.heights), slot))?
    }

    /// The entries, in order.
    pub fn entries(self, slots: &Slots, ply: usize) -> impl Iterator<Item = (Slot, Entry)> {
        let in_use = (0..slots.heights(ply)).filter(move |&it| self.has(it));
        in_use.zip(0..).flat_map(move |(heights, rank)| {
            let all =
                (0..Slot::colourings(ply)).map(move |colouring| Slot { ply, heights, colouring });
            all.filter_map(move |slot| Some((slot, self.entry(rank, slot)?)))
        })
    }

    fn has(self, heights: u64) -> bool {
        self.heights[heights as usize / 8] >> (heights % 8) & 1 == 1
    }

    /// The number of heights in use below this one.
    fn heights_before(self, heights: u64) -> u64 {
        let (whole, rest) = self.heights.split_at(heights as usize / 8);
        let part = rest.first().map(|byte| byte % (1 << (heights % 8)));
        whole.iter().chain(&part).map(|byte| u64::from(byte.count_ones())).sum()
    }

    fn entry(self, rank: u64, slot: Slot) -> Option<Entry> {
        let (byte, shift) = place(rank, slot);
        SYMBOLS[usize::from(self.verdicts[byte] >> shift) % SYMBOLS.len()]
    }
}

/// The bytes for the verdicts of this many heights.
fn length(heights: u64, ply: usize) -> u64 {
    heights.saturating_mul(Slot::colourings(ply)).div_ceil(SLOTS_PER_BYTE)
}

/// The byte and the bit of `slot`, whose heights have `rank` among those in use.
fn place(rank: u64, slot: Slot) -> (usize, u64) {
    let index = rank * Slot::colourings(slot.ply) + slot.colouring;
    ((index / SLOTS_PER_BYTE) as usize, 2 * (index % SLOTS_PER_BYTE))
}
