//! The class `Engine`.

use std::sync::{Mutex, MutexGuard, TryLockError};

use fourfold::{Column, Control, Engine, Position, Rules};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use serde::Serialize;

use crate::arguments::{integer, optional_float, optional_integer, unsigned, value_error};
use crate::fork::WarmUp;
use crate::interrupt::interruptible;
use crate::moves;
use crate::position::PyPosition;
use crate::settings::{self, Source};

/// Chooses moves, analyses positions and reviews games within limits, under any rules. Ctrl-C stops it.
///
/// `strategy` is "best", "mcts", "alphabeta", "minimax", "naive" or "random". `level`, from 1 to 10,
/// is the strength of "best". With one thread and no limit on time, the same `seed` and the same
/// calls give the same moves. The other settings are those of `Solver`.
///
/// An engine serves one thread at a time. It cannot be pickled, as its moves depend on its past.
#[pyclass(name = "Engine", module = "fourfold", frozen)]
pub struct PyEngine {
    engine: Mutex<Engine>,
    warm_up: WarmUp,
}

#[pymethods]
impl PyEngine {
    #[new]
    #[pyo3(
        signature = (
            *, level=10, strategy="best".to_owned(), seed=0,
            threads=1, hash_mib=64, book=Source::Embedded(true), network=Source::Embedded(true),
        ),
        text_signature = "(*, level=10, strategy='best', seed=0, threads=1, hash_mib=64, book=True, network=True)"
    )]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn new(
        py: Python<'_>,
        #[pyo3(from_py_with = integer)] level: i128,
        strategy: String,
        #[pyo3(from_py_with = integer)] seed: i128,
        #[pyo3(from_py_with = integer)] threads: i128,
        #[pyo3(from_py_with = integer)] hash_mib: i128,
        book: Source,
        network: Source,
    ) -> PyResult<Self> {
        let mut options = settings::options(threads, hash_mib, &book, &network)?;
        options.level = level.to_string().parse().map_err(value_error)?;
        options.strategy = strategy.parse().map_err(value_error)?;
        options.seed = unsigned("seed", seed)?;
        options.validate().map_err(value_error)?;
        let warm_up = WarmUp::new(&options);
        let mut engine = py.detach(|| Engine::new(options)).map_err(value_error)?;
        // Otherwise a thread would fetch the memory, and a forked process would wait for it for ever.
        py.detach(|| engine.wipe_tables());
        Ok(Self { engine: engine.into(), warm_up })
    }

    /// The column to play. A finished game is a `ValueError`.
    ///
    /// The search ends at the first limit that it reaches: `depth` in plies, `nodes` or `seconds`.
    /// With none, it takes at most a second.
    #[pyo3(signature = (position, *, depth=None, nodes=None, seconds=None))]
    fn best_move(
        &self,
        py: Python<'_>,
        position: PyPosition,
        #[pyo3(from_py_with = optional_integer)] depth: Option<i128>,
        #[pyo3(from_py_with = optional_integer)] nodes: Option<i128>,
        #[pyo3(from_py_with = optional_float)] seconds: Option<f64>,
    ) -> PyResult<usize> {
        let limits = settings::limits(depth, nodes, seconds)?;
        let decision = self.run(py, position.0.rules(), |engine, control| {
            engine.search(&position.0, &limits, control, |_| {})
        })?;
        decision.best_move.map(Column::index).ok_or_else(|| value_error("the game is over"))
    }

    /// An `Analysis` of every column, at full strength whatever the level and the strategy.
    ///
    /// It ends when all scores are exact, or at a limit as `best_move` does. However soon that is,
    /// every column that can be played has a value.
    #[pyo3(signature = (position, *, depth=None, nodes=None, seconds=None))]
    fn analyze<'py>(
        &self,
        py: Python<'py>,
        position: PyPosition,
        #[pyo3(from_py_with = optional_integer)] depth: Option<i128>,
        #[pyo3(from_py_with = optional_integer)] nodes: Option<i128>,
        #[pyo3(from_py_with = optional_float)] seconds: Option<f64>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let limits = settings::limits(depth, nodes, seconds)?;
        let analysis = self.run(py, position.0.rules(), |engine, control| {
            engine.analyze(&position.0, &limits, control, |_| {})
        })?;
        to_python(py, "read_analysis", &analysis, position.0)
    }

    /// A `MoveReview` for each of `moves`, at full strength.
    ///
    /// The moves are as in `Position.from_moves`, and are played from `start`, by default the empty
    /// 7x6 board. The limits hold for each move. With none, a standard game is solved if there is a
    /// book, and any other gets 0.2 seconds a move.
    #[pyo3(signature = (moves, start=None, *, depth=None, nodes=None, seconds=None))]
    fn review<'py>(
        &self,
        moves: &Bound<'py, PyAny>,
        start: Option<PyPosition>,
        #[pyo3(from_py_with = optional_integer)] depth: Option<i128>,
        #[pyo3(from_py_with = optional_integer)] nodes: Option<i128>,
        #[pyo3(from_py_with = optional_float)] seconds: Option<f64>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, limits) = (moves.py(), settings::limits(depth, nodes, seconds)?);
        let start = start.map_or(Position::new(Rules::STANDARD), |start| start.0);
        let (_, columns) = moves::game(start, moves)?;
        let review = self
            .run(py, start.rules(), |engine, control| {
                engine.review(&start, &columns, &limits, control, |_| {})
            })?
            .map_err(value_error)?;
        to_python(py, "read_review", &review.moves, start)
    }

    /// Forgets all earlier searches, and starts from the seed again.
    ///
    /// Under seed 0, levels below 10 go on drawing instead, so that they do not repeat their games.
    fn new_game(&self) -> PyResult<()> {
        self.lock()?.new_game();
        Ok(())
    }
}

impl PyEngine {
    fn run<T: Send>(
        &self,
        py: Python<'_>,
        rules: Rules,
        work: impl FnOnce(&mut Engine, &Control) -> T + Send,
    ) -> PyResult<T> {
        self.warm_up.ensure(py, rules)?;
        let engine = &mut *self.lock()?;
        interruptible(py, |control| work(engine, control))
    }

    /// Waiting for the engine could be neither limited nor interrupted, so a second caller is refused.
    fn lock(&self) -> PyResult<MutexGuard<'_, Engine>> {
        self.engine.try_lock().map_err(|error| {
            PyRuntimeError::new_err(match error {
                TryLockError::WouldBlock => "the engine is busy: give each thread its own",
                TryLockError::Poisoned(_) => "the engine failed in an earlier call",
            })
        })
    }
}

/// The dataclasses that `reader`, in `fourfold._results`, makes of the JSON of `result`.
fn to_python<'py>(
    py: Python<'py>,
    reader: &str,
    result: &impl Serialize,
    start: Position,
) -> PyResult<Bound<'py, PyAny>> {
    let json = serde_json::to_string(result).map_err(value_error)?;
    py.import("fourfold._results")?.call_method1(reader, (json, PyPosition(start)))
}
