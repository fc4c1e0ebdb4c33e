//! The function `generate`, and the class `Exam`, on which `fourfold.grade` rests.

use fourfold::engine::Scorecard;
use fourfold::engine::generate::{Sample, SamplePlan};
use fourfold::{Notation, Position};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{integer, optional_integer, unsigned, value_error};
use crate::form::Form;
use crate::position::PyPosition;
use crate::rules::{PyRules, or_standard};
use crate::settings::Source;
use crate::solver::PySolver;
use crate::{arrays, moves};

const HASH_MIB: i128 = 64;

/// A data set: `count` boards, and their scores as `Solver.analyze_batch` gives them.
///
/// The positions come from seeded random games in which nobody allows a win on the next move, and
/// none repeats another or its mirror image. `phase` keeps to the "begin", "middle" or "end" third
/// of the game. `balance_phases` gives the phases equal shares, and `balance_results` does so for
/// wins, draws and losses. Other keywords are those of `Position.to_array`.
///
/// A position that takes more than `nodes` is left out. The default is no limit in the standard
/// game, and otherwise 200,000. Only where that limit is reached can `threads` change the set.
#[pyfunction]
#[pyo3(signature = (
    count, rules=None, *, seed=0, phase=None, balance_phases=false, balance_results=false,
    nodes=None, threads=1, **form
))]
#[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
pub fn generate<'py>(
    py: Python<'py>,
    #[pyo3(from_py_with = integer)] count: i128,
    rules: Option<PyRules>,
    #[pyo3(from_py_with = integer)] seed: i128,
    phase: Option<String>,
    balance_phases: bool,
    balance_results: bool,
    #[pyo3(from_py_with = optional_integer)] nodes: Option<i128>,
    #[pyo3(from_py_with = integer)] threads: i128,
    form: Option<&Bound<'_, PyDict>>,
) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
    let rules = or_standard(rules);
    let form = Form::new(rules, form)?;
    let mut plan = SamplePlan::new(rules, unsigned("count", count)?, unsigned("seed", seed)?);
    let unknown = |name| value_error(format!("the phases are begin, middle and end, not {name:?}"));
    plan.phase = phase.map(|name| name.parse().map_err(|_| unknown(name))).transpose()?;
    (plan.balances_phases, plan.balances_results) = (balance_phases, balance_results);
    let samples = make(py, plan, nodes, threads)?;
    let positions: Vec<Position> = samples.iter().map(|it| it.position).collect();
    let scores = samples.iter().flat_map(|it| &it.scores);
    let scores = scores.map(|it| it.map_or(arrays::UNPLAYABLE, |score| score.value()));
    let scores = arrays::int8_array(py, scores, &[-1, rules.width() as isize])?;
    Ok((arrays::write_boards(py, &form, &positions)?, scores))
}

/// Positions in which the choice matters, and the marks of an agent's answers so far.
#[pyclass(module = "fourfold._native")]
pub struct Exam {
    samples: Vec<Sample>,
    scorecard: Scorecard,
}

#[pymethods]
impl Exam {
    #[new]
    fn new(
        py: Python<'_>,
        #[pyo3(from_py_with = integer)] count: i128,
        rules: Option<PyRules>,
        #[pyo3(from_py_with = integer)] seed: i128,
        #[pyo3(from_py_with = optional_integer)] nodes: Option<i128>,
        #[pyo3(from_py_with = integer)] threads: i128,
    ) -> PyResult<Exam> {
        let plan = SamplePlan::exam(
            or_standard(rules),
            unsigned("count", count)?,
            unsigned("seed", seed)?,
        );
        Ok(Exam { samples: make(py, plan, nodes, threads)?, scorecard: Scorecard::default() })
    }

    fn positions(&self) -> Vec<PyPosition> {
        self.samples.iter().map(|it| PyPosition(it.position)).collect()
    }

    /// Marks the answer to the position at `index`. All but a legal column is a fault.
    fn answer(&mut self, index: usize, answer: &Bound<'_, PyAny>) -> PyResult<()> {
        let sample = self.samples.get(index).ok_or_else(|| value_error("no such position"))?;
        let column = integer(answer).map_err(|_| match answer.cast::<PyException>() {
            Ok(exception) => format!("raised {exception:?}"),
            Err(_) => format!("{answer:?} is not a column"),
        });
        self.scorecard.add(sample, column.and_then(|it| Ok(moves::play(&sample.position, it)?.0)));
        Ok(())
    }

    /// The grades as JSON, and as text.
    fn grading(&self) -> PyResult<(String, String)> {
        let grading = self.scorecard.grading();
        Ok((
            serde_json::to_string(&grading).map_err(value_error)?,
            grading.written(Notation::ZeroBased),
        ))
    }
}

fn make(
    py: Python<'_>,
    mut plan: SamplePlan,
    nodes: Option<i128>,
    threads: i128,
) -> PyResult<Vec<Sample>> {
    plan.nodes = nodes.map(|nodes| unsigned("nodes", nodes)).transpose()?.or(plan.nodes);
    let solver =
        PySolver::new(threads, HASH_MIB, Source::Embedded(true), Source::Embedded(true), None)?;
    let made = solver
        .run_batch(py, plan.rules, |solver, threads, control| plan.make(&solver, threads, control));
    made?.map_err(value_error)
}
