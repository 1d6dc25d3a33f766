//! Queries for the least cost.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Solver;
use crate::error::{Error, Result};
use crate::model::costs::Costs;
use crate::model::costs::cost::Cost;
use crate::model::costs::terrain::CLOSED;
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::search::answer::{Answer, Method, Route};
use crate::search::costs::field::CostField;
use crate::search::field::FieldOptions;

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
        Ok(self.cheapest_path(piece, map, costs, from, to)?.answer)
    }

    /// One path of the least total cost. The same query always gives the same path.
    pub fn cheapest_path(
        &mut self,
        piece: &Piece,
        map: &Map,
        costs: &Costs,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<Route<'_, Cost>> {
        let ends @ [from, to] = [from.into(), to.into()];
        map.board().check(to)?;
        self.searches.check_allowed(piece, map)?;
        let (field, parents) = dijkstra(piece, map, costs, &[from], FieldOptions::new())?;
        let distance = field.get(to);
        let parent = |at: &Square| parents[at.row as usize * field.cols + at.col as usize];
        self.path.clear();
        self.path.extend(std::iter::successors(Some(to), parent));
        self.path.reverse();
        let answer = Answer { distance, method: Method::Search, on_wall: [false; 2] };
        Ok(Route {
            answer: answer.noting_walls(map, ends),
            squares: distance.map(|_| &self.path[..]),
        })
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
        if options.max_moves.is_some() {
            return Err(Error::input("a field of costs is bounded by its cost, not by its moves"));
        }
        self.searches.check_allowed(piece, map)?;
        Ok(self.cost_field.insert(dijkstra(piece, map, costs, squares, options)?.0))
    }
}

/// Dijkstra's algorithm on a binary heap. Gives each square's parent too.
fn dijkstra(
    piece: &Piece,
    map: &Map,
    costs: &Costs,
    sources: &[Square],
    options: FieldOptions,
) -> Result<(CostField, Vec<Option<Square>>)> {
    let tiling = costs.check(piece, map.board())?;
    sources.iter().try_for_each(|&square| map.board().check(square))?;
    let (rows, cols, scale) = (tiling.rows, tiling.cols, costs.scale(costs.longest_path(tiling)));
    let (terrain, index) =
        (costs.terrain.as_deref(), |at: Square| at.row as usize * cols + at.col as usize);
    let open = |at| map.is_open(at) && !terrain.is_some_and(|terrain| terrain.is_wall(at));
    let (mut totals, mut parents) = (vec![None; rows * cols], vec![None; rows * cols]);
    let mut heap: BinaryHeap<_> =
        sources.iter().filter(|&&at| open(at)).map(|&at| Reverse((0, at, None))).collect();
    while let Some(Reverse((total, at, parent))) = heap.pop() {
        if totals[index(at)].is_some()
            || options.max_cost.is_some_and(|most| scale.cost(total).printed() > most)
        {
            continue;
        }
        (totals[index(at)], parents[index(at)]) = (Some(total), parent);
        for &way in piece.moves() {
            let step = piece.steps().take_while(|&step| step != way.step).count();
            for next in if options.toward { way.reversed() } else { way }.landings(at, open) {
                let (from, to) = if options.toward { (next, at) } else { (at, next) };
                let units =
                    terrain.map_or(1, |terrain| terrain.of_move(index(from), step, index(to)));
                if units != CLOSED {
                    let weight = u128::from(units) * u128::from(scale.factor(way.step));
                    heap.push(Reverse((total + weight, next, Some(at))));
                }
            }
        }
    }
    Ok((CostField { rows, cols, scale, totals }, parents))
}
