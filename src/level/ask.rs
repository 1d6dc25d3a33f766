//! Queries about one pair of squares.

use super::Level;
use crate::error::Result;
use crate::model::costs::cost::Cost;
use crate::model::square::Square;
use crate::search::answer::{Answer, Method, Route};
use crate::solver::known::Purpose;

/// A path of the least cost, from [`Level::path`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Path<'a> {
    squares: &'a [Square],
    cost: Cost,
}

impl<'a> Path<'a> {
    /// The squares that it lands on, both ends included.
    pub fn squares(&self) -> &'a [Square] {
        self.squares
    }

    /// Its cost, which on a level without costs is its number of moves.
    pub fn cost(&self) -> Cost {
        self.cost
    }
}

impl Level {
    /// The least cost between two squares, or `None` if either is a wall or there is no path. The start
    /// costs nothing.
    #[inline(always)]
    pub fn distance(
        &mut self,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<Option<Cost>> {
        Ok(self.answer([from.into(), to.into()])?.distance)
    }

    /// As [`Level::distance`], with all that a front end prints beside it.
    #[doc(hidden)]
    #[inline(always)]
    pub fn answer(&mut self, [from, to]: [Square; 2]) -> Result<Answer<Cost>> {
        let answer = match self.own.table() {
            Some(table) => {
                let ends = table.ends(from, to)?;
                let distance = table.total(from, to).map(|total| table.cost(total));
                Answer { distance, method: Method::Table, on_wall: [false; 2] }
                    .noting_walls(&self.map, ends)
            }
            None => self.solve(
                1,
                #[inline(always)]
                |solver, piece, map, costs| match costs {
                    None => Ok(solver.distance(piece, map, from, to)?.map(Cost::from)),
                    Some(costs) => solver.cost(piece, map, costs, from, to),
                },
            )?,
        };
        self.method = answer.method;
        Ok(answer)
    }

    /// One path of that cost. It lives in the level until the next query. The same calls always give the
    /// same path, and it keeps to a straight line where that is a cheapest way.
    pub fn path(
        &mut self,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<Option<Path<'_>>> {
        let Route { answer, squares } = self.route([from.into(), to.into()])?;
        Ok(squares.zip(answer.distance).map(|(squares, cost)| Path { squares, cost }))
    }

    /// As [`Level::path`], with all that a front end prints beside it.
    #[doc(hidden)]
    pub fn route(&mut self, [from, to]: [Square; 2]) -> Result<Route<'_, Cost>> {
        let answer = self.solve(1, |solver, piece, map, costs| match costs {
            None => Ok(solver.path(piece, map, from, to)?.answer.map(Cost::from)),
            Some(costs) => Ok(solver.cheapest_path(piece, map, costs, from, to)?.answer),
        })?;
        self.method = answer.method;
        Ok(Route { answer, squares: answer.distance.map(|_| self.solver.latest_path()) })
    }

    /// The square after `from` on a path of the least cost, or `None` if there is no path or `from` is `to`.
    /// Where ways tie, it may be another than [`Level::path`] takes.
    pub fn next_step(
        &mut self,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<Option<Square>> {
        self.step_between(from.into(), to.into())
    }

    fn step_between(&mut self, from: Square, to: Square) -> Result<Option<Square>> {
        if let Some(table) = self.table(Purpose::Paths) {
            let step = table.next_step(table.ends(from, to)?);
            self.method = Method::Table;
            return Ok(step);
        }
        Ok(self.route([from, to])?.squares.and_then(|squares| squares.get(1).copied()))
    }

    /// As [`Solver::count`](crate::Solver::count). It is an error on a level with costs.
    #[cfg(feature = "count")]
    pub fn count(
        &mut self,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<crate::solver::count::PathCount> {
        if self.costs.is_some() {
            return Err(crate::error::Error::input(
                "count is for the paths with the fewest moves, and takes no costs",
            ));
        }
        let count = self.solver.count(&self.piece, &self.map, from.into(), to.into())?;
        self.method = count.answer().method;
        Ok(count)
    }
}
