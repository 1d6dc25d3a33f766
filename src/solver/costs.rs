//! Queries for the least cost.

use super::Solver;
use super::known::Purpose;
use super::path::no_path;
use super::plan::Plan;
use super::searches::Searches;
use crate::board::lookup::coverage::search_ruled_out;
use crate::error::{Error, Remedy, Result};
use crate::model::costs::Costs;
use crate::model::costs::cost::Cost;
use crate::model::costs::scale::Scale;
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::search::answer::{Answer, Method, Route};
use crate::search::budget::Budget;
use crate::search::costs::field::CostField;
use crate::search::costs::graph::CostGraph;
use crate::search::costs::searcher::Spread;
use crate::search::costs::trace::{straighten_cheapest, walk_straight};
use crate::search::field::{FieldOptions, Until};

impl Solver {
    /// The least total cost between two squares. The start costs nothing.
    ///
    /// It is an error if the piece rides or has a range, or if the board is too large for a grid.
    pub fn cost(
        &mut self,
        piece: &Piece,
        map: &Map,
        costs: &Costs,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<Answer<Cost>> {
        self.cheapest(piece, map, costs, [from.into(), to.into()], false)
    }

    /// One path of the least total cost. The same query always gives the same path.
    ///
    /// A row, column or diagonal that is a cheapest way is walked straight.
    pub fn cheapest_path(
        &mut self,
        piece: &Piece,
        map: &Map,
        costs: &Costs,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<Route<'_, Cost>> {
        let answer = self.cheapest(piece, map, costs, [from.into(), to.into()], true)?;
        let squares = answer.distance.map(|_| &self.path[..]);
        self.searches.limits.check_path(squares.map_or(0, |path| path.len() as u64 - 1))?;
        Ok(Route { answer, squares })
    }

    /// The least cost of every square from the nearest of `squares`, or toward it. Blocked squares
    /// among them are ignored. The field lives in the solver until the next query.
    pub fn cost_field(
        &mut self,
        piece: &Piece,
        map: &Map,
        costs: &Costs,
        squares: &[Square],
        options: FieldOptions,
    ) -> Result<&CostField> {
        self.spread_costs(
            piece,
            map,
            costs,
            Spread { sources: squares, starts: &[], until: Until::End },
            options,
        )
    }

    pub(crate) fn spread_costs(
        &mut self,
        piece: &Piece,
        map: &Map,
        costs: &Costs,
        spread @ Spread { sources: squares, starts, .. }: Spread<'_>,
        options: FieldOptions,
    ) -> Result<&CostField> {
        if options.max_moves.is_some() {
            return Err(Error::input("a field of costs is bounded by its cost, not by its moves")
                .avoided_by(Remedy::MaxCost));
        }
        let graph = CostGraph {
            backward: options.toward,
            ..graph_of(piece, map, costs, squares, spread.most_start())?
        };
        if squares.is_empty() {
            return Err(Error::input("a field needs at least one square to measure from"));
        }
        self.searches.limits.check_field(map.board(), graph.tiling)?;
        self.know(piece);
        let searches = &mut self.searches;
        // As in `Plan::for_field`, a baked map is read only if nothing else may be.
        let baked = self
            .pieces
            .latest()
            .exact(map, Some(costs), Purpose::Paths)
            .filter(|_| searches.table_only && starts.is_empty());
        if baked.is_none() {
            searches.check_costs(&graph)?;
        }
        let (searcher, meter) = (searches.costs.get_or_insert_default(), &searches.meter);
        let field = match baked {
            Some(baked) => {
                let graph = CostGraph { scale: baked.ground.scale, ..graph };
                searcher.read_field(&graph, squares, options, meter, |a, b| baked.total(a, b))
            }
            None => searcher.field(&graph, spread, options, meter),
        };
        meter.check().map(|()| field)
    }

    /// How [`Solver::cost_field`] finds a field, if it finds one.
    #[cfg(feature = "level")]
    pub(crate) fn cost_field_method(&self) -> Method {
        if self.searches.table_only { Method::Table } else { Method::Search }
    }

    /// The least cost. If there is one and a path is wanted, that is left in `self.path`.
    fn cheapest(
        &mut self,
        piece: &Piece,
        map: &Map,
        costs: &Costs,
        ends @ [from, to]: [Square; 2],
        wants_path: bool,
    ) -> Result<Answer<Cost>> {
        map.board().check(from)?;
        map.board().check(to)?;
        self.know(piece);
        let purpose = if wants_path { Purpose::Paths } else { Purpose::Distances };
        let Some(baked) = self.pieces.latest().exact(map, Some(costs), purpose) else {
            return self.cheapest_past_tables(piece, map, costs, ends, purpose);
        };
        let total = baked.total(from, to);
        if wants_path && total.is_some() {
            self.router.route(baked, ends, &mut self.path).ok_or_else(|| no_path(ends))?;
        }
        Ok(read(total, &baked.ground.scale, map, ends))
    }

    #[inline(never)]
    fn cheapest_past_tables(
        &mut self,
        piece: &Piece,
        map: &Map,
        costs: &Costs,
        ends: [Square; 2],
        purpose: Purpose,
    ) -> Result<Answer<Cost>> {
        if let Some((total, scale)) = self.total_past_walls(map, Some(costs), ends, purpose) {
            return Ok(read(total, &scale, map, ends));
        }
        let path = (purpose == Purpose::Paths).then_some(&mut self.path);
        search(&mut self.searches, &graph_of(piece, map, costs, &[], 0)?, ends, path)
    }
}

/// The answer that a table's total gives.
#[inline(always)]
fn read(total: Option<u64>, scale: &Scale, map: &Map, ends: [Square; 2]) -> Answer<Cost> {
    let distance = total.map(|total| scale.cost(total.into()));
    Answer { distance, method: Method::Table, on_wall: [false; 2] }.noting_walls(map, ends)
}

/// Searches for the least cost, and for a path if there is a list to put it in.
fn search(
    searches: &mut Searches,
    graph: &CostGraph<'_>,
    ends @ [_, to]: [Square; 2],
    path: Option<&mut Vec<Square>>,
) -> Result<Answer<Cost>> {
    searches.check_costs(graph)?;
    let (searcher, meter) = (searches.costs.get_or_insert_default(), &searches.meter);
    let on_wall = ends.map(|end| !graph.is_open(end));
    let total = if on_wall == [false; 2] { searcher.between(graph, ends, meter) } else { None };
    meter.check()?;
    if let Some((total, path)) = total.zip(path)
        && !walk_straight(graph, ends, total, path)
    {
        searcher.trace(graph, to, path).ok_or_else(|| no_path(ends))?;
        straighten_cheapest(graph, path);
    }
    let distance = total.map(|total| graph.scale.cost(total));
    Ok(Answer { distance, method: Method::Search, on_wall })
}

impl Searches {
    /// Checks that the solver's limits allow a search for costs on this graph. It needs a field's
    /// memory, so a grid past the limits is refused beforehand.
    fn check_costs(&self, graph: &CostGraph<'_>) -> Result<()> {
        if self.table_only {
            return Err(search_ruled_out(graph.piece, graph.map, "a map baked with these costs"));
        }
        if self.limits.counts_work(Plan::Grid(graph.tiling)) {
            self.limits.check_field(graph.map.board(), graph.tiling)?;
            Budget::new(self.limits.work).spend(graph.tiling.squares())?;
        }
        Ok(())
    }
}

/// Checks a query and its squares. The graph's scale is exact for any path, from a start value of up to so
/// many units.
fn graph_of<'a>(
    piece: &'a Piece,
    map: &'a Map,
    costs: &'a Costs,
    squares: &[Square],
    most_start: u64,
) -> Result<CostGraph<'a>> {
    let tiling = costs.check(piece, map.board())?;
    squares.iter().try_for_each(|&square| map.board().check(square))?;
    let scale = costs.scale(costs.longest_path(tiling) + most_start);
    Ok(CostGraph { piece, map, costs, tiling, scale, backward: false })
}
