//! The queries, shared by the module and by opened files.

use hoptable::{Cost, Square};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyInt;

use crate::arguments::{Given, Value, arrayed, every_square, square};
use crate::arrays::{filled, needs_int64, paired};
use crate::batch;
use crate::engine::{Call, Common, Engine};
use crate::error::raise;
use crate::field;
use crate::matrix;
use crate::warning;

pub type Pair = (i64, i64);

fn pair(square: Square) -> Pair {
    (square.row, square.col)
}

#[inline]
fn ends(from: &Value, to: &Value, call: &Call) -> PyResult<[Square; 2]> {
    Ok([square(from, call.places())?, square(to, call.places())?])
}

/// What `distance` gives: an `int` or a `float`.
#[derive(IntoPyObject)]
enum PythonLength {
    Moves(u64),
    Cost(f64),
}

/// The queries. The module's functions are the methods of one that has no file.
#[pyclass(frozen, subclass, name = "_Queries", module = "hoptable._native")]
pub struct Queries(pub Engine);

#[pymethods]
impl Queries {
    #[new]
    fn new() -> PyResult<Self> {
        Engine::new(None).map(Self).map_err(raise)
    }

    /// Lets the module's functions be sent to other processes.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Value<'py>, ())> {
        Ok((py.import("hoptable")?.getattr("_shared_queries")?, ()))
    }

    /// The least number of moves, or the least cost on a map with costs. None if the target cannot
    /// be reached.
    #[pyo3(signature = (source, target, piece=None, board=None, blocked=None, *, work_limit=None))]
    fn distance(
        &self,
        source: &Value,
        target: &Value,
        piece: Given,
        board: Given,
        blocked: Given,
        work_limit: Given,
    ) -> PyResult<Option<PythonLength>> {
        self.0.on::<false, _>(
            Common { ends: &[source, target], piece, board, blocked, work_limit },
            |call| {
                let (py, [from, to]) = (source.py(), ends(source, target, call)?);
                let distance = match &call.problem.table {
                    Some(table) => table.distance(from, to).map_err(raise)?.map(u64::from),
                    None if call.problem.costs.is_some() => {
                        return Ok(cost(py, call, [from, to])?.map(PythonLength::Cost));
                    }
                    None => call
                        .solve(py, |solver| call.problem.distance(solver, [from, to]))?
                        .distance(),
                };
                noting_walls(py, call, [from, to], distance.map(PythonLength::Moves))
            },
        )
    }

    /// One shortest or cheapest path as (row, column) pairs with both ends, or None if there is none.
    #[pyo3(signature = (source, target, piece=None, board=None, blocked=None, *, work_limit=None))]
    fn path(
        &self,
        source: &Value,
        target: &Value,
        piece: Given,
        board: Given,
        blocked: Given,
        work_limit: Given,
    ) -> PyResult<Option<Vec<Pair>>> {
        self.0.on::<false, _>(
            Common { ends: &[source, target], piece, board, blocked, work_limit },
            |call| route(source.py(), call, ends(source, target, call)?),
        )
    }

    /// The exact number of shortest paths, or 0 if there is none. Paths differ when their squares do.
    #[pyo3(signature = (source, target, piece=None, board=None, blocked=None, *, work_limit=None))]
    fn count<'py>(
        &self,
        source: &Value<'py>,
        target: &Value<'py>,
        piece: Given,
        board: Given,
        blocked: Given,
        work_limit: Given,
    ) -> PyResult<Value<'py>> {
        self.0.on::<false, _>(
            Common { ends: &[source, target], piece, board, blocked, work_limit },
            |call| path_count(source.py(), call, ends(source, target, call)?),
        )
    }

    /// The square after the source on a shortest or cheapest path, or None if there is no path or it
    /// has arrived.
    #[pyo3(signature = (source, target, piece=None, board=None, blocked=None, *, work_limit=None))]
    fn next_step(
        &self,
        source: &Value,
        target: &Value,
        piece: Given,
        board: Given,
        blocked: Given,
        work_limit: Given,
    ) -> PyResult<Option<Pair>> {
        self.0.on::<false, _>(
            Common { ends: &[source, target], piece, board, blocked, work_limit },
            |call| {
                let (py, [from, to]) = (source.py(), ends(source, target, call)?);
                if let Some(step) = call.baked_step([from, to]) {
                    return noting_walls(py, call, [from, to], step.map_err(raise)?.map(pair));
                }
                Ok(route(py, call, [from, to])?.and_then(|path| path.get(1).copied()))
            },
        )
    }

    /// The distance from each source to its target, with -1 for unreachable. Costs are float64.
    ///
    /// Each side is an N×2 integer array, a list of squares, or one square for all queries.
    #[pyo3(signature = (sources, targets, piece=None, board=None, blocked=None, *, work_limit=None))]
    fn distances<'py>(
        &self,
        sources: &Value<'py>,
        targets: &Value<'py>,
        piece: Given,
        board: Given,
        blocked: Given,
        work_limit: Given,
    ) -> PyResult<Value<'py>> {
        let (sources, targets) = (&arrayed(sources)?, &arrayed(targets)?);
        self.0.on::<true, _>(
            Common { ends: &[sources, targets], piece, board, blocked, work_limit },
            |call| {
                let (py, problem, mut copies) = (sources.py(), call.problem, Default::default());
                let ends = paired([sources, targets], call.places(), &mut copies)?;
                let shape = &[ends[0].len()];
                if problem.costs.is_some() {
                    return filled::<f64>(py, shape, |answers| {
                        call.solve(py, |solver| {
                            let table = call.cost_table();
                            let done = table
                                .map_or(0, |table| batch::by_cost_table(table, &ends, answers));
                            batch::by_cost_solver(solver, problem, &ends, done, answers)
                        })?;
                        warning::of_queries(py, batch::on_walls(problem, &ends, answers))
                    });
                }
                if needs_int64(problem) {
                    return filled::<i64>(py, shape, |answers| {
                        call.solve(py, |solver| {
                            batch::by_solver(solver, problem, &ends, 0, answers)
                        })?;
                        warning::of_queries(py, batch::on_walls(problem, &ends, answers))
                    });
                }
                filled::<i32>(py, shape, |answers| {
                    call.solve(py, |solver| {
                        let table = problem.table.as_ref();
                        let done = table.map_or(0, |table| batch::by_table(table, &ends, answers));
                        batch::by_solver(solver, problem, &ends, done, answers)
                    })?;
                    warning::of_queries(py, batch::on_walls(problem, &ends, answers))
                })
            },
        )
    }

    /// An N×2 array of the square after each source on a shortest or cheapest path to its target. A
    /// source that has arrived, or has no path, stays where it is.
    ///
    /// The sides are as for `distances`.
    #[pyo3(signature = (sources, targets, piece=None, board=None, blocked=None, *, work_limit=None))]
    fn next_steps<'py>(
        &self,
        sources: &Value<'py>,
        targets: &Value<'py>,
        piece: Given,
        board: Given,
        blocked: Given,
        work_limit: Given,
    ) -> PyResult<Value<'py>> {
        let (sources, targets) = (&arrayed(sources)?, &arrayed(targets)?);
        self.0.on::<true, _>(
            Common { ends: &[sources, targets], piece, board, blocked, work_limit },
            |call| {
                let (py, mut copies) = (sources.py(), Default::default());
                let ends = paired([sources, targets], call.places(), &mut copies)?;
                let len = ends[0].len();
                filled::<i64>(py, &[len, 2], |steps| {
                    let steps = bytemuck::cast_slice_mut(steps);
                    call.solve(py, |solver| batch::next_steps(solver, call, &ends, steps))?;
                    let is_on_wall = |&index: &usize| batch::is_on_wall(call.problem, &ends, index);
                    warning::of_queries(py, (0..len).filter(is_on_wall))
                })
            },
        )
    }

    /// The distance from each source to each target, a row for each source, with -1 for unreachable.
    /// Costs are float64. Without `targets`, they are the sources.
    ///
    /// A letter of the map stands for every square that holds it.
    #[pyo3(signature = (sources, targets=None, piece=None, board=None, blocked=None, *, work_limit=None))]
    fn matrix<'py>(
        &self,
        sources: &Value<'py>,
        targets: Given<'_, 'py>,
        piece: Given,
        board: Given,
        blocked: Given,
        work_limit: Given,
    ) -> PyResult<Value<'py>> {
        let ends = &[sources, targets.unwrap_or(sources)];
        self.0.on::<true, _>(Common { ends, piece, board, blocked, work_limit }, |call| {
            let (py, from) = (sources.py(), every_square(sources, call.places())?);
            let to = targets.map(|targets| every_square(targets, call.places())).transpose()?;
            let matrix = matrix::measure(py, call, [&from, to.as_ref().unwrap_or(&from)])?;
            warning::check_lists(py, &call.problem.map, [&from, &to.unwrap_or_default()])?;
            Ok(matrix)
        })
    }

    /// A grid of each square's distance from the nearest source, or toward it, with -1 for walls and
    /// unreachable squares.
    ///
    /// On a map with costs it is float64, and `max_cost` bounds it in place of `max_moves`.
    ///
    /// A letter of the map stands for every square that holds it.
    ///
    /// With `crop`, it returns only a rectangle around what is within the bound, and that rectangle's
    /// top left square. Its time then does not depend on the size of the board.
    ///
    /// On an infinite or huge board it needs `max_moves` and spans only what is in reach:
    /// `with_origin` returns the grid and its top left square.
    #[pyo3(signature = (sources, piece=None, board=None, blocked=None, *, toward=false, max_moves=None, max_cost=None, with_origin=false, crop=false, work_limit=None))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn field<'py>(
        &self,
        sources: &Value<'py>,
        piece: Given,
        board: Given,
        blocked: Given,
        toward: bool,
        max_moves: Given,
        max_cost: Given,
        with_origin: bool,
        crop: bool,
        work_limit: Given,
    ) -> PyResult<Value<'py>> {
        self.0.on::<false, _>(
            Common { ends: &[sources], piece, board, blocked, work_limit },
            |call| {
                let options = field::options(call.problem, toward, max_moves, max_cost)?.crop(crop);
                let (py, sources) = (sources.py(), every_square(sources, call.places())?);
                let (grid, origin) = field::measure(py, call, &sources, options)?;
                warning::check_sources(py, &call.problem.map, &sources)?;
                if with_origin || crop {
                    (grid, pair(origin)).into_bound_py_any(py)
                } else {
                    Ok(grid)
                }
            },
        )
    }
}

fn cost(py: Python, call: &Call, ends @ [from, to]: [Square; 2]) -> PyResult<Option<f64>> {
    let cost = match call.cost_table() {
        Some(table) => table.distance(from, to).map_err(raise)?,
        None => call.solve(py, |solver| call.problem.cost(solver, ends))?.distance(),
    };
    noting_walls(py, call, ends, cost.map(Cost::to_f64))
}

fn route(py: Python, call: &Call, ends: [Square; 2]) -> PyResult<Option<Vec<Pair>>> {
    let path = call.solve(py, |solver| {
        let route = call.problem.route(solver, ends)?;
        Ok(route.squares().map(|squares| squares.iter().copied().map(pair).collect()))
    })?;
    noting_walls(py, call, ends, path)
}

fn path_count<'py>(py: Python<'py>, call: &Call, ends: [Square; 2]) -> PyResult<Value<'py>> {
    let count = call.solve(py, |solver| call.problem.count(solver, ends))?;
    noting_walls(py, call, ends, count.answer().distance())?;
    // From bytes, because Python refuses to read an integer from more than 4,300 digits.
    py.get_type::<PyInt>().call_method1("from_bytes", (count.to_le_bytes(), "little"))
}

/// Passes an answer on. Where there is none, it warns if an end is a wall.
#[inline]
fn noting_walls<T>(
    py: Python,
    call: &Call,
    ends: [Square; 2],
    answer: Option<T>,
) -> PyResult<Option<T>> {
    if answer.is_none() {
        warning::check_ends(py, &call.problem.map, ends)?;
    }
    Ok(answer)
}
