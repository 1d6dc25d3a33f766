//! Runs the search that a plan names, within the solver's limits.

use std::mem::{replace, take};

use super::Solver;
use super::known::Known;
use super::limits::Limits;
use super::plan::Plan;
use crate::board::lookup::coverage::{search_ruled_out, what_would_cover};
use crate::error::Result;
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::search::answer::Answer;
use crate::search::budget::Budget;
use crate::search::costs::searcher::CostSearcher;
use crate::search::grid::searcher::{GridQuery, Searcher};
use crate::search::meter::Meter;
use crate::search::unbounded::Unbounded;

#[derive(Default)]
pub(super) struct Searches {
    pub table_only: bool,
    pub limits: Limits,
    pub meter: Meter,
    pub grid: Searcher,
    unbounded: Unbounded,
    /// Made by the first query with costs.
    pub costs: Option<Box<CostSearcher>>,
}

impl Solver {
    /// Takes out the scratch space of past queries, for the caller to drop.
    #[cfg_attr(not(feature = "bake"), allow(dead_code, reason = "only the pool asks for it"))]
    pub(crate) fn take_scratch(&mut self) -> impl Sized + use<> {
        let Searches { table_only, limits, .. } = self.searches;
        let fresh = Searches { table_only, limits, ..Searches::default() };
        (replace(&mut self.searches, fresh), take(&mut self.router), take(&mut self.path))
    }
}

impl Searches {
    #[inline]
    pub fn check_allowed(&self, piece: &Piece, map: &Map) -> Result<()> {
        if !self.table_only {
            return Ok(());
        }
        Err(search_ruled_out(piece, map, &what_would_cover(piece, map)))
    }

    /// The distance between two different open squares, and a path if there is an empty list to put
    /// it in.
    ///
    /// On a grid past [`Limits::grid_squares`] the unbounded
    /// search finds the distance, or refuses at the work limit. The path of a query that it lets
    /// through still comes from the grid, as it would with no limit.
    pub fn run(
        &mut self,
        plan: Plan<'_>,
        known: &Known,
        map: &Map,
        ends: [Square; 2],
        path: Option<&mut Vec<Square>>,
    ) -> Result<Answer> {
        let piece = &known.piece;
        self.check_allowed(piece, map)?;
        let Self { grid, meter, .. } = self;
        let query = |tiling| GridQuery { piece, map, tiling, ends, meter };
        if let Plan::Grid(tiling) = plan
            && !self.limits.counts_work(plan)
        {
            let distance = on_grid(grid, known, query(tiling), path);
            return meter.check().map(|()| plan.answer(distance));
        }
        let budget = Budget::new(self.limits.work).until(meter.stop());
        let distance = self.unbounded.distance(piece, known.periodic(meter), map, ends, budget)?;
        if let (Some(moves), Some(path)) = (distance, path) {
            self.limits.check_path(moves)?;
            match plan {
                Plan::Grid(tiling) => _ = on_grid(grid, known, query(tiling), Some(path)),
                _ => self.unbounded.write_path(path),
            }
        }
        meter.check().map(|()| plan.answer(distance))
    }
}

/// Runs the grid search with the best lower bound that is known of the piece.
fn on_grid(
    grid: &mut Searcher,
    known: &Known,
    query: GridQuery<'_>,
    path: Option<&mut Vec<Square>>,
) -> Option<u64> {
    let path = match path {
        Some(path) if query.map.wall_count() == 0 => return grid.walk_field(query, path),
        path => path,
    };
    match query.wants_guide().then(|| known.periodic(query.meter)).flatten() {
        Some(periodic) => grid.with_guide(query, periodic, known.guide(periodic), path),
        None => grid.breadth_first(query, None, path),
    }
}
