//! Gives each position a place by its column heights and its colouring, so that no key is stored.
//!
//! Columns are taken from the outside in: the leftmost, the rightmost, the second from the left and
//! so on. Earlier ones are less significant, so neighbouring slots differ where it matters least.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Discs;
use crate::board::{Bits, Grid, Rules};

/// The most discs in a position of a book.
pub const MAX_PLY: usize = 58;
/// The slots in a block, which is the unit of storage in files and in memory.
pub const BLOCK: usize = 32;
/// The bits that hold a column's height.
const HEIGHT_BITS: usize = 4;

/// `CHOOSE[n][k]` is the number of ways to choose `k` of `n`.
static CHOOSE: [[u64; MAX_PLY / 2 + 1]; MAX_PLY + 1] = {
    let mut table = [[0; MAX_PLY / 2 + 1]; MAX_PLY + 1];
    let mut n = 0;
    while n <= MAX_PLY {
        table[n][0] = 1;
        let mut k = 1;
        while n > 0 && k <= MAX_PLY / 2 {
            table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    table
};

/// The place of one arrangement of discs. A position and its mirror image use the lower of their two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Slot {
    /// The number of discs.
    pub ply: usize,
    /// The rank of the column heights, among all that add up to `ply`.
    pub heights: u64,
    /// The rank of the mover's discs, among all ways to choose half of the discs.
    pub colouring: u64,
}

impl Slot {
    /// That of the empty board.
    pub const ROOT: Slot = Slot { ply: 0, heights: 0, colouring: 0 };

    /// The number of colourings that any heights with `ply` discs have.
    pub fn colourings(ply: usize) -> u64 {
        CHOOSE[ply][ply / 2]
    }

    /// The first slot of this one's block, and the distance from there.
    #[inline]
    pub fn in_block(self) -> (Slot, usize) {
        let offset = self.colouring % BLOCK as u64;
        (Slot { colouring: self.colouring - offset, ..self }, offset as usize)
    }

    /// The slot that is `offset` colourings further on.
    #[inline]
    pub fn plus(self, offset: usize) -> Slot {
        Slot { colouring: self.colouring + offset as u64, ..self }
    }
}

/// The slots of one board. Clones share their memory.
#[derive(Clone)]
pub struct Slots {
    pub grid: Grid<u128>,
    /// `fewer[columns][discs]` counts the heights of that many columns that add up to less than `discs`.
    fewer: Arc<[[u64; MAX_PLY + 2]]>,
}

impl Slots {
    pub fn new(rules: Rules) -> Slots {
        let mut fewer = vec![[0; MAX_PLY + 2]; rules.width() + 1];
        fewer[0][1..].fill(1);
        for columns in 1..fewer.len() {
            for discs in 0..=MAX_PLY {
                let rest = &fewer[columns - 1];
                let exactly = rest[discs + 1] - rest[discs.saturating_sub(rules.height())];
                fewer[columns][discs + 1] = fewer[columns][discs] + exactly;
            }
        }
        Slots { grid: Grid::new(rules), fewer: fewer.into() }
    }

    pub fn rules(&self) -> Rules {
        self.grid.rules
    }

    /// The masks in the quicker word, if the board fits one.
    pub fn narrow_grid(&self) -> Option<Grid<u64>> {
        (self.rules().bits() <= u64::BITS).then(|| self.grid.map(u64::low_bits))
    }

    /// The number of column heights that add up to `ply`.
    pub fn heights(&self, ply: usize) -> u64 {
        self.ways(self.rules().width(), ply)
    }

    /// Whether `slot` is one of this board's.
    pub fn has(&self, slot: Slot) -> bool {
        slot.ply <= MAX_PLY
            && slot.heights < self.heights(slot.ply)
            && slot.colouring < Slot::colourings(slot.ply)
    }

    /// The slot of at most [`MAX_PLY`] discs, or that of their mirror image if it is lower.
    pub fn of<B: Bits>(&self, discs: Discs<B>) -> Slot {
        let (width, stride) = (self.rules().width(), self.rules().stride());
        let (mut stacks, mut ply) = ([(0, 0); Rules::MAX_SIDE], 0);
        for (column, stack) in stacks[..width].iter_mut().enumerate() {
            let from_column = |bits: B| Into::<u128>::into(bits >> (column as u32 * stride)) as u64;
            let height = from_column(discs.occupied).trailing_ones();
            *stack = (u64::from(height), from_column(discs.mover) & ((1 << height) - 1));
            ply += height as usize;
        }
        let append = |(heights, colours): (u64, u64), (height, own): (u64, u64)| {
            (heights << HEIGHT_BITS | height, colours << height | own)
        };
        let (mut image, mut mirrored) = ((0, 0), (0, 0));
        for place in (0..width).rev() {
            image = append(image, stacks[self.column(place)]);
            mirrored = append(mirrored, stacks[width - 1 - self.column(place)]);
        }
        let (heights, colours) = image.min(mirrored);
        Slot { ply, heights: self.rank_heights(heights, ply), colouring: rank_colours(colours) }
    }

    /// The discs in `slot`.
    pub fn discs(&self, slot: Slot) -> Discs {
        self.walk(slot).discs
    }

    /// Whether `slot`, which has `discs`, is where an unfinished position belongs.
    pub fn is_position(&self, slot: Slot, discs: Discs) -> bool {
        discs.is_unfinished(self.grid) && self.of(discs) == slot
    }

    /// The discs in `first` and in each later slot with the same heights.
    pub fn walk<B: Bits>(&self, first: Slot) -> Walk<B> {
        let (mut rank, mut left) = (first.heights, first.ply);
        let (mut cells, mut occupied) = ([0; MAX_PLY], B::EMPTY);
        for place in (0..self.rules().width()).rev() {
            let mut height = 0;
            while let Some(rest) = rank.checked_sub(self.ways(place, left)) {
                (rank, left, height) = (rest, left - 1, height + 1);
            }
            let bottom = self.column(place) * self.rules().stride() as usize;
            for row in 0..height {
                cells[left + row] = (bottom + row) as u8;
                occupied = occupied | B::ONE << (bottom + row) as u32;
            }
        }
        let remaining = Slot::colourings(first.ply) - first.colouring;
        let mut walk =
            Walk { cells, colours: 0, discs: Discs { mover: B::EMPTY, occupied }, remaining };
        walk.recolour(unrank_colours(first));
        walk
    }

    #[inline(always)]
    fn column(&self, place: usize) -> usize {
        if place.is_multiple_of(2) { place / 2 } else { self.rules().width() - 1 - place / 2 }
    }

    #[inline(always)]
    fn ways(&self, columns: usize, discs: usize) -> u64 {
        self.fewer[columns][discs + 1] - self.fewer[columns][discs]
    }

    #[inline]
    fn rank_heights(&self, heights: u64, ply: usize) -> u64 {
        let (mut rank, mut left) = (0, ply);
        for place in (0..self.rules().width()).rev() {
            let height = (heights >> (place * HEIGHT_BITS)) as usize % (1 << HEIGHT_BITS);
            rank += self.fewer[place][left + 1] - self.fewer[place][left + 1 - height];
            left -= height;
        }
        rank
    }
}

/// How many smaller numbers have as many bits set.
#[inline]
fn rank_colours(mut colours: u64) -> u64 {
    let (mut rank, mut count) = (0, 0);
    while colours != 0 {
        count += 1;
        rank += CHOOSE[colours.trailing_zeros() as usize][count];
        colours &= colours - 1;
    }
    rank
}

fn unrank_colours(slot: Slot) -> u64 {
    let (mut rank, mut count, mut colours) = (slot.colouring, slot.ply / 2, 0);
    for bit in (0..slot.ply).rev() {
        if let Some(rest) = rank.checked_sub(CHOOSE[bit][count]) {
            (rank, count, colours) = (rest, count - 1, colours | 1 << bit);
        }
    }
    colours
}

/// The discs in consecutive slots.
pub struct Walk<B> {
    /// The cell that each bit of `colours` stands for.
    cells: [u8; MAX_PLY],
    colours: u64,
    discs: Discs<B>,
    remaining: u64,
}

impl<B: Bits> Walk<B> {
    #[inline(always)]
    fn recolour(&mut self, colours: u64) {
        let mut changed = colours ^ std::mem::replace(&mut self.colours, colours);
        while changed != 0 {
            let cell = self.cells[changed.trailing_zeros() as usize];
            self.discs.mover = self.discs.mover ^ B::ONE << cell.into();
            changed &= changed - 1;
        }
    }
}

impl<B: Bits> Iterator for Walk<B> {
    type Item = Discs<B>;

    #[inline(always)]
    fn next(&mut self) -> Option<Discs<B>> {
        let discs = self.discs;
        self.remaining = self.remaining.checked_sub(1)?;
        if self.remaining > 0 {
            // The next number with as many bits set.
            let lowest = self.colours.trailing_zeros();
            let carried = self.colours + (1 << lowest);
            self.recolour(carried | (self.colours ^ carried) >> (lowest + 2));
        }
        Some(discs)
    }
}
