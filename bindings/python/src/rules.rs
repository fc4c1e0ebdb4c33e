//! The class `Rules`.

use fourfold::Rules;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::arguments::{integer, unsigned, value_error};

/// The size of the board, the discs in a winning line, and whether diagonal lines win.
///
/// A board has 4 to 12 columns and rows, with `width * (height + 1)` at most 128. A line has 3 to 6
/// discs, and must fit across or upright. Rules are immutable, hashable and picklable.
#[pyclass(name = "Rules", module = "fourfold", frozen, eq, hash, from_py_object)]
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct PyRules(pub Rules);

#[pymethods]
impl PyRules {
    #[new]
    #[pyo3(signature = (width=7, height=6, connect=4, diagonals=true))]
    fn new(
        #[pyo3(from_py_with = integer)] width: i128,
        #[pyo3(from_py_with = integer)] height: i128,
        #[pyo3(from_py_with = integer)] connect: i128,
        diagonals: bool,
    ) -> PyResult<Self> {
        let size = (unsigned("width", width)?, unsigned("height", height)?);
        Rules::from_parts(size, unsigned("connect", connect)?, diagonals)
            .map(Self)
            .map_err(value_error)
    }

    /// The number of columns.
    #[getter]
    fn width(&self) -> usize {
        self.0.width()
    }

    /// The number of rows.
    #[getter]
    fn height(&self) -> usize {
        self.0.height()
    }

    /// The number of discs in a winning line.
    #[getter]
    fn connect(&self) -> usize {
        self.0.line_length()
    }

    /// Whether diagonal lines win.
    #[getter]
    fn diagonals(&self) -> bool {
        self.0.diagonals()
    }

    /// Pickles store this call, so it must always work.
    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> (Bound<'py, PyType>, (usize, usize, usize, bool)) {
        (py.get_type::<Self>(), (self.width(), self.height(), self.connect(), self.diagonals()))
    }

    pub fn __repr__(&self) -> String {
        let (width, height, connect) = (self.width(), self.height(), self.connect());
        let diagonals = if self.diagonals() { "True" } else { "False" };
        format!("Rules(width={width}, height={height}, connect={connect}, diagonals={diagonals})")
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }
}

/// The rules that an optional argument stands for.
pub fn or_standard(rules: Option<PyRules>) -> Rules {
    rules.unwrap_or_default().0
}
