//! The keywords that say how an array holds a board.

use fourfold::{Conventions, Rules};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::arguments::{integer, value_error};

/// The keywords `marks`, `layout`, `first` and `planes`, as a method gets them.
pub type Keywords<'a, 'py> = Option<&'a Bound<'py, PyDict>>;

pub struct Form {
    pub conventions: Conventions,
    /// The numbers that are written for an empty cell and for the players.
    pub marks: [i8; 3],
    /// The axis of a batch along which each player has a plane, if they have.
    pub plane_axis: Option<usize>,
}

impl Form {
    pub fn new(rules: Rules, keywords: Keywords<'_, '_>) -> PyResult<Form> {
        let (mut marks, mut layout, mut first, mut plane_axis) = (None, None, None, None);
        for (name, value) in keywords.into_iter().flatten() {
            match name.extract::<String>()?.as_str() {
                "marks" | "layout" | "first" | "planes" if value.is_none() => {}
                "marks" => marks = Some(value.extract::<Vec<i64>>()?),
                "layout" => layout = Some(value.extract::<String>()?),
                "first" if value.is_instance_of::<PyString>() => {
                    first = Some(value.extract::<String>()?)
                }
                "first" => first = Some(integer(&value)?.to_string()),
                "planes" => plane_axis = Some(axis(&value.str()?.to_cow()?)?),
                other => {
                    return Err(PyTypeError::new_err(format!(
                        "unexpected keyword argument '{other}'"
                    )));
                }
            }
        }
        if plane_axis.is_some() && marks.is_some() {
            return Err(value_error("planes hold 0 and 1, so they take no marks"));
        }
        let first = first.as_deref().or(plane_axis.and(Some("mover")));
        let stated =
            marks.as_ref().map(|it| Vec::from_iter(it.iter().map(i64::to_string)).join(","));
        let conventions = Conventions::from(rules)
            .with_board_options(stated.as_deref(), layout.as_deref(), first)
            .map_err(|fault| value_error(fault.with_keywords()))?;
        let mut written = [0, 1, if first == Some("-1") && plane_axis.is_none() { -1 } else { 2 }];
        for (place, &mark) in written.iter_mut().zip(marks.iter().flatten()) {
            let refusal = |_| value_error(format!("a mark is from -128 to 127, not {mark}"));
            *place = mark.try_into().map_err(refusal)?;
        }
        Ok(Form { conventions, marks: written, plane_axis })
    }
}

fn axis(planes: &str) -> PyResult<usize> {
    match planes {
        "first" => Ok(1),
        "last" => Ok(3),
        _ => Err(value_error(format!("planes is the axis, 'first' or 'last', not {planes:?}"))),
    }
}
