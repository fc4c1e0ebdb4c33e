//! The class `Engine`.

use std::path::PathBuf;
use std::process;
use std::sync::{Mutex, MutexGuard, TryLockError};

use fourfold::engine::BatchEngine;
use fourfold::{Column, Control, Engine, Position, Rules};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::Serialize;

use crate::arguments::{integer, optional_float, optional_integer, unsigned, value_error};
use crate::fork::WarmUp;
use crate::interrupt::{interruptible, watching};
use crate::position::PyPosition;
use crate::rules::PyRules;
use crate::settings::{self, Source};
use crate::{arrays, batch, moves};

/// Chooses moves, analyses positions and reviews games within limits, under any rules. Ctrl-C stops it.
///
/// `strategy` is "best", "mcts", "alphabeta", "minimax", "naive" or "random". `level`, from 1 to 10,
/// is the strength of "best". With one thread and no limit on time, the same `seed` and the same
/// calls give the same moves. With no seed, each engine, each game and each forked process draws its
/// own. The other settings are those of `Solver`.
///
/// An engine serves one thread at a time. It cannot be pickled, as its moves depend on its past.
#[pyclass(name = "Engine", module = "fourfold", frozen)]
pub struct PyEngine {
    state: Mutex<State>,
    warm_up: WarmUp,
}

struct State {
    engine: Engine,
    /// Made by the first call of `best_moves`.
    batch: Option<BatchEngine>,
    /// The process that drew the seed, unless one was given.
    seeded_in: Option<u32>,
}

#[pymethods]
impl PyEngine {
    #[new]
    #[pyo3(
        signature = (
            *, level=10, strategy="best".to_owned(), seed=None,
            threads=1, hash_mib=64, book=Source::Embedded(true), network=Source::Embedded(true),
            proof=None,
        ),
        text_signature = "(*, level=10, strategy='best', seed=None, threads=1, hash_mib=64, book=True, network=True, proof=None)"
    )]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn new(
        py: Python<'_>,
        #[pyo3(from_py_with = integer)] level: i128,
        strategy: String,
        #[pyo3(from_py_with = optional_integer)] seed: Option<i128>,
        #[pyo3(from_py_with = integer)] threads: i128,
        #[pyo3(from_py_with = integer)] hash_mib: i128,
        book: Source,
        network: Source,
        proof: Option<PathBuf>,
    ) -> PyResult<Self> {
        let mut options = settings::options(threads, hash_mib, &book, &network, proof.as_deref())?;
        options.level = level.to_string().parse().map_err(value_error)?;
        options.strategy = strategy.parse().map_err(value_error)?;
        options.seed = seed.map_or_else(|| fresh_seed(py), |seed| unsigned("seed", seed))?;
        options.validate().map_err(value_error)?;
        let warm_up = WarmUp::new(&options);
        let mut engine = py.detach(|| Engine::new(options)).map_err(value_error)?;
        // Otherwise a thread would fetch the memory, and a forked process would wait for it for ever.
        py.detach(|| engine.wipe_tables());
        let state = State { engine, batch: None, seeded_in: seed.is_none().then(process::id) };
        Ok(Self { state: state.into(), warm_up })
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

    /// The column to play on each of `boards`, as an `int8` array. A finished game has `UNPLAYABLE`.
    ///
    /// `boards`, `rules` and the other keywords are as in `Solver.solve_batch`, and the limits hold
    /// for each board. The engine's threads share the boards out, with tables that take another
    /// `hash_mib`. Below level 10, the number of threads changes no move.
    #[pyo3(signature = (boards, rules=None, *, depth=None, nodes=None, seconds=None, **form))]
    fn best_moves<'py>(
        &self,
        boards: &Bound<'py, PyAny>,
        rules: Option<PyRules>,
        #[pyo3(from_py_with = optional_integer)] depth: Option<i128>,
        #[pyo3(from_py_with = optional_integer)] nodes: Option<i128>,
        #[pyo3(from_py_with = optional_float)] seconds: Option<f64>,
        form: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, limits) = (boards.py(), settings::limits(depth, nodes, seconds)?);
        let (rules, positions) = batch::read(boards, rules, form)?;
        self.warm_up.ensure(py, rules)?;
        let State { engine, batch, .. } = &mut *self.lock(py)?;
        let batch = match batch {
            Some(batch) => batch,
            none => {
                none.insert(py.detach(|| BatchEngine::new(engine.options())).map_err(value_error)?)
            }
        };
        let moves = interruptible(py, |control| {
            watching(control, || batch.best_moves(&positions, &limits, control))
        })???;
        let number = |it: Option<Column>| it.map_or(arrays::UNPLAYABLE, |it| it.index() as i8);
        arrays::int8_array(py, moves.into_iter().map(number), &[-1])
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

    /// Forgets all earlier searches, and starts from the seed again, or from a new one if none was given.
    ///
    /// Under seed 0, levels below 10 go on drawing instead, so that they do not repeat their games.
    fn new_game(&self, py: Python<'_>) -> PyResult<()> {
        self.lock(py)?.new_game(py)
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
        let engine = &mut self.lock(py)?.engine;
        interruptible(py, |control| work(engine, control))
    }

    /// Waiting for the engine could be neither limited nor interrupted, so a second caller is refused.
    fn lock(&self, py: Python<'_>) -> PyResult<MutexGuard<'_, State>> {
        let mut state = self.state.try_lock().map_err(|error| {
            PyRuntimeError::new_err(match error {
                TryLockError::WouldBlock => "the engine is busy: give each thread its own",
                TryLockError::Poisoned(_) => "the engine failed in an earlier call",
            })
        })?;
        // Otherwise the workers of a pool would all play the games of the process that forked them.
        if state.seeded_in.is_some_and(|id| id != process::id()) {
            state.new_game(py)?;
        }
        Ok(state)
    }
}

impl State {
    fn new_game(&mut self, py: Python<'_>) -> PyResult<()> {
        if self.seeded_in.is_some() {
            let mut options = self.engine.options().clone();
            options.seed = fresh_seed(py)?;
            self.engine.set_options(options).map_err(value_error)?;
            self.seeded_in = Some(process::id());
        }
        self.engine.new_game();
        self.batch.iter_mut().for_each(|batch| batch.new_game(self.engine.options()));
        Ok(())
    }
}

/// The system's randomness, which a forked process does not inherit.
fn fresh_seed(py: Python<'_>) -> PyResult<u64> {
    py.import("os")?.call_method1("urandom", (8,))?.extract().map(u64::from_le_bytes)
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
