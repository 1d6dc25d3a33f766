//! Many answers at once, as arrays of the type that the level names.

use hoptable::internal::{NumberType, Pairs, check_matrix_size};
use hoptable::{FieldOptions, Level, Nearest, Number, Square, Targets};
use numpy::ndarray::{Array2, Array3};
use numpy::{Element, IntoPyArray, PyArray1, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::Value;
use crate::call::Call;
use crate::error::raise;
use crate::pairs::Paired;
use crate::warning;

/// The answers that are tested at a time for any that is unreachable.
const CHUNK: usize = 512;

/// The distances that one array holds.
pub enum Lengths<'a> {
    Paired(&'a Paired),
    /// Without targets, they are the sources.
    Matrix(&'a [Square], Option<&'a [Square]>),
}

pub fn lengths<'py>(call: &Call<'_, 'py>, asked: Lengths) -> PyResult<Value<'py>> {
    call.lend(|level| match level.number_type() {
        NumberType::Int32 => lengths_as::<i32>(call, level, asked),
        NumberType::Int64 => lengths_as::<i64>(call, level, asked),
        NumberType::Float64 => lengths_as::<f64>(call, level, asked),
    })
}

fn lengths_as<'py, T: Number + Element + Default + PartialOrd>(
    call: &Call<'_, 'py>,
    level: &mut Level,
    asked: Lengths,
) -> PyResult<Value<'py>> {
    match asked {
        Lengths::Paired(pairs) => filled::<T>(call, level, &[pairs.count()], |level, out| {
            level.fill_distances(pairs, out)?;
            let answers = if level.map().wall_count() == 0 { &[] } else { &*out };
            Ok(warning::of_queries(level.map(), pairs, unreachable(answers)))
        }),
        Lengths::Matrix(from, targets) => {
            let to = targets.unwrap_or(from);
            check_matrix_size(from.len(), to.len()).map_err(raise)?;
            filled::<T>(call, level, &[from.len(), to.len()], |level, out| {
                level.matrix(from, to, out)?;
                Ok(warning::of_lists(level.map(), [from, targets.unwrap_or_default()]))
            })
        }
    }
}

/// The indices of the answers that are -1.
fn unreachable<T: Copy + Default + PartialOrd>(answers: &[T]) -> impl Iterator<Item = usize> {
    // With no early exit, a chunk takes a few vector operations.
    let has_any = |chunk: &[T]| chunk.iter().fold(false, |any, &it| any | (it < T::default()));
    let chunks = (0..).step_by(CHUNK).zip(answers.chunks(CHUNK));
    let suspects = chunks.filter(move |(_, chunk)| has_any(chunk));
    let indices = suspects.flat_map(|(first, chunk)| first..first + chunk.len());
    indices.filter(|&index| answers[index] < T::default())
}

pub fn next_steps<'py>(call: &Call<'_, 'py>, pairs: &Paired) -> PyResult<Value<'py>> {
    call.lend(|level| {
        filled::<i64>(call, level, &[pairs.count(), 2], |level, out| {
            level.fill_next_steps(pairs, out.as_chunks_mut().0, |step| [step.row, step.col])?;
            Ok(warning::of_queries(level.map(), pairs, 0..pairs.count()))
        })
    })
}

/// The grid, and its top left square.
pub fn field<'py>(
    call: &Call<'_, 'py>,
    sources: &Targets,
    options: FieldOptions,
) -> PyResult<(Value<'py>, Square)> {
    enum Values {
        Moves(Vec<i32>),
        Costs(Vec<f64>),
    }
    let (values, shape, origin) = call.ask(|level| {
        let note = warning::of_sources(level.map(), sources.squares());
        let field = level.field_of(sources, options)?;
        let values = match field.number_type() {
            NumberType::Float64 => Values::Costs(field.to_vec()?),
            _ => Values::Moves(field.to_vec()?),
        };
        Ok(((values, field.shape(), field.origin()), note))
    })?;
    let grid = match values {
        Values::Moves(moves) => moves.into_pyarray(call.py).reshape(shape)?.into_any(),
        Values::Costs(costs) => costs.into_pyarray(call.py).reshape(shape)?.into_any(),
    };
    Ok((grid, origin))
}

/// Each source's distance to its nearest target, and that target's index. Start values make the
/// distances costs.
pub fn nearest<'py>(
    call: &Call<'_, 'py>,
    sources: &[Square],
    mut targets: Targets,
    has_starts: bool,
) -> PyResult<(Value<'py>, Value<'py>)> {
    fn lengths<'py, T: Number + Element>(py: Python<'py>, found: &[Option<Nearest>]) -> Value<'py> {
        let lengths = found.iter().map(|found| T::of_cost(found.map(|found| found.cost)));
        PyArray1::from_iter(py, lengths).into_any()
    }
    let mut found = vec![None; sources.len()];
    let number_type = call.ask(|level| {
        level.nearest_each(sources, &mut targets, &mut found)?;
        let number_type = if has_starts { NumberType::Float64 } else { level.number_type() };
        Ok((number_type, warning::of_lists(level.map(), [sources, targets.squares()])))
    })?;
    let distances = match number_type {
        NumberType::Int32 => lengths::<i32>(call.py, &found),
        NumberType::Int64 => lengths::<i64>(call.py, &found),
        NumberType::Float64 => lengths::<f64>(call.py, &found),
    };
    let indices = found.iter().map(|found| found.map_or(-1, |found| found.index as i64));
    Ok((distances, PyArray1::from_iter(call.py, indices).into_any()))
}

/// Each square's step toward its nearest target, and that target's index.
pub fn flow<'py>(call: &Call<'_, 'py>, mut to: Targets) -> PyResult<(Value<'py>, Value<'py>)> {
    let (steps, owners) = call.ask(|level| {
        let flow = level.flow(&mut to)?;
        let (rows, cols) = flow.shape();
        let steps = Array3::from_shape_fn((rows, cols, 2), |(row, col, axis)| {
            let (row, col) = (row as i64, col as i64);
            flow.step((row, col)).map_or(0, |next| [next.row - row, next.col - col][axis])
        });
        let owners = Array2::from_shape_fn((rows, cols), |(row, col)| {
            flow.owner((row as i64, col as i64)).map_or(-1, |index| index as i64)
        });
        Ok(((steps, owners), warning::of_lists(level.map(), [&[], to.squares()])))
    })?;
    Ok((steps.into_pyarray(call.py).into_any(), owners.into_pyarray(call.py).into_any()))
}

/// A new array, whose filling may give a warning. NumPy's own function makes it, so that lack of
/// memory is a MemoryError.
fn filled<'py, T: Element>(
    call: &Call<'_, 'py>,
    level: &mut Level,
    shape: &[usize],
    fill: impl FnOnce(&mut Level, &mut [T]) -> hoptable::Result<Option<String>> + Send,
) -> PyResult<Value<'py>> {
    let arguments = (PyTuple::new(call.py, shape)?, T::get_dtype(call.py));
    let array = call.py.import("numpy")?.call_method1("zeros", arguments)?;
    let mut entries = array.cast::<PyArrayDyn<T>>()?.readwrite();
    let out = entries.as_slice_mut()?;
    call.solve(level, |level| Ok(((), fill(level, out)?)))?;
    Ok(array)
}
