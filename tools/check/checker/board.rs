use super::lines::Lines;

/// Some cells, with a bit for each. Columns follow one another from the left. Each has its cells
/// from the bottom up, and then one spare bit, so `cell << 1` is the cell above or no cell.
pub type Cells = u128;

/// Each of `cells` by itself, lowest bit first.
pub fn each(mut cells: Cells) -> impl Iterator<Item = Cells> {
    std::iter::from_fn(move || {
        let cell = lowest(cells);
        cells ^= cell;
        (cell != 0).then_some(cell)
    })
}

/// The one of `cells` with the lowest bit, or none.
pub fn lowest(cells: Cells) -> Cells {
    cells & cells.wrapping_neg()
}

pub fn is_even(cells: Cells) -> bool {
    cells.count_ones() & 1 == 0
}

#[derive(Clone, Copy)]
pub struct Rules {
    pub width: usize,
    pub height: usize,
    /// The discs in a line.
    pub connect: usize,
    pub diagonals: bool,
}

impl Rules {
    /// Reads a word such as `7x6` or `9x7,connect=5,no-diagonals`, unless it is beyond the limits.
    pub fn parse(word: &str) -> Option<Rules> {
        let straight = word.strip_suffix(",no-diagonals");
        let rest = straight.unwrap_or(word);
        let (size, connect) = rest.split_once(",connect=").unwrap_or((rest, "4"));
        let (width, height) = size.split_once('x')?;
        if word.contains('+') || word.split(['x', '=']).any(|it| it.starts_with('0')) {
            return None;
        }
        let number = |text: &str, least| text.parse().ok().filter(|it| (least..=12).contains(it));
        let (width, height, connect) = (number(width, 1)?, number(height, 1)?, number(connect, 3)?);
        let rules = Rules { width, height, connect, diagonals: straight.is_none() };
        (width * (height + 1) < 128).then_some(rules)
    }

    pub fn cell(self, column: usize, row: usize) -> Cells {
        1 << (column * (self.height + 1) + row)
    }

    /// The cells of each line, in the order of their numbers.
    pub fn lines(self) -> Vec<Cells> {
        let directions = [(0, 1), (1, 0), (1, 1), (1, -1)];
        let mut lines = Vec::new();
        for &(across, up) in &directions[..if self.diagonals { 4 } else { 2 }] {
            for start in 0..self.width * self.height {
                let cells = (0..self.connect).map(|step| {
                    let column = start / self.height + step * across;
                    let row = (start % self.height).checked_add_signed(step as isize * up)?;
                    (column < self.width && row < self.height).then(|| self.cell(column, row))
                });
                lines.extend(cells.sum::<Option<Cells>>());
            }
        }
        lines
    }
}

/// The rules, and tables that follow from them.
pub struct Board<const N: usize> {
    pub rules: Rules,
    pub cells: Cells,
    pub columns: Vec<Cells>,
    bottom_row: Cells,
    /// The top row, and every second row below it.
    pub answer_rows: Cells,
    /// The cells of each line.
    pub lines: Vec<Cells>,
    pub all_lines: Lines<N>,
    /// For each column and each set of its cells, the lines that have one of them.
    lines_through: Vec<Vec<Lines<N>>>,
    /// For the bit of each cell, the lines that have it, and those that have a cell above it.
    lines_at: Vec<[Lines<N>; 2]>,
}

impl<const N: usize> Board<N> {
    pub fn new(rules: Rules) -> Self {
        let (Rules { width, height, .. }, lines) = (rules, rules.lines());
        let row = |row| (0..width).map(|column| rules.cell(column, row)).sum::<Cells>();
        let column = |column| rules.cell(column, height) - rules.cell(column, 0);
        let through =
            |cells: Cells| Lines::of((0..lines.len()).filter(|&it| lines[it] & cells != 0));
        let in_column = |column| (0..1 << height).map(move |rows| rows * rules.cell(column, 0));
        let above = |bit: usize| column(bit / (height + 1)) & Cells::MAX << (bit + 1);
        let at = |bit: usize| [through(1 << bit), through(above(bit))];
        Board {
            rules,
            cells: (0..width).map(column).sum(),
            columns: (0..width).map(column).collect(),
            bottom_row: row(0),
            answer_rows: (0..height).rev().step_by(2).map(row).sum(),
            all_lines: Lines::of(0..lines.len()),
            lines_through: (0..width).map(|it| in_column(it).map(through).collect()).collect(),
            lines_at: (0..width * (height + 1)).map(at).collect(),
            lines,
        }
    }

    /// The lowest of the `empty` cells in each column.
    pub fn playable(&self, empty: Cells) -> Cells {
        ((self.cells ^ empty) + self.bottom_row) & self.cells
    }

    /// The number of the column that `cell` is in, from 0.
    pub fn column_of(&self, cell: Cells) -> usize {
        cell.trailing_zeros() as usize / (self.rules.height + 1)
    }

    /// The cells of the columns whose bits are set in `columns`.
    pub fn cells_of(&self, columns: u16) -> Cells {
        let chosen = (0..self.columns.len()).filter(|column| columns >> column & 1 == 1);
        chosen.map(|column| self.columns[column]).sum()
    }

    /// The lines that have one of `cells`.
    pub fn through(&self, mut cells: Cells) -> Lines<N> {
        let mut lines = Lines::NONE;
        for table in &self.lines_through {
            lines = lines | table[cells as usize & (table.len() - 1)];
            cells >>= self.rules.height + 1;
        }
        lines
    }

    /// The same for one cell.
    pub fn through_cell(&self, cell: Cells) -> Lines<N> {
        self.lines_at[cell.trailing_zeros() as usize][0]
    }

    /// The lines that have a cell above `cell`, in its column.
    pub fn above_cell(&self, cell: Cells) -> Lines<N> {
        self.lines_at[cell.trailing_zeros() as usize][1]
    }

    /// The cells that are the only `empty` one of any of `lines`.
    pub fn threats(&self, lines: Lines<N>, empty: Cells) -> Cells {
        let gaps = lines.numbers().map(|line| self.lines[line] & empty);
        gaps.filter(|&gaps| gaps == lowest(gaps)).fold(0, |all, gap| all | gap)
    }
}
