//! The `walls` and `open` of a `Map`, which mean characters or values according to its source.

use hoptable::Legend;
use numpy::{PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyRange, PyString, PyTuple};

use crate::arguments::{Given, Value, arrayed, integer, iterated, wrong_type};

const EXPECTED: &str = "walls and open take a string, a number, a range or an iterable of these";
/// From here on, several integers share one `f64`, in which the library compares values.
const FIRST_INEXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

enum Entry {
    Text(String),
    /// The numbers from the first to the second, inclusive.
    Values(f64, f64),
}

pub struct GivenLegend {
    walls: Option<Vec<Entry>>,
    open: Option<Vec<Entry>>,
}

impl GivenLegend {
    pub fn read(walls: Given, open: Given) -> PyResult<Self> {
        Ok(Self { walls: walls.map(entries).transpose()?, open: open.map(entries).transpose()? })
    }

    /// Makes the numbers compare with an array's values as they would in the array's own type. The
    /// library does so only for `float32` and `float64`.
    pub fn suit(&mut self, array: &Bound<PyUntypedArray>) -> PyResult<()> {
        let dtype = array.dtype();
        let suited = |number: f64| match (dtype.kind(), dtype.itemsize()) {
            (b'f', 2) => Ok(nearest_half(number)),
            (b'i' | b'u', 8) if number.abs() >= FIRST_INEXACT => unambiguous(number, array),
            _ => Ok(number),
        };
        for entry in self.walls.iter_mut().chain(&mut self.open).flatten() {
            *entry = match entry {
                Entry::Text(text) => Entry::Text(with_numbers_replaced(text, suited)?),
                Entry::Values(low, high) => Entry::Values(suited(*low)?, suited(*high)?),
            };
        }
        Ok(())
    }

    /// For parsing, when it is not yet known what the source holds. It adds no separator, which
    /// would be taken for one of the map's characters.
    pub fn for_layout(&self) -> Legend {
        self.written("", |_, _| String::new())
    }

    pub fn for_numbers(&self) -> Legend {
        self.written(",", |low, high| format!("{low}..{high}").replace("NaN..NaN", "nan"))
    }

    /// A number stands for its digit.
    pub fn for_characters(&self) -> PyResult<Legend> {
        let is_digit = |number: &f64| (0.0..=9.0).contains(number) && number.fract() == 0.0;
        for entry in self.walls.iter().chain(&self.open).flatten() {
            if let Entry::Values(low, high) = *entry
                && let Some(number) = [low, high].into_iter().find(|number| !is_digit(number))
            {
                let message = format!("the map is a grid of characters, and {number} is not one");
                return Err(PyValueError::new_err(message));
            }
        }
        let digits = |low, high| (low as u8..=high as u8).map(|n| char::from(b'0' + n)).collect();
        Ok(self.written("", digits))
    }

    fn written(&self, separator: &str, values: impl Fn(f64, f64) -> String) -> Legend {
        let text = |entry: &Entry| match entry {
            Entry::Text(text) => text.clone(),
            Entry::Values(low, high) => values(*low, *high),
        };
        let list = |entries: &[Entry]| Vec::from_iter(entries.iter().map(text)).join(separator);
        let legend = self.walls.iter().fold(Legend::new(), |so_far, all| so_far.walls(&list(all)));
        self.open.iter().fold(legend, |so_far, all| so_far.open(&list(all)))
    }
}

/// The nearest `float16`, unless that is 0 or infinite and so would match values that were not meant.
fn nearest_half(number: f64) -> f64 {
    const FRACTION_BITS: i32 = 10;
    const LEAST_EXPONENT: f64 = -14.0;
    let exponent = number.abs().log2().floor().max(LEAST_EXPONENT) as i32;
    let spacing = 2_f64.powi(exponent - FRACTION_BITS);
    let nearest = (number / spacing).round_ties_even() * spacing;
    if nearest.is_normal() { nearest } else { number }
}

/// The number, unless it stands for several of the array's integers.
fn unambiguous(number: f64, array: &Bound<PyUntypedArray>) -> PyResult<f64> {
    let numpy = array.py().import("numpy")?;
    let is_equal = numpy.call_method1("equal", (array, number))?;
    let alike =
        numpy.call_method1("unique", (numpy.call_method1("extract", (is_equal, array))?,))?;
    if alike.len()? < 2 {
        return Ok(number);
    }
    Err(PyValueError::new_err(format!(
        "walls and open cannot tell the map's values {} and {} apart, as they are past 2**53: give \
         booleans, such as hoptable.Map(array == value)",
        alike.get_item(0)?,
        alike.get_item(1)?
    )))
}

/// A list such as `1,250..255` with each number replaced. What is malformed stays, for the library
/// to refuse.
fn with_numbers_replaced(list: &str, replace: impl Fn(f64) -> PyResult<f64>) -> PyResult<String> {
    let end = |text: &str| match text.parse() {
        Ok(number) => replace(number).map(|number| number.to_string()),
        Err(_) => Ok(text.to_owned()),
    };
    let item = |text: &str| match text.split_once("..") {
        Some(_) if text.contains("...") => Ok(text.to_owned()),
        Some((low, high)) => Ok(format!("{}..{}", end(low)?, end(high)?)),
        None => end(text),
    };
    let list = list.replace(['−', '–'], "-");
    Ok(list.split([',', ' ']).map(item).collect::<PyResult<Vec<_>>>()?.join(","))
}

/// A `float32` of 0.1 means both its exact value and the 0.1 that it prints as: a map of wider floats
/// may hold either.
fn number_entries(value: &Value) -> PyResult<Vec<Entry>> {
    let exact: f64 = value.extract().map_err(|_| wrong_type(EXPECTED, value))?;
    let printed = value.str()?.to_str()?.parse().ok();
    let other = printed.filter(|&printed: &f64| printed != exact && exact.fract() != 0.0);
    Ok([exact].into_iter().chain(other).map(|number| Entry::Values(number, number)).collect())
}

fn entries(value: &Value) -> PyResult<Vec<Entry>> {
    if let Ok(text) = value.cast::<PyString>() {
        return Ok(vec![Entry::Text(text.to_str()?.to_owned())]);
    }
    if value.is_instance_of::<PyBytes>() {
        return Err(wrong_type(EXPECTED, value));
    }
    // A range may be long, and with a step of 1 its ends say it all.
    if value.is_instance_of::<PyRange>() && value.is_truthy()? && value.getattr("step")?.eq(1)? {
        let end = |index| integer::<i64>(&value.get_item(index)?, "the end of a range");
        return Ok(vec![Entry::Values(end(0)? as f64, end(-1)? as f64)]);
    }
    let value = &arrayed(value)?;
    if value.try_iter().is_err() {
        return number_entries(value);
    }
    let mut all = Vec::new();
    for item in iterated(value, EXPECTED)? {
        let item = item?;
        // A pair might be meant as a range or as two values.
        if item.is_instance_of::<PyTuple>() || item.is_instance_of::<PyList>() {
            return Err(wrong_type("within walls or open, write a range or 'LOW..HIGH'", &item));
        }
        all.extend(entries(&item)?);
    }
    Ok(all)
}
