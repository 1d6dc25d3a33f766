//! Reading a cheapest path off known totals, with few turns.

use std::iter::repeat_n;

use super::graph::CostGraph;
use crate::model::moves::Offset;
use crate::model::square::Square;
use crate::search::straighten::{Compass, steps};

/// Makes `path` the row, column or diagonal between two open squares, if the piece can walk it one
/// square at a time for exactly this total. Says whether it can.
pub(crate) fn walk_straight(
    graph: &CostGraph<'_>,
    [from, to]: [Square; 2],
    total: u128,
    path: &mut Vec<Square>,
) -> bool {
    let (rows, cols) = (to.row - from.row, to.col - from.col);
    if rows != 0 && cols != 0 && rows.abs() != cols.abs() {
        return false;
    }
    let step = (rows.signum() as i32, cols.signum() as i32);
    let (mut at, mut spent) = (from, 0);
    path.clear();
    path.push(from);
    while at != to {
        let mut along = graph.ways().filter(|(_, way)| way.step == step);
        let Some((next, weight)) = along.find_map(|way| graph.edge(at, way)) else { return false };
        (at, spent) = (next, spent + weight);
        path.push(at);
    }
    spent == total
}

/// Makes `path` a way along the graph's edges from a square that has this total `left`, down to one that
/// has none. It keeps its direction for as long as that is a cheapest way. `None` if at some square no
/// edge accounts for the total.
pub(crate) fn walk_down(
    graph: &CostGraph<'_>,
    (mut at, mut left): (Square, u128),
    left_from: impl Fn(Square) -> Option<u128>,
    path: &mut Vec<Square>,
) -> Option<()> {
    path.clear();
    path.push(at);
    let mut heading = None;
    while left > 0 {
        // A cheapest path enters no square twice.
        if path.len() >= graph.tiling.squares() as usize {
            return None;
        }
        let descend = |way| {
            let (next, weight) = graph.edge(at, way)?;
            let rest = left.checked_sub(weight)?;
            (left_from(next)? == rest).then_some((Some(way), next, rest))
        };
        (heading, at, left) =
            heading.and_then(descend).or_else(|| graph.ways().find_map(descend))?;
        path.push(at);
    }
    Some(())
}

/// Takes the bends out of a cheapest path, where that leaves its cost as it is.
pub(crate) fn straighten_cheapest(graph: &CostGraph<'_>, path: &mut [Square]) {
    let Some(compass) = &Compass::of(graph.piece) else { return };
    compass.straighten(path, |stretch, shortcut| {
        let taken = shortcut.into_iter().flat_map(|run| repeat_n(run.step, run.moves as usize));
        total_along(graph, compass, stretch[0], taken).is_some_and(|total| {
            total_along(graph, compass, stretch[0], steps(stretch)) == Some(total)
        })
    });
}

/// The total of some steps from an open square, if all of them are allowed.
fn total_along(
    graph: &CostGraph<'_>,
    compass: &Compass<'_>,
    from: Square,
    mut steps: impl Iterator<Item = Offset>,
) -> Option<u128> {
    let take = |(at, total), step| {
        let (number, ways) = compass.along(step);
        let (next, weight) = ways.iter().find_map(|&way| graph.edge(at, (number, way)))?;
        Some((next, total + weight))
    };
    steps.try_fold((from, 0), take).map(|(_, total)| total)
}
