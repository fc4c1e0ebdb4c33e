//! The programs `fourfold` and `arena`, for the package's scripts. They share its embedded data.

use std::ffi::OsString;
use std::io::{self, Write};

use fourfold::cli;
use pyo3::prelude::*;

/// Runs `fourfold` with `args`, which start with its name, and gives the exit code.
#[pyfunction]
pub fn run_fourfold(py: Python<'_>, args: Vec<OsString>) -> u8 {
    run(py, cli::main, args)
}

/// Runs `arena` in the same way.
#[pyfunction]
pub fn run_arena(py: Python<'_>, args: Vec<OsString>) -> u8 {
    run(py, cli::arena::main, args)
}

fn run(py: Python<'_>, main: fn(Vec<OsString>) -> u8, args: Vec<OsString>) -> u8 {
    let code = py.detach(|| main(args));
    // A Rust program does this as it exits, and ignores a failure too.
    let _ = io::stdout().flush();
    code
}
