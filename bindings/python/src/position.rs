//! The class `Position`.

use fourfold::{Column, Notation, Outcome, Player, Position, Rules};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{integer, value_error};
use crate::form::Form;
use crate::rules::{PyRules, or_standard};
use crate::{arrays, drawing, moves};

/// A legal position, finished or not. `Position(rules)` is the empty board, by default 7x6.
///
/// It knows its rules, but not the moves that led to it. It is immutable, hashable and picklable.
/// Columns count from 0, the players are 1 and 2, and a cell is a `(row, column)` of `to_array()`.
#[pyclass(name = "Position", module = "fourfold", frozen, eq, hash, from_py_object)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PyPosition(pub Position);

#[pymethods]
impl PyPosition {
    #[new]
    #[pyo3(signature = (rules=None))]
    fn new(rules: Option<PyRules>) -> Self {
        Self(Position::new(or_standard(rules)))
    }

    /// The position that `moves` reach from the empty board.
    ///
    /// Integers count from 0. A string is in the usual notation, whose digits count from 1. So
    /// `[3, 3, 4, 2]`, `"4453"` and `"ddec"` are the same game.
    #[staticmethod]
    #[pyo3(signature = (moves, rules=None))]
    fn from_moves(moves: &Bound<'_, PyAny>, rules: Option<PyRules>) -> PyResult<Self> {
        Ok(Self(moves::game(Self::new(rules).0, moves)?.0))
    }

    /// Reads a FEN, such as `"7/7/7/7/3y3/2yrr2 r"`. Without `rules`, it may have any size.
    #[staticmethod]
    #[pyo3(signature = (fen, rules=None))]
    fn from_fen(fen: String, rules: Option<PyRules>) -> PyResult<Self> {
        let position = Position::from_fen(&fen, or_standard(rules)).map_err(value_error)?;
        match rules {
            Some(PyRules(rules)) if rules != position.rules() => {
                Err(value_error(format!("the FEN is for {}, not {rules}", position.rules())))
            }
            _ => Ok(Self(position)),
        }
    }

    /// Reads an array or a list of shape `(height, width)` or `(height * width,)`.
    ///
    /// The top row comes first. A cell is 0 if empty, 1 for the player who began and 2 for the other.
    ///
    /// For other boards, `marks` is the numbers `(empty, first, second)`; `layout` is
    /// `"bottom-first"`, or `"columns-first"` with each column from its bottom; and `first` is the
    /// mark that began, `"mover"` if the first mark is always to move, or `"either"`.
    ///
    /// With `planes="last"` the shape is `(height, width, 2)`, as in PettingZoo and pgx, and with
    /// `"first"` it is `(2, height, width)`. Plane 0 has the discs of the mover, or with `first=1`
    /// of the player who began.
    #[staticmethod]
    #[pyo3(signature = (board, rules=None, **form))]
    fn from_array(
        board: &Bound<'_, PyAny>,
        rules: Option<PyRules>,
        form: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        arrays::read_board(&Form::new(or_standard(rules), form)?, board).map(Self)
    }

    /// The FEN, with the side to move.
    #[pyo3(name = "to_fen")]
    fn fen(&self) -> String {
        self.0.fen()
    }

    /// A new `int8` array that `from_array` reads with the same keywords.
    #[pyo3(name = "to_array", signature = (**form))]
    fn array<'py>(
        &self,
        py: Python<'py>,
        form: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        arrays::write_boards(py, &Form::new(self.0.rules(), form)?, &[self.0])?.get_item(0)
    }

    /// The rules of this game.
    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.0.rules())
    }

    /// The number of discs on the board.
    #[getter]
    fn ply(&self) -> usize {
        self.0.ply()
    }

    /// The player, 1 or 2, whose turn it is, or would be if the game were not over.
    #[getter]
    fn side_to_move(&self) -> u8 {
        arrays::player_number(self.0.side_to_move())
    }

    /// Whether a player has won or the board is full.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.outcome().is_some()
    }

    /// The player who has completed a line, 1 or 2, or else `None`.
    #[getter]
    fn winner(&self) -> Option<u8> {
        match self.0.outcome()? {
            Outcome::Win(player) => Some(arrays::player_number(player)),
            Outcome::Draw => None,
        }
    }

    /// The columns that can be played, from the left. A finished game has none.
    fn legal_moves(&self) -> Vec<usize> {
        self.0.legal_moves().map(Column::index).collect()
    }

    /// The cells of every completed line.
    fn winning_cells(&self) -> Vec<(usize, usize)> {
        self.0.winning_cells().map(|cell| arrays::index_of(self.0.rules(), cell)).collect()
    }

    /// The empty cells where a disc of `player`, 1 or 2, would complete a line, now or later.
    fn threats(
        &self,
        #[pyo3(from_py_with = integer)] player: i128,
    ) -> PyResult<Vec<(usize, usize)>> {
        let player = match player {
            1 => Player::First,
            2 => Player::Second,
            _ => return Err(value_error(format!("the players are 1 and 2, not {player}"))),
        };
        Ok(self.0.threats(player).map(|cell| arrays::index_of(self.0.rules(), cell)).collect())
    }

    /// The position after the side to move drops a disc into `column`.
    fn play(&self, #[pyo3(from_py_with = integer)] column: i128) -> PyResult<Self> {
        Ok(Self(moves::play(&self.0, column).map_err(value_error)?.1))
    }

    /// The position's image in a left-right mirror, which has the same score.
    fn mirrored(&self) -> Self {
        Self(self.0.mirrored())
    }

    /// Pickles store this call, so it must always work.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String, PyRules))> {
        Ok((py.get_type::<Self>().getattr("from_fen")?, (self.fen(), self.rules())))
    }

    fn __repr__(&self) -> String {
        if self.0.rules() == Rules::STANDARD {
            format!("Position.from_fen('{}')", self.fen())
        } else {
            format!("Position.from_fen('{}', {})", self.fen(), self.rules().__repr__())
        }
    }

    fn __str__(&self) -> String {
        self.0.diagram(Notation::ZeroBased, ['.', 'x', 'o']).join("\n")
    }

    /// The picture that a notebook shows.
    fn _repr_svg_(&self) -> String {
        drawing::svg(&self.0)
    }
}
