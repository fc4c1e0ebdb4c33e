//! The native part of the Python package. It converts arguments and results, and leaves the game to
//! the library.
//!
//! The doc comments of classes and methods are their Python docstrings.

mod arguments;
mod arrays;
mod batch;
mod commands;
mod drawing;
mod engine;
mod fork;
mod form;
mod interrupt;
mod moves;
mod position;
mod rules;
mod samples;
mod settings;
mod solver;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{engine::PyEngine, position::PyPosition, rules::PyRules, solver::PySolver};

    #[pymodule_export]
    use crate::{commands::run_arena, commands::run_fourfold, samples::Exam, samples::generate};

    #[pymodule_export]
    const UNPLAYABLE: i8 = crate::arrays::UNPLAYABLE;

    #[pymodule_export]
    const UNKNOWN: i8 = crate::arrays::UNKNOWN;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// A first use releases the GIL, so none is left for later: see `fork`.
    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        crate::arguments::index_function(module.py()).map(drop)
    }
}
