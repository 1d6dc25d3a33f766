//! Many answers at once, as arrays of the type that the level names.

use hoptable::internal::{NumberType, Pairs, check_matrix_size};
use hoptable::{FieldOptions, Level, Number, Square};
use numpy::{Element, IntoPyArray, PyArrayDyn, PyArrayMethods};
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
    sources: &[Square],
    options: FieldOptions,
) -> PyResult<(Value<'py>, Square)> {
    call.lend(|level| match level.number_type() {
        NumberType::Float64 => field_as::<f64>(call, level, sources, options),
        // The moves of a field fit an `i32` on any board.
        _ => field_as::<i32>(call, level, sources, options),
    })
}

fn field_as<'py, T: Number + Element>(
    call: &Call<'_, 'py>,
    level: &mut Level,
    sources: &[Square],
    options: FieldOptions,
) -> PyResult<(Value<'py>, Square)> {
    let (values, shape, origin) = call.solve(level, |level| {
        let note = warning::of_sources(level.map(), sources);
        let field = level.field(sources, options)?;
        Ok(((field.to_vec::<T>()?, field.shape(), field.origin()), note))
    })?;
    Ok((values.into_pyarray(call.py).reshape(shape)?.into_any(), origin))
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
