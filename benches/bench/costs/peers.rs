//! What a user would reach for instead: A* from `pathfinding`, or a hierarchy from `fast_paths`.

use fast_paths::{FastGraph, InputGraph};
use pathfinding::prelude::astar;

use super::tariff::Graph;

/// The weight of a cheapest path.
pub fn a_star(graph: &Graph, (from, to): (u32, u32)) -> Option<u64> {
    let next = |&node: &u32| graph.edges_from(node).iter().copied();
    let found = astar(&from, next, |&node| graph.bound(node, to), |&node| node == to);
    found.map(|(_, weight)| weight.into())
}

/// The contraction hierarchy of a graph.
pub fn hierarchy(graph: &Graph) -> FastGraph {
    let mut input = InputGraph::new();
    for from in 0..graph.cells.len() {
        for &(to, weight) in graph.edges_from(from as u32) {
            input.add_edge(from, to as usize, weight as usize);
        }
    }
    input.freeze();
    fast_paths::prepare(&input)
}
