//! Reads the boards of a batch.

use fourfold::{Position, Rules};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use crate::arguments::value_error;
use crate::arrays;
use crate::form::{Form, Keywords};
use crate::position::PyPosition;
use crate::rules::{PyRules, or_standard};

/// The rules that all of `boards` have, and their positions.
pub fn read(
    boards: &Bound<'_, PyAny>,
    rules: Option<PyRules>,
    keywords: Keywords<'_, '_>,
) -> PyResult<(Rules, Vec<Position>)> {
    if !boards.is_instance_of::<PyList>() && !boards.is_instance_of::<PyTuple>() {
        let rules = or_standard(rules);
        return Ok((rules, arrays::read_boards(&Form::new(rules, keywords)?, boards)?));
    }
    // A list goes item by item, since NumPy would not say which one is misshapen.
    let py = boards.py();
    let items: Vec<Bound<'_, PyAny>> = boards.extract()?;
    let first = items.first().and_then(|first| first.extract::<PyPosition>().ok());
    let rules = or_standard(rules.or(first.map(|first| PyRules(first.0.rules()))));
    let form = Form::new(rules, keywords)?;
    let positions = items.iter().enumerate().map(|(index, item)| {
        py.check_signals()?;
        read_item(&form, item).map_err(|error| {
            if error.is_instance_of::<PyValueError>(py) {
                value_error(format!("boards[{index}]: {}", error.value(py)))
            } else {
                error
            }
        })
    });
    Ok((rules, positions.collect::<PyResult<_>>()?))
}

fn read_item(form: &Form, item: &Bound<'_, PyAny>) -> PyResult<Position> {
    let rules = form.conventions.rules;
    match item.extract() {
        Ok(PyPosition(position)) if position.rules() == rules => Ok(position),
        Ok(PyPosition(position)) => {
            Err(value_error(format!("the rules are {}, not {rules}", position.rules())))
        }
        Err(_) => arrays::read_board(form, item),
    }
}
