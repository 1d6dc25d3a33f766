//! The live search for a cheapest path, beside A*.

use std::hint::black_box;

use hoptable::Solver;

use super::peers::a_star;
use super::tariff::Tariff;
use crate::maps::Ground;
use crate::report::{Case, Target};
use crate::timing::race;

/// The number of queries times the number of open cells, so that each map takes about as long.
const WORK: usize = 3_000_000;

pub fn measure(case: &Case, ground: &Ground, Tariff { piece, costs, graph }: &Tariff) {
    let pairs = ground.pairs(WORK / ground.cells.len());
    let squares = ground.squares(&pairs);
    let mut solver = Solver::new();
    let mut search = |(from, to)| {
        let route = solver.cheapest_path(piece, &ground.map, costs, from, to).unwrap();
        black_box(route).answer().distance()
    };
    for (&pair, &ends) in pairs.iter().zip(&squares) {
        assert!(graph.agrees(search(ends), a_star(graph, pair)), "{}: {ends:?}", case.label);
    }
    let mut ours = || squares.iter().for_each(|&ends| _ = search(ends));
    let mut theirs = || pairs.iter().for_each(|&pair| _ = black_box(a_star(graph, pair)));
    let [ours, theirs] = race(3, 1, [&mut ours, &mut theirs]).map(|time| time / pairs.len() as f64);
    case.times("search / A*", ours, theirs, Target::Faster(3.0));
}
