//! The queries, shared by the module and by opened files.

use hoptable::internal::Aim;
use hoptable::{Cost, FieldOptions, Level, Square};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyMapping};

use crate::arguments::{Given, Value, every_square, integer, paired, real, square};
use crate::arrays::{self, Lengths};
use crate::call::{Call, Effort};
use crate::engine::Engine;
use crate::error::raise;
use crate::targets::{aim, starting};

type Pair = (i64, i64);

fn pair(square: Square) -> Pair {
    (square.row, square.col)
}

/// What `distance` gives: an `int` or a `float`.
#[derive(IntoPyObject)]
enum Length {
    Moves(u64),
    Cost(f64),
}

#[inline(always)]
fn length(level: &Level, cost: Cost) -> Option<Length> {
    match level.costs() {
        Some(_) => Some(Length::Cost(cost.to_f64())),
        None => cost.to_whole().map(Length::Moves),
    }
}

/// The queries. The module's functions are the methods of one that has no file.
#[pyclass(frozen, subclass, name = "_Queries", module = "hoptable._native")]
pub struct Queries(pub Engine);

/// Writes the methods of `Queries`. A query from sources to targets is given with only those two
/// arguments and any keyword of its own: this adds the four that all share, and makes its `Call` of them.
/// The methods after the last `;` stand as they are.
macro_rules! methods {
    ($(
        $(#[doc = $doc:literal])*
        fn $name:ident($call:ident, $from:ident: $From:ty, $to:ident: $To:ty $(= $default:tt)?
            $(; $keyword:ident: $Keyword:ty = $preset:tt)?)
            -> $Answer:ty $body:block
    )*; $($others:tt)*) => {
        #[pymethods]
        impl Queries {
            $(
                $(#[doc = $doc])*
                #[pyo3(signature = ($from, $to $(= $default)?, piece=None, board=None, blocked=None, *, $($keyword=$preset,)? work_limit=None))]
                #[allow(clippy::too_many_arguments, reason = "they are Python's keywords")]
                fn $name<'py>(
                    &self,
                    $from: $From,
                    $to: $To,
                    piece: Given,
                    board: Given,
                    blocked: Given,
                    $($keyword: $Keyword,)?
                    work_limit: Given,
                ) -> $Answer {
                    let ends = [$from, Given::from($to).unwrap_or($from)];
                    let $call = Call::new(&self.0, &ends, [piece, board, blocked, work_limit])?;
                    $body
                }
            )*
            $($others)*
        }
    };
}

methods! {
    /// The least number of moves, or the least cost on a map with costs. None if the target cannot
    /// be reached.
    ///
    /// With a list of targets, or a letter that several squares hold, it is that to the nearest.
    fn distance(call, source: &Value<'py>, target: &Value<'py>) -> PyResult<Option<Length>> {
        let aim = aim(target, call.places())?;
        call.toward(Effort::Lookup, source, &aim, #[inline(always)] |level, from| {
            let cost = match aim {
                Aim::Square(to) => level.distance(from, to)?,
                _ => level.answer_to(from, &aim)?.0.distance(),
            };
            Ok(cost.and_then(|cost| length(level, cost)))
        })
    }

    /// One shortest or cheapest path as (row, column) pairs with both ends, or None if there is none.
    ///
    /// With a list of targets, or a letter that several squares hold, it goes to the nearest, and of
    /// equals to the first. With `closest`, a target that is a wall or out of reach gives way to the
    /// reachable square that is nearest to it in a straight line.
    fn path(call, source: &Value<'py>, target: &Value<'py>; closest: bool = false)
        -> PyResult<Option<Vec<Pair>>>
    {
        let aim = aim(target, call.places())?.or_closest(closest).map_err(raise)?;
        call.toward(Effort::Walk, source, &aim, |level, from| {
            let squares = level.route_to(from, &aim)?.squares();
            Ok(squares.map(|squares| squares.iter().copied().map(pair).collect()))
        })
    }

    /// (distances, indices): for each source, the distance to its nearest target and that target's
    /// index, or -1 in both. Of equals it is the first. The targets are as for `flow`.
    fn nearest(call, sources: &Value<'py>, targets: &Value<'py>; start: Given = None)
        -> PyResult<(Value<'py>, Value<'py>)>
    {
        let from = every_square(sources, call.places())?;
        let has_starts = start.is_some() || targets.cast::<PyMapping>().is_ok();
        arrays::nearest(&call, &from, starting(targets, start, call.places())?, has_starts)
    }

    /// The exact number of shortest paths, or 0 if there is none. Paths differ when their squares do.
    fn count(call, source: &Value<'py>, target: &Value<'py>) -> PyResult<Value<'py>> {
        let to = square(target, call.places())?;
        // As bytes, because Python refuses to read an integer from more than 4,300 digits.
        let bytes = call.toward(Effort::Walk, source, &Aim::Square(to), |level, from| {
            Ok(level.count(from, to)?.to_le_bytes())
        })?;
        call.py.get_type::<PyInt>().call_method1("from_bytes", (bytes, "little"))
    }

    /// The square after the source on a shortest or cheapest path, or None if there is no path or it
    /// has arrived.
    fn next_step(call, source: &Value<'py>, target: &Value<'py>) -> PyResult<Option<Pair>> {
        let to = square(target, call.places())?;
        call.toward(Effort::Lookup, source, &Aim::Square(to), |level, from| {
            Ok(level.next_step(from, to)?.map(pair))
        })
    }

    /// The distance from each source to its target, with -1 for unreachable. Costs are float64.
    ///
    /// Each side is an N×2 integer array, a list of squares, or one square for all queries.
    fn distances(call, sources: &Value<'py>, targets: &Value<'py>) -> PyResult<Value<'py>> {
        arrays::lengths(&call, Lengths::Paired(&paired([sources, targets], call.places())?))
    }

    /// An N×2 array of the square after each source on a shortest or cheapest path to its target. A
    /// source that has arrived, or has no path, stays where it is.
    ///
    /// The sides are as for `distances`.
    fn next_steps(call, sources: &Value<'py>, targets: &Value<'py>) -> PyResult<Value<'py>> {
        arrays::next_steps(&call, &paired([sources, targets], call.places())?)
    }

    /// The distance from each source to each target, a row for each source, with -1 for unreachable.
    /// Costs are float64. Without `targets`, they are the sources.
    ///
    /// A letter of the map stands for every square that holds it.
    fn matrix(call, sources: &Value<'py>, targets: Given<'_, 'py> = None) -> PyResult<Value<'py>> {
        let from = every_square(sources, call.places())?;
        let to = targets.map(|targets| every_square(targets, call.places())).transpose()?;
        arrays::lengths(&call, Lengths::Matrix(&from, to.as_deref()))
    };

    /// A grid of each square's distance from the nearest source, or toward it, with -1 for walls and
    /// unreachable squares.
    ///
    /// Each source may start at a value of 0 or more, with up to three decimals: give a dict from
    /// squares to values, or a value for each source as `start`.
    ///
    /// With start values or costs it is float64, and `max_cost` bounds it in place of `max_moves`.
    ///
    /// A letter of the map stands for every square that holds it.
    ///
    /// With `crop`, it returns only a rectangle around what is within the bound, and that rectangle's
    /// top left square. Its time then does not depend on the size of the board.
    ///
    /// On an infinite or huge board it needs `max_moves` and spans only what is in reach:
    /// `with_origin` returns the grid and its top left square.
    #[pyo3(signature = (sources, piece=None, board=None, blocked=None, *, start=None, toward=false, max_moves=None, max_cost=None, with_origin=false, crop=false, work_limit=None))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn field<'py>(
        &self,
        sources: &Value<'py>,
        piece: Given,
        board: Given,
        blocked: Given,
        start: Given,
        toward: bool,
        max_moves: Given,
        max_cost: Given,
        with_origin: bool,
        crop: bool,
        work_limit: Given,
    ) -> PyResult<Value<'py>> {
        let call = Call::new(&self.0, &[sources], [piece, board, blocked, work_limit])?;
        let mut options = FieldOptions::new().toward(toward).crop(crop);
        if let Some(moves) = max_moves {
            options = options.max_moves(integer(moves, "max_moves")?);
        }
        if let Some(cost) = max_cost {
            let text = real(cost, "max_cost must be a number")?.to_string();
            options = options.max_cost(hoptable::internal::max_cost(&text).map_err(raise)?);
        }
        let sources = starting(sources, start, call.places())?;
        let (grid, origin) = arrays::field(&call, &sources, options)?;
        if with_origin || crop { (grid, pair(origin)).into_bound_py_any(call.py) } else { Ok(grid) }
    }

    /// (steps, owners): for each square, the step toward its nearest target as (rows down, columns
    /// right), and that target's index. They are (0, 0) and -1 where there is none.
    ///
    /// The targets take letters and start values as the sources of a `field` do.
    #[pyo3(signature = (targets, piece=None, board=None, blocked=None, *, start=None, work_limit=None))]
    fn flow<'py>(
        &self,
        targets: &Value<'py>,
        piece: Given,
        board: Given,
        blocked: Given,
        start: Given,
        work_limit: Given,
    ) -> PyResult<(Value<'py>, Value<'py>)> {
        let call = Call::new(&self.0, &[targets], [piece, board, blocked, work_limit])?;
        arrays::flow(&call, starting(targets, start, call.places())?)
    }

    #[new]
    fn new() -> PyResult<Self> {
        Engine::new(None).map(Self)
    }

    /// Lets the module's functions be sent to other processes.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Value<'py>, ())> {
        Ok((py.import("hoptable")?.getattr("_shared_queries")?, ()))
    }
}
