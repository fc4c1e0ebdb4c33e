//! The layout of a bitboard, and the shifts and masks that find lines on it.
//!
//! Columns run from the low bits up. Each has one spare bit on top, which is never a cell: it
//! stops lines from wrapping into the next column, and absorbs carries. On 7x6:
//!
//! ```text
//!  6 13 20 27 34 41 48   spare
//!  5 12 19 26 33 40 47
//!  4 11 18 25 32 39 46
//!  3 10 17 24 31 38 45
//!  2  9 16 23 30 37 44
//!  1  8 15 22 29 36 43
//!  0  7 14 21 28 35 42   bottom
//! ```

use super::{Bits, Cell, Column, Rules};

/// The masks of one board size, in words of type `B`.
#[derive(Clone, Copy, Debug)]
pub struct Grid<B> {
    /// The game that the masks describe.
    pub rules: Rules,
    /// The bottom row.
    pub bottom: B,
    /// Every cell.
    pub cells: B,
    /// The top row and every second row below it. When a column is filled by turns, whoever
    /// answers the last disc but one gets these cells.
    pub answer_rows: B,
}

impl Grid<u128> {
    /// The masks for `rules`.
    pub const fn new(rules: Rules) -> Grid<u128> {
        let mut bottom = 0;
        let mut index = 0;
        while index < rules.width() as u32 {
            bottom |= 1 << (index * rules.stride());
            index += 1;
        }
        let column = (1 << rules.height()) - 1;
        let answer_cells = (0xAAAA >> (rules.height() % 2)) & column;
        Grid { rules, bottom, cells: bottom * column, answer_rows: bottom * answer_cells }
    }
}

impl<B: Bits> Grid<B> {
    /// The same masks in another word type.
    #[inline(always)]
    pub fn map<V>(self, convert: impl Fn(B) -> V) -> Grid<V> {
        Grid {
            rules: self.rules,
            bottom: convert(self.bottom),
            cells: convert(self.cells),
            answer_rows: convert(self.answer_rows),
        }
    }

    /// The union of what `find` gives for each direction that crosses columns. It gets the
    /// distance in bits between neighbours in that direction.
    #[inline(always)]
    pub fn across(self, find: impl Fn(u32) -> B) -> B {
        let stride = self.rules.stride();
        let horizontal = find(stride);
        if self.rules.diagonals() {
            horizontal | find(stride - 1) | find(stride + 1)
        } else {
            horizontal
        }
    }

    /// The distance in bits between neighbours, for each direction that crosses columns.
    pub fn crossing_steps(self) -> impl Iterator<Item = u32> + use<B> {
        let stride = self.rules.stride();
        let directions = if self.rules.diagonals() { 3 } else { 1 };
        [stride, stride - 1, stride + 1].into_iter().take(directions)
    }

    /// The distance in bits between neighbours, for each direction.
    pub fn steps(self) -> impl Iterator<Item = u32> + use<B> {
        [1].into_iter().chain(self.crossing_steps())
    }

    /// Whether lines are four long. That has shorter code, and other lengths take loops.
    #[inline(always)]
    pub fn is_four(self) -> bool {
        self.rules.line_length() == 4
    }

    /// The steps from one end of a line to the other.
    #[inline(always)]
    fn reach(self) -> u32 {
        self.rules.line_length() as u32 - 1
    }

    /// The lowest bit of every line within `cells` whose neighbours are `step` bits apart.
    #[inline(always)]
    pub fn line_starts(self, cells: B, step: u32) -> B {
        if !self.is_four() {
            return repeat(self.reach(), cells, move |runs| runs & (runs >> step));
        }
        let pairs = cells & (cells >> short(step));
        pairs & (pairs >> short(2 * step))
    }

    /// All cells of the lines that begin at `starts`.
    #[inline(always)]
    pub fn line_cells(self, starts: B, step: u32) -> B {
        if !self.is_four() {
            return repeat(self.reach(), starts, move |runs| runs | (runs << step));
        }
        let pairs = starts | (starts << short(step));
        pairs | (pairs << short(2 * step))
    }

    /// The top cell of every upright line within `cells`.
    #[inline(always)]
    pub fn upright_tops(self, cells: B) -> B {
        self.line_starts(cells, 1) << short(self.reach())
    }

    /// All cells of the upright lines that end at `tops`.
    #[inline(always)]
    pub fn upright_cells_under(self, tops: B) -> B {
        self.line_cells(tops >> short(self.reach()), 1)
    }

    /// The other cells of the upright line whose top cell is `top`.
    #[inline(always)]
    pub fn upright_below(self, top: B) -> B {
        top.minus(top >> short(self.reach()))
    }

    /// The bits on which one more disc would top an upright line of `discs`, if lines are four long.
    #[inline(always)]
    pub fn upright_threats_of_four(discs: B) -> B {
        (discs << 1) & (discs << 2) & (discs << 3)
    }

    /// The members of `cells` that are part of a line within `cells`.
    #[inline(always)]
    pub fn in_lines(self, cells: B) -> B {
        self.line_cells(self.line_starts(cells, 1), 1)
            | self.across(
                #[inline(always)]
                |step| self.line_cells(self.line_starts(cells, step), step),
            )
    }

    /// The cells of `empty` that would complete a line with `discs`.
    #[inline(always)]
    pub fn threats(self, discs: B, empty: B) -> B {
        if !self.is_four() {
            return self.gaps_of_any_length(discs) & empty;
        }
        let across = self.across(
            #[inline(always)]
            |step| {
                let (before, after) = (discs << short(step), discs >> short(step));
                let two_before = before & (discs << short(2 * step));
                let two_after = after & (discs >> short(2 * step));
                (two_before & (after | (discs << short(3 * step))))
                    | (two_after & (before | (discs >> short(3 * step))))
            },
        );
        (Self::upright_threats_of_four(discs) | across) & empty
    }

    /// The bits that have enough of `discs` on their two sides to make a line.
    #[cold]
    #[inline(never)]
    fn gaps_of_any_length(self, discs: B) -> B {
        let reach = self.reach() as usize;
        let along = |step| {
            // The bits with 0, 1, 2 and more discs right before them.
            let mut before = [!B::EMPTY; Rules::MAX_LINE_LENGTH];
            for run in 0..reach {
                before[run + 1] = (before[run] & discs) << step;
            }
            let (mut gaps, mut after) = (B::EMPTY, !B::EMPTY);
            for &before in before[..=reach].iter().rev() {
                (gaps, after) = (gaps | before & after, (after & discs) >> step);
            }
            gaps
        };
        along(1) | self.across(along)
    }

    /// The lowest empty cell of each column.
    #[inline(always)]
    pub fn playable(self, occupied: B) -> B {
        occupied.plus(self.bottom) & self.cells
    }

    /// The cells of the top `rows`.
    #[inline(always)]
    pub fn top_rows(self, rows: u32) -> B {
        self.spare_bits().minus(self.spare_bits() >> rows.min(self.rules.height() as u32))
    }

    /// The spare bit above each column.
    #[inline(always)]
    pub fn spare_bits(self) -> B {
        self.cells.plus(self.bottom)
    }

    /// In each column, the cells up to and including the lowest of `marks`; all, if it has none.
    #[inline(always)]
    pub fn up_to_lowest(self, marks: B) -> B {
        let marks = marks | self.spare_bits();
        (marks ^ marks.minus(self.bottom)) & self.cells
    }

    /// In each column, the cells above the lowest of `marks`.
    #[inline(always)]
    pub fn above(self, marks: B) -> B {
        self.cells ^ self.up_to_lowest(marks)
    }

    /// In each column, the lowest of `marks` and the cells above it.
    #[inline(always)]
    pub fn upwards(self, marks: B) -> B {
        self.above(marks) | marks
    }

    /// The spare bits of the columns that hold one of `marks`.
    #[inline(always)]
    pub fn spare_bits_over(self, marks: B) -> B {
        marks.plus(self.cells) & self.spare_bits()
    }

    /// All cells of the columns that have one of `spare_bits`.
    #[inline(always)]
    pub fn columns_under(self, spare_bits: B) -> B {
        spare_bits.minus(spare_bits >> short(self.rules.height() as u32))
    }

    /// All cells of the columns that hold one of `marks`.
    #[inline(always)]
    pub fn columns_with(self, marks: B) -> B {
        self.columns_under(self.spare_bits_over(marks))
    }

    /// All cells of `column`.
    #[inline(always)]
    pub fn column(self, column: Column) -> B {
        let leftmost = (B::ONE << self.rules.height() as u32).minus(B::ONE);
        leftmost << (column.index() as u32 * self.rules.stride())
    }

    /// The bit of `cell`, which must be on the board.
    #[inline(always)]
    pub fn bit(self, cell: Cell) -> B {
        B::ONE << (cell.column.index() as u32 * self.rules.stride() + cell.row as u32)
    }

    /// The cell of the lowest set bit.
    #[inline(always)]
    pub fn cell(self, bits: B) -> Cell {
        let (index, stride) = (bits.lowest_index(), self.rules.stride());
        Cell { column: Column::new((index / stride) as u8), row: (index % stride) as usize }
    }

    /// The image of `bits`, spare bits included, in a left-right mirror.
    #[inline(always)]
    pub fn mirror(self, bits: B) -> B {
        let stride = self.rules.stride();
        let leftmost = (B::ONE << stride).minus(B::ONE);
        (0..self.rules.width() as u32).fold(B::EMPTY, |image, index| {
            (image << stride) | ((bits >> (index * stride)) & leftmost)
        })
    }
}

/// Tells the compiler that `shift` is less than a word, so a wide bitboard needs no branch or call.
#[inline(always)]
pub const fn short(shift: u32) -> u32 {
    shift % u64::BITS
}

/// Applies `lengthen` some `times`, out of the way of the code for lines of four.
#[cold]
#[inline(never)]
fn repeat<B>(times: u32, runs: B, lengthen: impl Fn(B) -> B) -> B {
    (0..times).fold(runs, |runs, _| lengthen(runs))
}
