//! The class `Solver`.

use std::num::NonZeroUsize;

use fourfold::{Control, Conventions, Limits, Position, Proof, ScoreBounds, Solver};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{integer, value_error};
use crate::fork::WarmUp;
use crate::interrupt::{interruptible, watching};
use crate::position::PyPosition;
use crate::rules::PyRules;
use crate::settings::{self, Source};
use crate::{arrays, batch};

/// Stands in an array for a column that cannot be played. It is below every score.
pub const UNPLAYABLE: i8 = i8::MIN;

/// Finds exact scores, under any rules, however long that takes. Ctrl-C stops it.
///
/// A score is for the side to move: 0 is a draw, and a quicker win scores more. A solver keeps what
/// it has proven in a table of `hash_mib` MiB, and any number of threads may call it at once.
///
/// Each call works on `threads` threads. `book` and `network` are `True` for the embedded ones,
/// `False` for none, or the path of a file. No setting changes a score, and a pickle
/// holds the settings alone.
#[pyclass(name = "Solver", module = "fourfold", frozen)]
pub struct PySolver {
    /// Never searches: each call gets a solver of its own that shares this one's table.
    original: Solver,
    warm_up: WarmUp,
    threads: NonZeroUsize,
    hash_mib: i128,
    book: Source,
    network: Source,
}

#[pymethods]
impl PySolver {
    #[new]
    #[pyo3(
        signature = (*, threads=1, hash_mib=64, book=Source::Embedded(true), network=Source::Embedded(true)),
        text_signature = "(*, threads=1, hash_mib=64, book=True, network=True)"
    )]
    fn new(
        #[pyo3(from_py_with = integer)] threads: i128,
        #[pyo3(from_py_with = integer)] hash_mib: i128,
        book: Source,
        network: Source,
    ) -> PyResult<Self> {
        let options = settings::options(threads, hash_mib, &book, &network)?;
        let (warm_up, threads) = (WarmUp::new(&options), options.threads);
        let solver = Solver::new(options.hash).map_err(value_error)?;
        let original = solver.with_books(options.books).with_networks(options.networks);
        Ok(Self { original, warm_up, threads, hash_mib, book, network })
    }

    /// The score of `position` under perfect play.
    ///
    /// If `weak`, only 1, 0 or -1 for a win, a draw or a loss, which is often much quicker to find.
    #[pyo3(signature = (position, *, weak=false))]
    fn solve(&self, py: Python<'_>, position: PyPosition, weak: bool) -> PyResult<i8> {
        let scores = self.score(py, Request { each_column: false, weak }, &position.0)?;
        Ok(scores[0])
    }

    /// For each column, the score that the side to move gets by playing there, or `None` if it cannot.
    #[pyo3(signature = (position, *, weak=false))]
    fn analyze(
        &self,
        py: Python<'_>,
        position: PyPosition,
        weak: bool,
    ) -> PyResult<Vec<Option<i8>>> {
        let scores = self.score(py, Request { each_column: true, weak }, &position.0)?;
        Ok(scores.into_iter().map(|score| (score != UNPLAYABLE).then_some(score)).collect())
    }

    /// The scores of many boards, as an `int8` array of shape `(n,)`.
    ///
    /// `boards` is an array or a list of `n` boards, each as `Position.from_array` reads it with
    /// `rules`, `marks`, `layout` and `first`, or a list of positions with equal rules. All are
    /// checked before the first is solved.
    #[pyo3(signature = (boards, rules=None, *, weak=false, marks=None, layout=None, first=None))]
    fn solve_batch<'py>(
        &self,
        boards: &Bound<'py, PyAny>,
        rules: Option<PyRules>,
        weak: bool,
        marks: Option<Vec<i64>>,
        layout: Option<String>,
        first: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let conventions = arrays::conventions(marks, layout.as_deref(), first)?;
        self.score_batch(Request { each_column: false, weak }, boards, rules, conventions)
    }

    /// As `solve_batch`, with a score for each column, in an array of shape `(n, width)`.
    ///
    /// A column that cannot be played has `UNPLAYABLE`, which is below every score.
    #[pyo3(signature = (boards, rules=None, *, weak=false, marks=None, layout=None, first=None))]
    fn analyze_batch<'py>(
        &self,
        boards: &Bound<'py, PyAny>,
        rules: Option<PyRules>,
        weak: bool,
        marks: Option<Vec<i64>>,
        layout: Option<String>,
        first: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let conventions = arrays::conventions(marks, layout.as_deref(), first)?;
        self.score_batch(Request { each_column: true, weak }, boards, rules, conventions)
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<((), Bound<'py, PyDict>)> {
        let keywords = PyDict::new(py);
        keywords.set_item("threads", self.threads)?;
        keywords.set_item("hash_mib", self.hash_mib)?;
        keywords.set_item("book", &self.book)?;
        keywords.set_item("network", &self.network)?;
        Ok(((), keywords))
    }
}

impl PySolver {
    fn score(&self, py: Python<'_>, request: Request, position: &Position) -> PyResult<Vec<i8>> {
        self.warm_up.ensure(py, position.rules())?;
        let mut solver = self.original.share();
        solver.set_threads(self.threads);
        let scores = interruptible(py, |control| request.ask(&mut solver, position, control))?;
        Ok(scores.expect("only an exception stops a solve"))
    }

    fn score_batch<'py>(
        &self,
        request: Request,
        boards: &Bound<'py, PyAny>,
        rules: Option<PyRules>,
        conventions: Conventions,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (rules, positions) = batch::read(boards, rules, conventions)?;
        self.warm_up.ensure(boards.py(), rules)?;
        let mut shape = vec![positions.len()];
        shape.extend(request.each_column.then_some(rules.width()));
        let scores = interruptible(boards.py(), |control| {
            let (reader, worker) = (control.clone(), control.clone());
            let positions = positions.into_iter().take_while(move |_| !reader.is_stopped());
            let work = move |solver: &mut Solver, it| request.ask(solver, &it, &worker);
            let rows = self.original.share().batch(self.threads, positions, work)?;
            // Even a stopped batch is read to its end, so that no search outlives the call.
            watching(control, || Vec::from_iter(rows.flatten().flatten().map(i8::cast_unsigned)))
        })??;
        arrays::int8_array(boards.py(), &scores, &shape)
    }
}

#[derive(Clone, Copy)]
struct Request {
    each_column: bool,
    weak: bool,
}

impl Request {
    /// The scores that are asked for, unless `control` cuts the work short.
    fn ask(self, solver: &mut Solver, position: &Position, control: &Control) -> Option<Vec<i8>> {
        let limits = Limits::solve(if self.weak { Proof::Weak } else { Proof::Strong });
        if !self.each_column {
            return Some(vec![self.proven(solver.solve_within(position, &limits, control))?]);
        }
        let columns = solver.analyze_within(position, &limits, control).into_iter();
        columns.map(|column| column.map_or(Some(UNPLAYABLE), |it| self.proven(it))).collect()
    }

    fn proven(self, bounds: ScoreBounds) -> Option<i8> {
        Some(if self.weak { bounds.verdict()? as i8 } else { bounds.exact()?.value() })
    }
}
