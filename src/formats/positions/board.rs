//! Turns a written board into a position, as the conventions say and in no other way.

use super::{Conventions, FirstMark, Layout, ReadFault, Result, marks, quote};
use crate::board::{Cell, CellsError, Player, Position, RowOrder, Rules, is_unreachable};

pub type Reading = Result<Position>;

/// The cells of a board, in the order in which they were written.
#[derive(Clone)]
pub struct Cells<'a> {
    /// For each cell, the index of its mark.
    cells: Vec<usize>,
    /// The marks as they were written, in the order of `--marks`.
    marks: [Option<&'a str>; 3],
    /// The cells in each line, if the board was written in lines and so gives its own size.
    line: Option<usize>,
    layout: Layout,
}

impl Conventions {
    /// The position with these `cells`, which are all those of the board, one after another.
    pub fn read_cells(&self, cells: &[&str]) -> Result<Position> {
        Cells::new(self, cells, None)?.position(self)
    }

    /// The cells that [`Conventions::read_cells`] reads as `position`, each as the place of its
    /// mark: 0 for an empty cell, and then the players.
    #[doc(hidden)]
    pub fn write_cells(&self, position: &Position) -> Vec<u8> {
        let (rules, height) = (position.rules(), position.rules().height());
        let row = |row| rules.columns().map(move |column| Cell { column, row });
        let column = |column| (0..height).map(move |row| Cell { column, row });
        let cells: Vec<Cell> = match self.layout.unwrap_or(Layout::TopFirst) {
            Layout::TopFirst => (0..height).rev().flat_map(row).collect(),
            Layout::BottomFirst => (0..height).flat_map(row).collect(),
            Layout::ColumnsFirst => rules.columns().flat_map(column).collect(),
        };
        let is_mover = self.first == FirstMark::Mover;
        let first = if is_mover { position.side_to_move() } else { Player::First };
        let place = |owner| if (owner == first) == self.swapped_marks { 2 } else { 1 };
        cells.into_iter().map(|cell| position.disc_at(cell).map_or(0, place)).collect()
    }
}

/// The reading that the conventions name, of the two that `read` gives with the players' marks as
/// usual and swapped. If a game reaches only the other, the conventions must be wrong.
pub fn choose(conventions: &Conventions, read: impl Fn(bool) -> Reading) -> Reading {
    // The side to move began if both players have as many discs.
    let is_even = |position: Position| position.side_to_move() == Player::First;
    let mut swapped = conventions.swapped_marks;
    swapped ^= conventions.first == FirstMark::Mover && !read(swapped).is_ok_and(is_even);
    let stated = read(swapped);
    if stated.as_ref().is_ok_and(|&it| !is_even(it) || it.ply() == 0) {
        return stated;
    }
    // A reading that a game reaches beats one that only obeys the rules.
    let rank =
        |reading: &Reading| reading.as_ref().map_or(0, |it| 2 - u8::from(is_unreachable(it)));
    let (ours, is_either) = (rank(&stated), conventions.first == FirstMark::Either);
    if ours == 2 && !is_either {
        return stated;
    }
    let other = read(!swapped);
    match (is_either, rank(&other)) {
        (false, 2) => Err(ReadFault::Unreachable),
        (true, theirs) if theirs > ours => other,
        (true, theirs @ 1..) if theirs == ours => Err(ReadFault::EitherBegan),
        _ => stated,
    }
}

impl<'a> Cells<'a> {
    pub fn new(conventions: &Conventions, cells: &[&'a str], line: Option<usize>) -> Result<Self> {
        let mut marks = [None; 3];
        let index_of = |&cell: &&'a str| {
            if let Some(index) = marks.iter().position(|&mark| mark == Some(cell)) {
                return Ok(index);
            }
            let index = conventions.mark(cell).ok_or_else(|| ReadFault::NotACell(quote(cell)))?;
            // A second mark for one thing likely means another, such as a zero for the letter O.
            match marks[index].replace(cell).filter(|mark| !marks::is_same(mark, cell)) {
                Some(mark) => Err(ReadFault::TwoMarks(quote(mark), quote(cell))),
                None => Ok(index),
            }
        };
        let cells = cells.iter().map(index_of).collect::<Result<_, _>>()?;
        let is_tromp = line.is_none() && matches!(marks[0], Some("b" | "B"));
        let usual = if is_tromp { Layout::ColumnsFirst } else { Layout::TopFirst };
        Ok(Cells { cells, marks, line, layout: conventions.layout.unwrap_or(usual) })
    }

    /// The position. If there is none, the fault names the convention under which there would be.
    pub fn position(&self, conventions: &Conventions) -> Reading {
        let rules = conventions.rules;
        choose(conventions, |swap| self.read(rules, swap)).map_err(|it| self.advise(rules, it))
    }

    fn read(&self, rules: Rules, swapped: bool) -> Reading {
        let rules = match (self.line, self.layout) {
            (None, _) => rules,
            (Some(line), Layout::ColumnsFirst) => rules.resized(self.cells.len() / line, line)?,
            (Some(line), _) => rules.resized(line, self.cells.len() / line)?,
        };
        let first = if swapped { Player::Second } else { Player::First };
        let owner = |&mark: &usize| [None, Some(first), Some(first.opponent())][mark];
        let row = |row| self.cells.iter().skip(row).step_by(rules.height()).map(owner);
        let (owners, order): (Vec<_>, _) = match self.layout {
            Layout::TopFirst => (self.cells.iter().map(owner).collect(), RowOrder::TopFirst),
            Layout::BottomFirst => (self.cells.iter().map(owner).collect(), RowOrder::BottomFirst),
            _ => ((0..rules.height()).flat_map(row).collect(), RowOrder::BottomFirst),
        };
        Ok(Position::from_cells(rules, &owners, order)?)
    }

    fn advise(&self, rules: Rules, fault: ReadFault) -> ReadFault {
        let passes = |it: &Cells| it.read(rules, false).or_else(|_| it.read(rules, true)).is_ok();
        if matches!(fault, ReadFault::Cells(CellsError::CellCount(..))) {
            return fault.advising("name the board with --size");
        }
        let layouts = [Layout::TopFirst, Layout::BottomFirst, Layout::ColumnsFirst];
        let layout = layouts.into_iter().find(|&layout| passes(&Cells { layout, ..self.clone() }));
        let blank = [(1, [1, 0, 2]), (2, [2, 1, 0])].into_iter().find_map(|(blank, order)| {
            let cells = self.cells.iter().map(|&mark| order[mark]).collect();
            self.marks[blank].filter(|_| passes(&Cells { cells, ..self.clone() }))
        });
        match (layout, blank) {
            _ if passes(self) => fault,
            (Some(layout), _) => ReadFault::OtherLayout(Box::new(fault), layout),
            (None, Some(mark)) => ReadFault::OtherBlank(Box::new(fault), quote(mark)),
            (None, None) => fault,
        }
    }
}
