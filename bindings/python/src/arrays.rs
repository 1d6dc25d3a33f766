//! Many answers at once, as arrays of the type that the level names.

use hoptable::internal::{NumberType, Pairs, check_matrix_size};
use hoptable::{FieldOptions, Level, Nearest, Number, Square};
use numpy::{Element, IntoPyArray, PyArray1, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::Value;
use crate::call::Call;
use crate::error::raise;
use crate::pairs::Paired;
use crate::targets::Starting;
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
    sources: &Starting,
    options: FieldOptions,
) -> PyResult<(Value<'py>, Square)> {
    call.lend(|level| match sources.number_type(level) {
        NumberType::Float64 => field_as::<f64>(call, level, sources, options),
        // The moves of a field fit an `i32` on any board.
        _ => field_as::<i32>(call, level, sources, options),
    })
}

fn field_as<'py, T: Number + Element>(
    call: &Call<'_, 'py>,
    level: &mut Level,
    sources: &Starting,
    options: FieldOptions,
) -> PyResult<(Value<'py>, Square)> {
    let (values, shape, origin) = call.solve(level, |level| {
        let note = warning::of_sources(level.map(), sources.targets.squares());
        let field = level.field_of(&sources.targets, options)?;
        Ok(((field.to_vec::<T>()?, field.shape(), field.origin()), note))
    })?;
    Ok((values.into_pyarray(call.py).reshape(shape)?.into_any(), origin))
}

/// Each source's distance to its nearest target, and that target's index.
pub fn nearest<'py>(
    call: &Call<'_, 'py>,
    sources: &[Square],
    mut to: Starting,
) -> PyResult<(Value<'py>, Value<'py>)> {
    fn lengths<'py, T: Number + Element>(py: Python<'py>, found: &[Option<Nearest>]) -> Value<'py> {
        let lengths = found.iter().map(|found| T::of_cost(found.map(|found| found.cost)));
        PyArray1::from_iter(py, lengths).into_any()
    }
    let mut found = vec![None; sources.len()];
    let number_type = call.ask(|level| {
        level.nearest_each(sources, &mut to.targets, &mut found)?;
        Ok((to.number_type(level), warning::of_lists(level.map(), [sources, to.targets.squares()])))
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
pub fn flow<'py>(call: &Call<'_, 'py>, mut to: Starting) -> PyResult<(Value<'py>, Value<'py>)> {
    let (steps, owners, (rows, cols)) = call.ask(|level| {
        let flow = level.flow(&mut to.targets)?;
        let (rows, cols) = flow.shape();
        let (mut steps, mut owners) = (Vec::new(), Vec::new());
        for (row, col) in
            (0..rows as i64).flat_map(|row| (0..cols as i64).map(move |col| (row, col)))
        {
            steps.extend(
                flow.step((row, col)).map_or([0, 0], |next| [next.row - row, next.col - col]),
            );
            owners.push(flow.owner((row, col)).map_or(-1, |index| index as i64));
        }
        let note = warning::of_lists(level.map(), [&[], to.targets.squares()]);
        Ok(((steps, owners, (rows, cols)), note))
    })?;
    let steps = steps.into_pyarray(call.py).reshape([rows, cols, 2])?;
    Ok((steps.into_any(), owners.into_pyarray(call.py).reshape([rows, cols])?.into_any()))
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
