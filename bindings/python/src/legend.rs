//! The `walls` and `open` of a `Map`, which mean characters or values according to its source.

use hoptable::Legend;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyRange, PyString, PyTuple};

use crate::arguments::{Given, Value, arrayed, integer, wrong_type};

const EXPECTED: &str = "walls and open take a string, a number, a range or an iterable of these";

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
    let Ok(items) = arrayed(value)?.try_iter() else {
        let number = value.extract().map_err(|_| wrong_type(EXPECTED, value))?;
        return Ok(vec![Entry::Values(number, number)]);
    };
    let mut all = Vec::new();
    for item in items {
        let item = item?;
        // A pair might be meant as a range or as two values.
        if item.is_instance_of::<PyTuple>() || item.is_instance_of::<PyList>() {
            return Err(wrong_type("within walls or open, write a range or 'LOW..HIGH'", &item));
        }
        all.extend(entries(&item)?);
    }
    Ok(all)
}
