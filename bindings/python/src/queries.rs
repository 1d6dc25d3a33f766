//! The queries, shared by the module and by opened files.

use hoptable::internal::{BoundTable, Problem};
use hoptable::{Board, FieldOptions, Square};
use numpy::{IntoPyArray, PyArray1, PyArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arguments::{Given, Value, integer, is_one_square, square, squares};
use crate::batch;
use crate::engine::{Call, Common, Engine};
use crate::error::raise;
use crate::pairs::Pairs;

pub type Pair = (i64, i64);

fn pair(square: Square) -> Pair {
    (square.row, square.col)
}

#[inline]
fn ends(from: &Value, to: &Value, problem: &Problem) -> PyResult<(Square, Square)> {
    Ok((square(from, problem.map.board())?, square(to, problem.map.board())?))
}

impl Engine {
    #[inline]
    pub fn distance(&self, from: &Value, to: &Value, common: Common) -> PyResult<Option<u64>> {
        self.on::<false, _>(common, |call @ Call { problem, .. }| {
            let (py, (from, to)) = (from.py(), ends(from, to, problem)?);
            if let Some(table) = &problem.table {
                return Ok(table.distance(from, to).map_err(raise)?.map(u64::from));
            }
            let Problem { piece, map, .. } = problem;
            let answer = call.solve(py, |solver| solver.distance(piece, map, from, to));
            Ok(answer.map_err(raise)?.distance())
        })
    }

    pub fn path(&self, from: &Value, to: &Value, common: Common) -> PyResult<Option<Vec<Pair>>> {
        self.on::<false, _>(common, |call @ Call { problem, .. }| {
            route(from.py(), call, ends(from, to, problem)?)
        })
    }

    pub fn next_step(&self, from: &Value, to: &Value, common: Common) -> PyResult<Option<Pair>> {
        self.on::<false, _>(common, |call @ Call { problem, .. }| {
            let (py, (from, to)) = (from.py(), ends(from, to, problem)?);
            if let Some(BoundTable::Baked(baked)) = &problem.table {
                return Ok(baked.next_step(from, to).map_err(raise)?.map(pair));
            }
            Ok(route(py, call, (from, to))?.and_then(|path| path.get(1).copied()))
        })
    }

    pub fn distances<'py>(
        &self,
        from: &Value<'py>,
        to: &Value<'py>,
        common: Common,
    ) -> PyResult<Value<'py>> {
        self.on::<true, _>(common, |call @ Call { problem, .. }| {
            let (py, board) = (from.py(), problem.map.board());
            let (mut from_copy, mut to_copy) = (Vec::new(), Vec::new());
            let ends = match (side(from, board, &mut from_copy)?, side(to, board, &mut to_copy)?) {
                ((from, true), (to, _)) => [from.repeated(to.len()), to],
                ((from, _), (to, true)) => [from, to.repeated(from.len())],
                ((from, _), (to, _)) => [from, to],
            };
            let [len, targets] = ends.map(|pairs| pairs.len());
            if len != targets {
                let message = format!("there are {len} sources and {targets} targets");
                return Err(PyValueError::new_err(message));
            }

            // A shortest path lands on no square twice.
            let area = board.size().and_then(|(rows, cols)| rows.checked_mul(cols));
            if problem.table.is_none() && area.is_none_or(|area| area > 1 << 31) {
                return filled::<i64>(py, len, |answers| {
                    call.solve(py, |solver| batch::by_solver(solver, problem, &ends, 0, answers))
                });
            }
            filled::<i32>(py, len, |answers| {
                call.solve(py, |solver| {
                    let table = problem.table.as_ref();
                    let done = table.map_or(0, |table| batch::by_table(table, &ends, answers));
                    batch::by_solver(solver, problem, &ends, done, answers)
                })
            })
        })
    }

    pub fn field<'py>(
        &self,
        sources: &Value<'py>,
        common: Common,
        toward: bool,
        max_moves: Given,
        with_origin: bool,
    ) -> PyResult<Value<'py>> {
        let mut options = FieldOptions::new().toward(toward);
        if let Some(moves) = max_moves {
            options = options.max_moves(integer(moves, "max_moves")?);
        }
        self.on::<false, _>(common, |call| {
            let Problem { piece, map, .. } = call.problem;
            let (py, sources) = (sources.py(), squares(sources, map.board())?);
            let (values, shape, origin) = call.solve(py, |solver| {
                let field = solver.field(piece, map, &sources, options).map_err(raise)?;
                PyResult::Ok((
                    field.as_slice().to_vec(),
                    [field.rows(), field.cols()],
                    field.origin(),
                ))
            })?;
            let grid = values.into_pyarray(py).reshape(shape)?.into_any();
            if with_origin { (grid, pair(origin)).into_bound_py_any(py) } else { Ok(grid) }
        })
    }
}

fn route(py: Python, call: &Call, (from, to): (Square, Square)) -> PyResult<Option<Vec<Pair>>> {
    call.solve(py, |solver| {
        let route = solver.path(&call.problem.piece, &call.problem.map, from, to).map_err(raise)?;
        Ok(route.squares().map(|squares| squares.iter().copied().map(pair).collect()))
    })
}

/// The sources or the targets, in place if they are an array, and whether they are a lone square.
fn side<'a>(
    value: &'a Value,
    board: Board,
    copy: &'a mut Vec<[i64; 2]>,
) -> PyResult<(Pairs<'a>, bool)> {
    let lone = is_one_square(value)?;
    if !lone && let Some(pairs) = Pairs::of_array(value)? {
        return Ok((pairs, false));
    }
    copy.extend(squares(value, board)?.iter().map(|square| [square.row, square.col]));
    Ok((Pairs::of_slice(copy), lone))
}

/// A new array. NumPy's own function makes it, so that lack of memory is a MemoryError.
fn filled<'py, T: numpy::Element>(
    py: Python<'py>,
    len: usize,
    fill: impl FnOnce(&mut [T]) -> PyResult<()>,
) -> PyResult<Value<'py>> {
    let array = py.import("numpy")?.call_method1("zeros", (len, T::get_dtype(py)))?;
    fill(array.cast::<PyArray1<T>>()?.readwrite().as_slice_mut()?)?;
    Ok(array)
}
