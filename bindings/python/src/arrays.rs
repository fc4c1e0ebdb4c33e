//! Boards and scores as NumPy arrays. By default the top row comes first, and the players are 1
//! and 2.

use std::sync::LazyLock;

use fourfold::{Cell, CellsError, Conventions, Layout, Player, Position, ReadFault, Rules};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};

use crate::arguments::value_error;
use crate::form::Form;

const HELPERS: &str = "fourfold._arrays";
/// Stands in an array for a column that cannot be played. It is below every score.
pub const UNPLAYABLE: i8 = i8::MIN;
/// Stands in an array for a score that a limit has left unproven. It is below every score too.
pub const UNKNOWN: i8 = i8::MIN + 1;

pub fn player_number(player: Player) -> u8 {
    player.index() as u8 + 1
}

/// The row and the column of `cell` in an array.
pub fn index_of(rules: Rules, cell: Cell) -> (usize, usize) {
    (rules.height() - 1 - cell.row, cell.column.index())
}

/// Every cell, in the order of an array.
pub fn cells(rules: Rules) -> impl Iterator<Item = Cell> {
    let row = move |row| rules.columns().map(move |column| Cell { column, row });
    (0..rules.height()).rev().flat_map(row)
}

pub fn read_board(form: &Form, board: &Bound<'_, PyAny>) -> PyResult<Position> {
    let cells = helper(board.py(), "cells_of_board", board, form)?.cast_into::<PyBytes>()?;
    position(&form.conventions, cells.as_bytes()).map_err(value_error)
}

pub fn read_boards(form: &Form, boards: &Bound<'_, PyAny>) -> PyResult<Vec<Position>> {
    let cells = helper(boards.py(), "cells_of_boards", boards, form)?.cast_into::<PyBytes>()?;
    let conventions = &form.conventions;
    let read = |(index, cells)| {
        boards.py().check_signals()?;
        position(conventions, cells).map_err(|it| value_error(format!("boards[{index}]: {it}")))
    };
    cells.as_bytes().chunks(conventions.rules.cells()).enumerate().map(read).collect()
}

/// An array with a board for each of `positions`.
pub fn write_boards<'py>(
    py: Python<'py>,
    form: &Form,
    positions: &[Position],
) -> PyResult<Bound<'py, PyAny>> {
    let places = positions.iter().flat_map(|it| form.conventions.write_cells(it));
    let cells = places.map(|place| form.marks[usize::from(place)]);
    helper(py, "boards_of_cells", &int8_array(py, cells, &[-1])?, form)
}

/// An array of `numbers`. One side of `shape` may be -1, as in NumPy.
pub fn int8_array<'py>(
    py: Python<'py>,
    numbers: impl IntoIterator<Item = i8>,
    shape: &[isize],
) -> PyResult<Bound<'py, PyAny>> {
    let bytes = Vec::from_iter(numbers.into_iter().map(i8::cast_unsigned));
    py.import(HELPERS)?.call_method1("from_bytes", (PyByteArray::new(py, &bytes), shape))
}

fn helper<'py>(
    py: Python<'py>,
    name: &str,
    array: &Bound<'py, PyAny>,
    form: &Form,
) -> PyResult<Bound<'py, PyAny>> {
    let Conventions { rules, layout, .. } = form.conventions;
    let by_column = layout == Some(Layout::ColumnsFirst);
    py.import(HELPERS)?
        .call_method1(name, (array, rules.height(), rules.width(), by_column, form.plane_axis))
}

/// The position whose cells have these `int8` numbers.
fn position(conventions: &Conventions, numbers: &[u8]) -> Result<Position, String> {
    static MARKS: LazyLock<Vec<String>> =
        LazyLock::new(|| (0..=u8::MAX).map(|byte| byte.cast_signed().to_string()).collect());
    let cells: Vec<&str> = numbers.iter().map(|&it| MARKS[usize::from(it)].as_str()).collect();
    conventions.read_cells(&cells).map_err(|fault| explain(conventions, &fault))
}

/// The message of `fault`, with a floating disc named by its place in the array.
fn explain(conventions: &Conventions, fault: &ReadFault) -> String {
    let cause = match fault {
        ReadFault::OtherLayout(cause, _) | ReadFault::OtherBlank(cause, _) => cause,
        cause => cause,
    };
    match (cause, conventions.layout) {
        (&ReadFault::Cells(CellsError::FloatingDisc(cell)), None | Some(Layout::TopFirst)) => {
            let place = index_of(conventions.rules, cell);
            let in_array = format!("the disc at {place:?} is floating: row 0 is the top");
            fault.with_keywords().replace(&cause.to_string(), &in_array)
        }
        _ => fault.with_keywords(),
    }
}
