//! What a `Map` is made from: its source, its legend and its costs.
//!
//! `hoptable._grids` first brings them down to plain arrays and strings.

use hoptable::internal::{MapFile, NumberGrid, Remedy, legend_ranges};
use hoptable::{Costs, Legend, Map};
use numpy::{
    PyArrayDescrMethods, PyArrayDyn, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods,
};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arguments::{Given, Value, arrayed, grids};
use crate::error::raise;
use crate::ground::Ground;

/// The legend of a `Map`'s `walls` and `open`, each of which `write` turns into a list for the library.
fn legend(lists: [Given; 2], write: impl Fn(&Value) -> PyResult<String>) -> PyResult<Legend> {
    let mut legend = Legend::new();
    for (list, set) in lists.into_iter().zip([Legend::walls, Legend::open]) {
        if let Some(list) = list {
            legend = set(legend, &write(list)?);
        }
    }
    Ok(legend)
}

/// The map, and the characters that it was read from if it was.
pub fn read(source: &Value, lists: [Given; 2]) -> PyResult<(Map, Option<MapFile>)> {
    let (py, grids) = (source.py(), grids(source.py())?);
    let has_legend = lists.iter().any(Option::is_some);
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
            return Ok((map_of_numbers(array, lists)?, None));
        }
        match Ground::read(&source)? {
            Ground::MapText(text) => Ground::parse_text(text)?,
            Ground::File(path) => py.detach(|| MapFile::from_path(&path)).map_err(raise)?,
            _ if has_legend => return Err(needless_legend()),
            ground => return Ok((ground.into_map(py, &[])?.0, None)),
        }
    };
    let has_characters = file.characters().is_some();
    let form = if has_characters { "as_characters" } else { "as_numbers" };
    let legend = legend(lists, |list| grids.call_method1(form, (list,))?.extract())?;
    let map = py.detach(|| file.map(&legend, &[])).map_err(raise)?;
    Ok((map, has_characters.then_some(file)))
}

pub fn needless_legend() -> PyErr {
    PyValueError::new_err(
        "walls and open say how to read a source of characters or numbers, and there is none; put \
         walls on squares with Map.block",
    )
}

fn map_of_numbers(array: &Bound<PyUntypedArray>, lists: [Given; 2]) -> PyResult<Map> {
    let grids = grids(array.py())?;
    grids.call_method1("check_map", (array,))?;
    let file = MapFile::from_numbers(number_grid(array)?).map_err(raise)?;
    let legend = legend(lists, |list| {
        let text: String = grids.call_method1("as_numbers", (list,))?.extract()?;
        let ranges = legend_ranges(&text, false).map_err(raise)?;
        let ends = Vec::from_iter(ranges.into_iter().map(|range| range.into_inner()));
        grids.call_method1("suited", (ends, array))?.extract()
    })?;
    array.py().detach(|| file.map(&legend, &[])).map_err(raise)
}

/// The legend for a 0 in the costs, and whether that is all that the lists are for. Otherwise they
/// are the source's, as they are without costs.
pub fn legend_of_costs(source: Given, lists @ [walls, _]: [Given; 2]) -> PyResult<(Legend, bool)> {
    let holds = |test, value: &Value| grids(value.py())?.call_method1(test, (value,))?.is_truthy();
    let legend = match lists {
        [Some(list), None] if holds("is_zero", list)? => Legend::new().walls("0"),
        [None, Some(list)] if holds("is_zero", list)? => Legend::new().open("0"),
        _ => {
            let texts = lists.map(|list| list.filter(|it| it.is_instance_of::<PyString>()));
            return Ok((legend(texts, |text| text.extract())?, false));
        }
    };
    Ok(match source {
        None => (legend, true),
        Some(source) if holds("is_mask", source)? => (Legend::new(), false),
        Some(source) if read(source, [None, None]).is_ok() => (legend, true),
        // The 0 of a source is usually its floor, which says nothing of a cost of 0.
        Some(_) => (if walls.is_some() { legend } else { Legend::new() }, false),
    })
}

pub fn costs(value: &Value, legend: &Legend) -> PyResult<Costs> {
    const ADVICE: &str = "give walls=0 or open=0. If the source is an array or has a legend, read it \
                          first, as in Map(Map(source), costs=costs, walls=0)";
    let numbers = number_grid(grids(value.py())?.call_method1("costs", (value,))?.cast()?)?;
    let advice = |remedy| (remedy == Remedy::GiveLegend).then_some(ADVICE);
    value.py().detach(|| legend.costs_of(&numbers)).map_err(|error| raise(error.advised(advice)))
}

/// The values of an array of real numbers.
fn number_grid(array: &Bound<PyUntypedArray>) -> PyResult<NumberGrid> {
    let dtype = array.dtype();
    let wide = array.py().import("numpy")?.call_method1("require", (array, "float64", "CAE"))?;
    let values = wide.cast::<PyArrayDyn<f64>>()?.to_vec()?;
    let single = dtype.kind() == b'f' && dtype.itemsize() == size_of::<f32>();
    Ok(NumberGrid { shape: array.shape().to_vec(), values, single })
}
