//! Arguments that list squares which are alike to go to, perhaps with start values.

use hoptable::Targets;
use hoptable::internal::Aim;
use numpy::{PyArray1, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyMapping, PyString, PyTuple};

use crate::arguments::{
    Given, Value, arrayed, every_square, is_one_square, is_sequence, real, square, wrong_type,
};
use crate::error::raise;
use crate::letters::Places;

const START: &str = "a start value must be a number";

/// The target of a distance or a path: one square, a list, or a letter that several squares hold.
#[inline(always)]
pub fn aim(value: &Value, places: Places) -> PyResult<Aim> {
    let is_pair = value.cast_exact::<PyTuple>().is_ok_and(|tuple| {
        tuple.get_borrowed_item(0).is_ok_and(|row| row.is_exact_instance_of::<PyInt>())
    });
    if is_pair { square(value, places).map(Aim::Square) } else { other_aim(value, places) }
}

fn other_aim(value: &Value, places: Places) -> PyResult<Aim> {
    if places.letter(value).is_none() && is_one_square(&arrayed(value)?)? {
        return square(value, places).map(Aim::Square);
    }
    let squares = every_square(value, places)?;
    Ok(match squares[..] {
        [only] if value.is_instance_of::<PyString>() => Aim::Square(only),
        _ => Aim::Nearest(squares),
    })
}

/// Some squares, a mapping from squares to start values, or squares with a sequence of such values.
pub fn starting(value: &Value, start: Given, places: Places) -> PyResult<Targets> {
    let mut targets = Targets::new();
    match (value.cast::<PyMapping>(), start) {
        (Err(_), None) => targets = Targets::from_iter(every_square(value, places)?),
        (Err(_), Some(start)) => {
            let (squares, values) = (every_square(value, places)?, numbers(&arrayed(start)?)?);
            if squares.len() != values.len() {
                let (squares, values) = (squares.len(), values.len());
                let message = format!("there are {squares} squares and {values} start values");
                return Err(PyValueError::new_err(message));
            }
            for (square, value) in squares.into_iter().zip(values) {
                targets.push_starting_at(square, value).map_err(raise)?;
            }
        }
        (Ok(mapping), None) => {
            for item in mapping.items()? {
                let (key, value): (Value, Value) = item.extract()?;
                let value = real(&value, START)?;
                for square in every_square(&key, places)? {
                    targets.push_starting_at(square, value).map_err(raise)?;
                }
            }
        }
        (Ok(_), Some(_)) => {
            return Err(PyValueError::new_err("a dict has its own start values: leave start out"));
        }
    }
    Ok(targets)
}

fn numbers(start: &Value) -> PyResult<Vec<f64>> {
    if let Ok(array) = start.cast::<PyArray1<f64>>()
        && let Ok(values) = array.to_vec()
    {
        return Ok(values);
    }
    if !is_sequence(start) {
        return Err(wrong_type("start is a sequence with a number for each square", start));
    }
    start.try_iter()?.map(|value| real(&value?, START)).collect()
}
