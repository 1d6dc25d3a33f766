//! What a `Map` is made from: its source, its legend and its costs.
//!
//! `hoptable._grids` first brings them down to plain arrays and strings.

use hoptable::internal::{MapFile, NumberGrid, costs_from_numbers, legend_ranges};
use hoptable::{Board, Costs, Error, Legend, Map};
use numpy::{
    PyArrayDescrMethods, PyArrayDyn, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods,
};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arguments::{Given, Value, arrayed, grids};
use crate::error::raise;
use crate::ground::Ground;

/// The `walls` and `open` of a `Map`, each as a `LegendList`.
struct Lists<'py>([Option<Value<'py>>; 2]);

impl Lists<'_> {
    fn legend(&self, write: impl Fn(&Value) -> PyResult<String>) -> PyResult<Legend> {
        let mut legend = Legend::new();
        for (list, set) in self.0.iter().zip([Legend::walls, Legend::open]) {
            if let Some(list) = list {
                legend = set(legend, &write(list)?);
            }
        }
        Ok(legend)
    }
}

/// The map, and the characters that it was read from if it was.
pub fn read(source: &Value, walls: Given, open: Given) -> PyResult<(Map, Option<MapFile>)> {
    let (py, grids) = (source.py(), grids(source.py())?);
    let has_legend = walls.is_some() || open.is_some();
    let list = |given: &Value| grids.call_method1("LegendList", (given.as_unbound(),));
    let lists = Lists([walls.map(list).transpose()?, open.map(list).transpose()?]);
    let source = arrayed(source)?;
    let rows: Option<Vec<String>> = grids.call_method1("text_rows", (&source,))?.extract()?;
    let file = if let Some(rows) = rows {
        MapFile::from_rows(&rows).map_err(raise)?
    } else if has_legend && let Ok(text) = source.cast::<PyString>() {
        Ground::parse_text(text.to_str()?)?
    } else {
        let source = grids.call_method1("stacked", (source,))?;
        if let Ok(array) = source.cast::<PyUntypedArray>()
            && array.ndim() > 1
            && (has_legend || array.dtype().kind() != b'b')
        {
            return Ok((map_of_numbers(array, &lists)?, None));
        }
        match Ground::read(&source)? {
            Ground::MapText(text) => Ground::parse_text(text)?,
            Ground::File(path) => py.detach(|| MapFile::from_path(&path)).map_err(raise)?,
            _ if has_legend => return Err(needless_legend()),
            ground => return Ok((ground.into_map(py, &[])?.0, None)),
        }
    };
    let has_characters = file.characters().is_some();
    let form = if has_characters { "characters" } else { "numbers" };
    let legend = lists.legend(|list| list.call_method0(form)?.extract())?;
    let map = py.detach(|| file.map(&legend, &[])).map_err(raise)?;
    Ok((map, has_characters.then_some(file)))
}

pub fn needless_legend() -> PyErr {
    PyValueError::new_err(
        "walls and open say how to read a source of characters or numbers, and there is none; put \
         walls on squares with Map.block",
    )
}

fn map_of_numbers(array: &Bound<PyUntypedArray>, lists: &Lists) -> PyResult<Map> {
    let grids = grids(array.py())?;
    grids.call_method1("check_map", (array,))?;
    let file = MapFile::from_numbers(number_grid(array)?).map_err(raise)?;
    let legend = lists.legend(|list| {
        let text: String = list.call_method0("numbers")?.extract()?;
        let ranges = legend_ranges(&text, false).map_err(raise)?;
        let ends = Vec::from_iter(ranges.into_iter().map(|range| range.into_inner()));
        grids.call_method1("suited", (ends, array))?.extract()
    })?;
    array.py().detach(|| file.map(&legend, &[])).map_err(raise)
}

/// What 0 is among the costs of entering.
#[derive(Clone, Copy, PartialEq)]
pub enum Zero {
    Unsaid,
    Wall,
    Free,
}

/// What the legend says of 0 in the costs, and whether that is all that it is for. Otherwise it is
/// the source's, as it is without costs.
pub fn zero_in_costs(source: Given, walls: Given, open: Given) -> PyResult<(Zero, bool)> {
    let (list, zero) = match (walls, open) {
        (Some(list), None) => (list, Zero::Wall),
        (None, Some(list)) => (list, Zero::Free),
        _ => return Ok((Zero::Unsaid, false)),
    };
    let holds = |test, value: &Value| grids(list.py())?.call_method1(test, (value,))?.is_truthy();
    if !holds("is_zero", list)? {
        return Ok((Zero::Unsaid, false));
    }
    Ok(match source {
        None => (zero, true),
        Some(source) if holds("is_mask", source)? => (Zero::Unsaid, false),
        Some(source) if read(source, None, None).is_ok() => (zero, true),
        // The 0 of a source is usually its floor, which says nothing of a cost of 0.
        Some(_) => (if zero == Zero::Wall { zero } else { Zero::Unsaid }, false),
    })
}

pub fn costs(value: &Value, zero: Zero) -> PyResult<Costs> {
    let numbers = number_grid(grids(value.py())?.call_method1("costs", (value,))?.cast()?)?;
    let NumberGrid { shape, values, single } = &numbers;
    let build = || match (&shape[..], values.iter().position(|&cost| cost == 0.0), zero) {
        (&[_, cols], Some(at), Zero::Unsaid) => Err(Error::input(format!(
            "row {}, column {} (from 0): a cost of 0 may be a wall or a free square: give walls=0 \
             or open=0. If the source is an array or has a legend, read it first, as in \
             Map(Map(source), costs=costs, walls=0)",
            at / cols,
            at % cols
        ))),
        (&[rows, cols], Some(_), Zero::Free) => {
            let board = Board::new(rows as u64, cols as u64)?;
            if *single {
                Costs::entering_or_free(board, &Vec::from_iter(values.iter().map(|&it| it as f32)))
            } else {
                Costs::entering_or_free(board, values)
            }
        }
        _ => costs_from_numbers(&numbers),
    };
    value.py().detach(build).map_err(raise)
}

/// The values of an array of real numbers.
fn number_grid(array: &Bound<PyUntypedArray>) -> PyResult<NumberGrid> {
    let dtype = array.dtype();
    let wide = array.py().import("numpy")?.call_method1("require", (array, "float64", "CAE"))?;
    let values = wide.cast::<PyArrayDyn<f64>>()?.to_vec()?;
    let single = dtype.kind() == b'f' && dtype.itemsize() == size_of::<f32>();
    Ok(NumberGrid { shape: array.shape().to_vec(), values, single })
}
