//! The class `Solver`.

use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use fourfold::{Control, Limits, Position, Proof, Rules, Score, ScoreBounds, Solver};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{integer, optional_float, optional_integer, value_error};
use crate::arrays::{UNKNOWN, UNPLAYABLE};
use crate::fork::WarmUp;
use crate::form::Keywords;
use crate::interrupt::{interruptible, watching};
use crate::position::PyPosition;
use crate::rules::PyRules;
use crate::settings::{self, Source};
use crate::{arrays, batch};

/// Finds exact scores, under any rules. With no limit it takes as long as it needs. Ctrl-C stops it.
///
/// A score is for the side to move: 0 is a draw, and a quicker win scores more. A solver keeps what
/// it has proven in a table of `hash_mib` MiB, and any number of threads may call it at once.
///
/// Each call works on `threads` threads. `book` and `network` are `True` for the embedded ones,
/// `False` for none, or the path of a file. `proof` is the path of a proof, which adds to the book.
/// No setting changes a score, and a pickle holds the settings alone.
#[pyclass(name = "Solver", module = "fourfold", frozen)]
pub struct PySolver {
    /// Never searches: each call gets a solver of its own that shares this one's table.
    original: Solver,
    warm_up: WarmUp,
    threads: NonZeroUsize,
    hash_mib: i128,
    book: Source,
    network: Source,
    proof: Option<PathBuf>,
}

#[pymethods]
impl PySolver {
    #[new]
    #[pyo3(
        signature = (*, threads=1, hash_mib=64, book=Source::Embedded(true), network=Source::Embedded(true), proof=None),
        text_signature = "(*, threads=1, hash_mib=64, book=True, network=True, proof=None)"
    )]
    pub fn new(
        #[pyo3(from_py_with = integer)] threads: i128,
        #[pyo3(from_py_with = integer)] hash_mib: i128,
        book: Source,
        network: Source,
        proof: Option<PathBuf>,
    ) -> PyResult<Self> {
        let options = settings::options(threads, hash_mib, &book, &network, proof.as_deref())?;
        let (warm_up, threads) = (WarmUp::new(&options), options.threads);
        let solver = Solver::new(options.hash).map_err(value_error)?;
        let original =
            solver.with_books(options.books_with_proof()).with_networks(options.networks);
        Ok(Self { original, warm_up, threads, hash_mib, book, network, proof })
    }

    /// The score of `position` under perfect play, or `None` if `nodes` or `seconds` run out first.
    ///
    /// If `weak`, only 1, 0 or -1 for a win, a draw or a loss, which is often much quicker to find.
    /// If `bounds`, the least and the most that the score is proven to be, as a tuple.
    #[pyo3(signature = (position, *, weak=false, nodes=None, seconds=None, bounds=false))]
    fn solve<'py>(
        &self,
        py: Python<'py>,
        position: PyPosition,
        weak: bool,
        #[pyo3(from_py_with = optional_integer)] nodes: Option<i128>,
        #[pyo3(from_py_with = optional_float)] seconds: Option<f64>,
        bounds: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let request = Request { each_column: false, bounds, limits: limits(weak, nodes, seconds)? };
        Ok(self.score(py, &request, &position.0)?.remove(0))
    }

    /// As `solve`, with the score that the side to move gets by playing in each column.
    ///
    /// A column that cannot be played has `None`. The limits hold for all columns together.
    #[pyo3(signature = (position, *, weak=false, nodes=None, seconds=None, bounds=false))]
    fn analyze<'py>(
        &self,
        py: Python<'py>,
        position: PyPosition,
        weak: bool,
        #[pyo3(from_py_with = optional_integer)] nodes: Option<i128>,
        #[pyo3(from_py_with = optional_float)] seconds: Option<f64>,
        bounds: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let request = Request { each_column: true, bounds, limits: limits(weak, nodes, seconds)? };
        self.score(py, &request, &position.0)?.into_bound_py_any(py)
    }

    /// The scores of many boards, as an `int8` array of shape `(n,)`.
    ///
    /// `boards` is an array or a list of `n` boards, each as `Position.from_array` reads it with
    /// `rules`, `marks`, `layout`, `first` and `planes`, or a list of positions with equal rules.
    /// All are checked before the first is solved.
    ///
    /// `nodes` and `seconds` hold for each board, and one that they cut short has `UNKNOWN`. If
    /// `bounds`, a last axis has the least and the most that each score is proven to be.
    #[pyo3(signature = (boards, rules=None, *, weak=false, nodes=None, seconds=None, bounds=false, **form))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn solve_batch<'py>(
        &self,
        boards: &Bound<'py, PyAny>,
        rules: Option<PyRules>,
        weak: bool,
        #[pyo3(from_py_with = optional_integer)] nodes: Option<i128>,
        #[pyo3(from_py_with = optional_float)] seconds: Option<f64>,
        bounds: bool,
        form: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let request = Request { each_column: false, bounds, limits: limits(weak, nodes, seconds)? };
        self.score_batch(request, boards, rules, form)
    }

    /// As `solve_batch`, with a score for each column, in an array of shape `(n, width)`.
    ///
    /// A column that cannot be played has `UNPLAYABLE`, which is below every score.
    #[pyo3(signature = (boards, rules=None, *, weak=false, nodes=None, seconds=None, bounds=false, **form))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn analyze_batch<'py>(
        &self,
        boards: &Bound<'py, PyAny>,
        rules: Option<PyRules>,
        weak: bool,
        #[pyo3(from_py_with = optional_integer)] nodes: Option<i128>,
        #[pyo3(from_py_with = optional_float)] seconds: Option<f64>,
        bounds: bool,
        form: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let request = Request { each_column: true, bounds, limits: limits(weak, nodes, seconds)? };
        self.score_batch(request, boards, rules, form)
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<((), Bound<'py, PyDict>)> {
        let keywords = PyDict::new(py);
        keywords.set_item("threads", self.threads)?;
        keywords.set_item("hash_mib", self.hash_mib)?;
        keywords.set_item("book", &self.book)?;
        keywords.set_item("network", &self.network)?;
        keywords.set_item("proof", &self.proof)?;
        Ok(((), keywords))
    }
}

impl PySolver {
    /// Runs `work`, which is given a solver for `rules` and its threads, and may only wait for those.
    pub fn run_batch<T: Send>(
        &self,
        py: Python<'_>,
        rules: Rules,
        work: impl FnOnce(Solver, NonZeroUsize, &Control) -> T + Send,
    ) -> PyResult<T> {
        self.warm_up.ensure(py, rules)?;
        Ok(interruptible(py, |control| {
            watching(control, || work(self.original.share(), self.threads, control))
        })??)
    }

    fn score<'py>(
        &self,
        py: Python<'py>,
        request: &Request,
        position: &Position,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.warm_up.ensure(py, position.rules())?;
        let mut solver = self.original.share();
        solver.set_threads(self.threads);
        let found = interruptible(py, |control| request.ask(&mut solver, position, control))?;
        let convert = |it: Option<[i8; 2]>| match it {
            Some([lower, upper]) if request.bounds => (lower, upper).into_bound_py_any(py),
            _ => it.and_then(proven).into_bound_py_any(py),
        };
        found.into_iter().map(convert).collect()
    }

    fn score_batch<'py>(
        &self,
        request: Request,
        boards: &Bound<'py, PyAny>,
        rules: Option<PyRules>,
        form: Keywords<'_, '_>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (rules, positions) = batch::read(boards, rules, form)?;
        let (mut shape, has_bounds) = (vec![positions.len() as isize], request.bounds);
        shape.extend(request.each_column.then_some(rules.width() as isize));
        shape.extend(has_bounds.then_some(2));
        let found = self.run_batch(boards.py(), rules, |solver, threads, control| {
            let (reader, worker) = (control.clone(), control.clone());
            let positions = positions.into_iter().take_while(move |_| !reader.is_stopped());
            let work = move |solver: &mut Solver, it| request.ask(solver, &it, &worker);
            // Even a stopped batch is read to its end, so that no search outlives the call.
            let rows = solver.batch(threads, positions, work)?;
            io::Result::Ok(Vec::from_iter(rows.flatten().map(|it| it.unwrap_or([UNPLAYABLE; 2]))))
        })??;
        if has_bounds {
            return arrays::int8_array(boards.py(), found.into_flattened(), &shape);
        }
        let scores = found.into_iter().map(|it| proven(it).unwrap_or(UNKNOWN));
        arrays::int8_array(boards.py(), scores, &shape)
    }
}

#[derive(Clone)]
struct Request {
    each_column: bool,
    bounds: bool,
    limits: Limits,
}

impl Request {
    /// The bounds on each score that is asked for, or `None` for a column that cannot be played.
    fn ask(
        &self,
        solver: &mut Solver,
        position: &Position,
        control: &Control,
    ) -> Vec<Option<[i8; 2]>> {
        let found = if self.each_column {
            solver.analyze_within(position, &self.limits, control)
        } else {
            vec![Some(solver.solve_within(position, &self.limits, control))]
        };
        let is_weak = self.limits.solve == Some(Proof::Weak);
        let number = |it: Score| if is_weak { it.verdict() as i8 } else { it.value() };
        let numbers = |it: ScoreBounds| [it.lower, it.upper].map(number);
        found.into_iter().map(|it| it.map(numbers)).collect()
    }
}

fn limits(weak: bool, nodes: Option<i128>, seconds: Option<f64>) -> PyResult<Limits> {
    let mut limits = settings::limits(None, nodes, seconds)?;
    limits.solve = Some(if weak { Proof::Weak } else { Proof::Strong });
    Ok(limits)
}

fn proven([lower, upper]: [i8; 2]) -> Option<i8> {
    (lower == upper).then_some(lower)
}
