//! Sets of lines, one bit for each, and the tables that lead from cells to lines and back.
//!
//! Only the lines that cross columns get a number. On most boards that fit a `u64`, so do they.
//! An upright line is known by its top cell: see [`Grid::upright_tops`].

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::{Bits, Grid, Rules};

const WORD_BITS: usize = u64::BITS as usize;
/// The bits of the widest bitboard.
const MOST_BITS: usize = u128::BITS as usize;

/// A set of up to `64 * N` lines, numbered by a [`LineIndex`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineSet<const N: usize>(pub [u64; N]);

impl<const N: usize> LineSet<N> {
    /// No line.
    pub const EMPTY: Self = LineSet([0; N]);

    /// Whether there is a line in the set.
    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }

    /// The number of lines.
    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0.iter().fold(0, |sum, word| sum + word.count_ones())
    }

    /// Each line, as a set of its own.
    pub fn singles(self) -> impl Iterator<Item = Self> {
        let only = |word, bit| LineSet(std::array::from_fn(|it| if it == word { bit } else { 0 }));
        (0..N).flat_map(move |word| self.0[word].singles().map(move |bit| only(word, bit)))
    }

    fn insert(&mut self, line: usize) {
        self.0[line / WORD_BITS] |= 1 << (line % WORD_BITS);
    }

    #[inline(always)]
    fn combine(mut self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        for word in 0..N {
            self.0[word] = operation(self.0[word], other.0[word]);
        }
        self
    }
}

macro_rules! impl_operator {
    ($operator:ident, $method:ident) => {
        impl<const N: usize> $operator for LineSet<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.combine(other, u64::$method)
            }
        }
    };
}

impl_operator!(BitAnd, bitand);
impl_operator!(BitOr, bitor);
impl_operator!(BitXor, bitxor);

/// The complement also has the bits that number no line.
impl<const N: usize> Not for LineSet<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.combine(self, |word, _| !word)
    }
}

/// How many discs one side has in each line.
#[derive(Clone, Copy)]
pub struct Tally<const N: usize> {
    /// The lines with a disc or more, which are blocked for the other side.
    pub touched: LineSet<N>,
    /// The lines with two discs or more.
    pub paired: LineSet<N>,
}

impl<const N: usize> Tally<N> {
    /// The tally of no discs.
    pub const EMPTY: Self = Tally { touched: LineSet::EMPTY, paired: LineSet::EMPTY };

    /// The tally with one more disc in each of `lines`.
    #[inline(always)]
    #[must_use]
    pub fn with(self, lines: LineSet<N>) -> Self {
        Tally { touched: self.touched | lines, paired: self.paired | (self.touched & lines) }
    }
}

/// The lines that cross columns under one set of rules.
pub struct LineIndex<B, const N: usize> {
    /// Every line.
    pub all: LineSet<N>,
    /// The lines through each bit of the board, and through none for the bit beyond it.
    by_bit: [LineSet<N>; MOST_BITS + 1],
    /// The lines through the cells above each bit, in its column.
    above_bit: [LineSet<N>; MOST_BITS],
    /// The lines through the cells in each value of each byte of a bitboard.
    by_byte: Box<[[LineSet<N>; 256]]>,
    /// The cells of each bit of each word of a set, and none for the bit beyond the word.
    cells: [[B; WORD_BITS + 1]; N],
    /// The mirror image of each bit of each word of a set.
    images: [[u8; WORD_BITS]; N],
}

/// The cells of each line that crosses columns, in the order of their numbers.
pub fn crossing_lines(rules: Rules) -> impl Iterator<Item = u128> {
    let grid = Grid::new(rules);
    grid.crossing_steps().flat_map(move |step| {
        let starts = grid.line_starts(grid.cells, step).singles();
        starts.map(move |start| grid.line_cells(start, step))
    })
}

/// The words that a [`LineSet`] needs under `rules`.
pub fn line_set_words(rules: Rules) -> usize {
    crossing_lines(rules).count().div_ceil(WORD_BITS)
}

impl<B: Bits, const N: usize> LineIndex<B, N> {
    /// Numbers the lines of `rules`, which must fit the types.
    pub fn new(rules: Rules) -> Self {
        let mut index = LineIndex {
            all: LineSet::EMPTY,
            by_bit: [LineSet::EMPTY; _],
            above_bit: [LineSet::EMPTY; _],
            by_byte: vec![[LineSet::EMPTY; _]; size_of::<B>()].into(),
            cells: [[B::EMPTY; _]; _],
            images: [[0; _]; _],
        };
        let (grid, lines) = (Grid::new(rules), crossing_lines(rules).collect::<Vec<_>>());
        for (line, &cells) in lines.iter().enumerate() {
            index.all.insert(line);
            cells
                .singles()
                .for_each(|cell| index.by_bit[cell.lowest_index() as usize].insert(line));
            let (word, bit) = (line / WORD_BITS, line % WORD_BITS);
            index.cells[word][bit] = B::low_bits(cells);
            let mirrored = grid.mirror(cells);
            let image = lines.iter().position(|&other| other == mirrored);
            index.images[word][bit] = image.expect("the board is symmetric") as u8;
        }
        for (byte, sets) in index.by_byte.iter_mut().enumerate() {
            for value in 1..sets.len() {
                let lowest = 8 * byte + value.trailing_zeros() as usize;
                sets[value] = sets[value & (value - 1)] | index.by_bit[lowest];
            }
        }
        for cell in grid.cells.singles() {
            let above = index.through(B::low_bits(grid.above(cell)));
            index.above_bit[cell.lowest_index() as usize] = above;
        }
        index
    }

    /// The lines through `cell`, which is one cell.
    #[inline(always)]
    pub fn through_cell(&self, cell: B) -> LineSet<N> {
        self.through_cell_and_above(cell)[0]
    }

    /// The lines through `cell`, and those through the bit above it.
    #[inline(always)]
    pub fn through_cell_and_above(&self, cell: B) -> [LineSet<N>; 2] {
        let bit = cell.lowest_index() as usize % MOST_BITS;
        [self.by_bit[bit], self.by_bit[bit + 1]]
    }

    /// The lines that cross the column of `cell` higher up.
    #[inline(always)]
    pub fn above_cell(&self, cell: B) -> LineSet<N> {
        self.above_bit[cell.lowest_index() as usize % MOST_BITS]
    }

    /// The lines through any of `cells`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn through(&self, cells: B) -> LineSet<N> {
        let bytes = cells.into().to_le_bytes();
        let mut lines = LineSet::EMPTY;
        for (sets, byte) in self.by_byte[..size_of::<B>()].iter().zip(bytes) {
            lines = lines | sets[usize::from(byte)];
        }
        lines
    }

    /// Calls `visit` with the cells of each of `lines`.
    #[inline(always)]
    pub fn for_each(&self, lines: LineSet<N>, mut visit: impl FnMut(B)) {
        for (word, cells) in lines.0.into_iter().zip(&self.cells) {
            for line in word.singles() {
                visit(cells[line.lowest_index() as usize]);
            }
        }
    }

    /// The cells of all of `lines`. It takes no branch for the first two in a word, since their
    /// number cannot be predicted and is rarely more.
    #[inline(always)]
    pub fn cells_of_few(&self, lines: LineSet<N>) -> B {
        let mut all = B::EMPTY;
        for (mut word, cells) in lines.0.into_iter().zip(&self.cells) {
            loop {
                for _ in 0..2 {
                    all = all | cells[word.lowest_index() as usize];
                    word = word.without_lowest();
                }
                if word == 0 {
                    break;
                }
            }
        }
        all
    }

    /// The image of `lines` in a left-right mirror.
    #[inline(always)]
    pub fn mirror(&self, lines: LineSet<N>) -> LineSet<N> {
        let mut mirrored = LineSet::EMPTY;
        for (word, images) in lines.0.into_iter().zip(&self.images) {
            for line in word.singles() {
                mirrored.insert(images[line.lowest_index() as usize].into());
            }
        }
        mirrored
    }
}
