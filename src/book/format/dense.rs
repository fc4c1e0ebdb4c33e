//! A section with a coded score, or the lack of one, for every slot of its ply.
//!
//! ```text
//! odds    parts, one for each context
//! pages   parts, as many for each heights as hold their colourings. A page is empty, or has a byte
//!         with the length of each of its blocks, and then the blocks
//! block   empty, or the range code of each slot that has an unfinished game
//! ```

use super::coder::{Counts, Decoder, Encoder, Odds};
use super::context::{CONTEXTS, History};
use super::parts::Parts;
use super::{IMPOSSIBLE_SCORE, MISSHAPEN, OUT_OF_ORDER};
use crate::board::{Bits, Grid};
use crate::book::scores::Block;
use crate::book::slots::BLOCK;
use crate::book::{Entry, Slot, Slots};
use crate::system::files::FileFault;

/// The most blocks in a page.
const PAGE_BLOCKS: usize = 32;
const PAGE: u64 = (PAGE_BLOCKS * BLOCK) as u64;

#[derive(Clone, Copy)]
pub struct Dense<'a> {
    odds: Parts<'a>,
    pages: Parts<'a>,
}

impl<'a> Dense<'a> {
    /// The number of pages in a section for `ply`, however few are in use.
    pub fn pages(slots: &Slots, ply: usize) -> u64 {
        slots.heights(ply).saturating_mul(pages_per_heights(ply))
    }

    /// Appends the section that holds `blocks`, which are in order and have `ply` discs.
    pub fn write(slots: &Slots, ply: usize, blocks: &[(Slot, &Block)], bytes: &mut Vec<u8>) {
        let mut counts = vec![Counts::NONE; CONTEXTS];
        for &(first, block) in blocks {
            in_context(slots, first, block, |context, score| counts[context].add(score));
        }
        let odds: Vec<_> = counts.iter().map(Counts::to_odds).collect();

        let mut pages = vec![Vec::new(); Dense::pages(slots, ply) as usize];
        for &(first, block) in blocks {
            let mut encoder = Encoder::new();
            in_context(slots, first, block, |context, score| {
                encoder.put(Odds(&odds[context]), score)
            });
            let (code, place) = (encoder.finish(), Place::of(first));
            let page = &mut pages[place.page];
            page.resize(page.len().max(place.blocks), 0);
            page[place.block] = u8::try_from(code.len()).expect("a slot takes less than 2 bytes");
            page.extend(code);
        }
        Parts::write(&odds, bytes);
        Parts::write(&pages, bytes);
    }

    #[inline]
    pub fn new(bytes: &'a [u8]) -> Option<Dense<'a>> {
        let (odds, rest) = Parts::split(bytes)?;
        let (pages, rest) = Parts::split(rest)?;
        rest.is_empty().then_some(Dense { odds, pages })
    }

    /// Fails unless the section is safe to rely on. No block needs decoding for that.
    pub fn check(self, slots: &Slots, ply: usize) -> Result<(), FileFault> {
        let is_possible = |entry: Entry| entry.is_possible(slots.rules(), ply);
        if self.odds.count() != CONTEXTS || self.pages.count() as u64 != Dense::pages(slots, ply) {
            Err(MISSHAPEN)
        } else if !self.pages.is_in_order() {
            Err(OUT_OF_ORDER)
        } else if !self.odds.iter().all(|odds| Odds(odds).is_sound(is_possible)) {
            Err(IMPOSSIBLE_SCORE)
        } else {
            Ok(())
        }
    }

    pub fn find<B: Bits>(self, slots: &Slots, grid: Grid<B>, slot: Slot) -> Option<Entry> {
        let (first, offset) = slot.in_block();
        self.decode(slots, grid, first)?.nth(offset)?
    }

    /// The entries, in order.
    pub fn entries<B: Bits>(
        self,
        slots: &'a Slots,
        grid: Grid<B>,
        ply: usize,
    ) -> impl Iterator<Item = (Slot, Entry)> {
        let firsts = (0..slots.heights(ply)).flat_map(move |heights| {
            (0..Slot::colourings(ply)).step_by(BLOCK).map(move |colouring| Slot {
                ply,
                heights,
                colouring,
            })
        });
        firsts.flat_map(move |first| {
            let scores = self.decode(slots, grid, first).into_iter().flatten().enumerate();
            scores.filter_map(move |(offset, score)| Some((first.plus(offset), score?)))
        })
    }

    /// What each slot has in the block that starts at `first`, unless the block is empty.
    #[inline(always)]
    fn decode<B: Bits>(
        self,
        slots: &Slots,
        grid: Grid<B>,
        first: Slot,
    ) -> Option<impl Iterator<Item = Option<Entry>>> {
        let place = Place::of(first);
        let (lengths, codes) = self.pages.get(place.page).split_at_checked(place.blocks)?;
        let start: usize = lengths[..place.block].iter().copied().map(usize::from).sum();
        let code = codes
            .get(start..start + usize::from(lengths[place.block]))
            .filter(|it| !it.is_empty())?;
        let (mut decoder, mut history) = (Decoder::new(code), History::default());
        Some(slots.walk(first).take(BLOCK).map(
            #[inline(always)]
            move |discs| {
                history.visit(grid, first.ply, discs, |context| {
                    decoder.take(Odds(self.odds.get(context)))
                })
            },
        ))
    }
}

/// Calls `code` with the context and the score of each slot of `block` that is coded.
fn in_context(
    slots: &Slots,
    first: Slot,
    block: &Block,
    mut code: impl FnMut(usize, Option<Entry>),
) {
    let mut history = History::default();
    for (&score, discs) in block.iter().zip(slots.walk(first)) {
        history.visit(slots.grid, first.ply, discs, |context| {
            code(context, score);
            score
        });
    }
}

fn pages_per_heights(ply: usize) -> u64 {
    Slot::colourings(ply).div_ceil(PAGE)
}

/// Where a slot's block is.
struct Place {
    page: usize,
    /// The block's index in its page.
    block: usize,
    /// The number of blocks in that page.
    blocks: usize,
}

impl Place {
    #[inline]
    fn of(slot: Slot) -> Place {
        let (page, within) = (slot.colouring / PAGE, slot.colouring % PAGE);
        let length = PAGE.min(Slot::colourings(slot.ply) - page * PAGE);
        Place {
            page: (slot.heights * pages_per_heights(slot.ply) + page) as usize,
            block: within as usize / BLOCK,
            blocks: (length as usize).div_ceil(BLOCK),
        }
    }
}
