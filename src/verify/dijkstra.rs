//! A map's moves with their weights, and the textbook Dijkstra search over them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::baked::table::MapTable;
use crate::format::baked::Ground;
use crate::model::costs::scale::Scale;
use crate::model::costs::terrain::{CLOSED, Terrain};
use crate::model::map::Map;
use crate::model::moves::Move;
use crate::model::square::Square;
use crate::model::tiling::Tiling;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    /// Along the moves that leave a square.
    Forward,
    /// Against the moves that enter it.
    Backward,
}

pub(super) struct MoveGraph<'a> {
    map: &'a Map,
    pub grid: Tiling,
    terrain: Option<&'a Terrain>,
    scale: Scale,
    /// Each move of the piece, with its place in [`Piece::steps`](crate::Piece::steps).
    ways: Vec<(Move, usize)>,
}

impl<'a> MoveGraph<'a> {
    /// The moves of a table's piece, map and costs, in any scale.
    pub fn new(table: &'a MapTable, scale: Scale) -> Self {
        let Ground { piece, grid, costs, .. } = &table.ground;
        let placed =
            |&way: &Move| (way, piece.steps().take_while(|&step| step != way.step).count());
        let terrain = costs.as_ref().and_then(|costs| costs.terrain.as_deref());
        let ways = piece.moves().iter().map(placed).collect();
        Self { map: table.walls(), grid: *grid, terrain, scale, ways }
    }

    /// Whether a unit of terrain weighs the same on every step.
    pub fn has_one_factor(&self) -> bool {
        let factor = |(way, _): &(Move, usize)| self.scale.factor(way.step);
        self.ways.iter().all(|way| factor(way) == factor(&self.ways[0]))
    }

    /// The other end and the weight of each legal move at a square.
    pub fn moves(&self, at: Square, direction: Direction) -> impl Iterator<Item = (Square, u128)> {
        let is_forward = direction == Direction::Forward;
        self.ways.iter().flat_map(move |&(way, step)| {
            let way = if is_forward { way } else { way.reversed() };
            way.landings(at, |square| self.map.is_open(square)).filter_map(move |other| {
                let ends = if is_forward { [at, other] } else { [other, at] };
                let [from, to] = ends.map(|end| self.grid.index(end));
                let units = self.terrain.map_or(1, |terrain| terrain.of_move(from, step, to));
                let weight = u128::from(units) * u128::from(self.scale.factor(way.step));
                (units != CLOSED).then_some((other, weight))
            })
        })
    }

    /// The weight of the move between two squares, if there is one.
    pub fn weight(&self, from: Square, to: Square) -> Option<u128> {
        Some(self.moves(from, Direction::Forward).find(|&(other, _)| other == to)?.1)
    }
}

/// A search that takes time only for the squares that it reaches, so that a map may have many parts.
pub(super) struct Dijkstra<'a> {
    graph: &'a MoveGraph<'a>,
    is_settled: Vec<bool>,
}

impl<'a> Dijkstra<'a> {
    pub fn new(graph: &'a MoveGraph<'a>) -> Self {
        Self { graph, is_settled: vec![false; graph.grid.squares() as usize] }
    }

    /// Each square that an open one reaches, or is reached from, with its total. The nearest is first.
    pub fn totals(&mut self, source: Square, direction: Direction) -> Vec<(Square, u128)> {
        let Self { graph, is_settled } = self;
        let (mut totals, mut heap) = (Vec::new(), BinaryHeap::from([Reverse((0, source))]));
        while let Some(Reverse((total, at))) = heap.pop() {
            if !std::mem::replace(&mut is_settled[graph.grid.index(at)], true) {
                totals.push((at, total));
                let onward =
                    graph.moves(at, direction).filter(|&(to, _)| !is_settled[graph.grid.index(to)]);
                heap.extend(onward.map(|(to, weight)| Reverse((total + weight, to))));
            }
        }
        totals.iter().for_each(|&(at, _)| is_settled[graph.grid.index(at)] = false);
        totals
    }
}
