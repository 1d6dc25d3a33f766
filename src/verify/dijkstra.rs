//! A map's moves with their weights, and the textbook Dijkstra search over them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::model::costs::Costs;
use crate::model::costs::scale::Scale;
use crate::model::costs::terrain::{CLOSED, Terrain};
use crate::model::map::Map;
use crate::model::moves::Move;
use crate::model::piece::Piece;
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
    tiling: Tiling,
    terrain: Option<&'a Terrain>,
    scale: Scale,
    /// Each move of the piece, with its place in [`Piece::steps`].
    ways: Vec<(Move, usize)>,
}

impl<'a> MoveGraph<'a> {
    /// For a map that fits a grid, and costs that suit it and the piece.
    pub fn new(piece: &Piece, map: &'a Map, costs: &'a Costs, scale: Scale) -> Self {
        let placed =
            |&way: &Move| (way, piece.steps().take_while(|&step| step != way.step).count());
        let (tiling, terrain) =
            (Tiling::of(map.board()).unwrap_or_default(), costs.terrain.as_deref());
        Self { map, tiling, terrain, scale, ways: piece.moves().iter().map(placed).collect() }
    }

    /// The squares of the board, walls too.
    pub fn area(&self) -> usize {
        self.tiling.rows * self.tiling.cols
    }

    /// A square's place on the board, row by row.
    pub fn place(&self, square: Square) -> usize {
        square.row as usize * self.tiling.cols + square.col as usize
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
                let [from, to] =
                    if is_forward { [at, other] } else { [other, at] }.map(|end| self.place(end));
                let units = self.terrain.map_or(1, |terrain| terrain.of_move(from, step, to));
                let weight = u128::from(units) * u128::from(self.scale.factor(way.step));
                (units != CLOSED).then_some((other, weight))
            })
        })
    }

    /// The weight of the move between two squares, if there is one.
    pub fn weight(&self, from: Square, to: Square) -> Option<u128> {
        self.moves(from, Direction::Forward)
            .find(|&(other, _)| other == to)
            .map(|(_, weight)| weight)
    }
}

/// A search that takes time only for the squares that it reaches, so that a map may have many parts.
pub(super) struct Dijkstra<'a> {
    graph: &'a MoveGraph<'a>,
    is_settled: Vec<bool>,
}

impl<'a> Dijkstra<'a> {
    pub fn new(graph: &'a MoveGraph<'a>) -> Self {
        Self { graph, is_settled: vec![false; graph.area()] }
    }

    /// Each square that an open one reaches, or is reached from, with its total. The nearest is first.
    pub fn totals(&mut self, source: Square, direction: Direction) -> Vec<(Square, u128)> {
        let Self { graph, is_settled } = self;
        let (mut totals, mut heap) = (Vec::new(), BinaryHeap::from([Reverse((0, source))]));
        while let Some(Reverse((total, at))) = heap.pop() {
            if !std::mem::replace(&mut is_settled[graph.place(at)], true) {
                totals.push((at, total));
                let onward =
                    graph.moves(at, direction).filter(|&(to, _)| !is_settled[graph.place(to)]);
                heap.extend(onward.map(|(to, weight)| Reverse((total + weight, to))));
            }
        }
        totals.iter().for_each(|&(at, _)| is_settled[graph.place(at)] = false);
        totals
    }
}
