//! The keyword arguments that solvers and engines share, and the limits of a search.

use std::path::{Path, PathBuf};
use std::time::Duration;

use fourfold::{Book, Books, HashSize, Limits, Network, Networks, Options, ProofTree};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::arguments::{unsigned, value_error};

/// Which book or network to use.
#[derive(IntoPyObjectRef)]
pub enum Source {
    /// The embedded ones, or none.
    Embedded(bool),
    File(PathBuf),
}

impl FromPyObject<'_, '_> for Source {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Source> {
        let source = value.extract().map(Source::Embedded);
        source.or_else(|_| value.extract().map(Source::File)).map_err(|_| {
            PyTypeError::new_err(format!("give True, False or a path, not {:?}", *value))
        })
    }
}

/// The options with the keywords that solvers and engines share.
pub fn options(
    threads: i128,
    hash_mib: i128,
    book: &Source,
    network: &Source,
    proof: Option<&Path>,
) -> PyResult<Options> {
    let mut options = Options::default();
    options.threads = Options::parse_threads(&threads.to_string()).map_err(value_error)?;
    options.hash = HashSize::from_mib(unsigned("hash_mib", hash_mib)?).map_err(value_error)?;
    options.books = match book {
        Source::Embedded(true) => Books::Embedded,
        Source::Embedded(false) => Books::None,
        Source::File(path) => Books::Custom(Book::open(path).map_err(value_error)?),
    };
    options.networks = match network {
        Source::Embedded(true) => Networks::Embedded,
        Source::Embedded(false) => Networks::None,
        Source::File(path) => Networks::Custom(Network::open(path).map_err(value_error)?),
    };
    options.proof = proof.map(ProofTree::open).transpose().map_err(value_error)?;
    Ok(options)
}

pub fn limits(depth: Option<i128>, nodes: Option<i128>, seconds: Option<f64>) -> PyResult<Limits> {
    let duration = |seconds| {
        Duration::try_from_secs_f64(seconds)
            .map_err(|_| value_error(format!("seconds is not a length of time: {seconds:?}")))
    };
    let mut limits = Limits::default();
    limits.depth = depth.map(|depth| unsigned("depth", depth)).transpose()?;
    limits.nodes = nodes.map(|nodes| unsigned("nodes", nodes)).transpose()?;
    limits.move_time = seconds.map(duration).transpose()?;
    Ok(limits)
}
