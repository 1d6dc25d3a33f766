//! The deep check of a map that was baked with costs.

use super::dijkstra::{Dijkstra, Direction, MoveGraph};
use super::{BAKED_SOURCES, labels, squares};
use crate::baked::costs::BakedCosts;
use crate::error::{Error, Result};
use crate::model::costs::cost::Cost;
use crate::model::costs::scale::Diagonal;
use crate::model::square::Square;

/// Says how many costs it checked.
pub(super) fn verify(baked: &BakedCosts) -> Result<u64> {
    let (piece, map, costs) = (baked.piece(), baked.map(), baked.costs());
    let open = squares(baked.board()).filter(|&square| map.is_open(square));
    let is_wall = |&square: &Square| costs.terrain.iter().any(|terrain| terrain.is_wall(square));
    if let Some(square) = open.clone().find(is_wall) {
        return Err(Error::damaged(format_args!("square {square} is open, but has no cost")));
    }
    let graph = MoveGraph::new(piece, &map, &costs, baked.0.ground.scale);
    let mut checked = labels::prove(&baked.0, &graph, &Vec::from_iter(open.clone()))?;

    // The scale for the longest path is exact whatever the file says.
    let longest_path = costs.longest_path(costs.check(piece, baked.board())?);
    let has_diagonals = piece.steps().any(|(rows, cols)| rows.abs() == 1 && cols.abs() == 1);
    if costs.diagonal == Diagonal::Sqrt2
        && has_diagonals
        && baked.0.ground.scale.straight <= longest_path
    {
        check_scale(baked, &graph, open.clone())?;
    }
    let scale = costs.scale(longest_path);
    let graph = MoveGraph::new(piece, &map, &costs, scale);
    let mut search = Dijkstra::new(&graph);
    for from in open.step_by(baked.open_squares() / BAKED_SOURCES + 1) {
        let mut totals = search.totals(from, Direction::Forward);
        totals.sort_unstable_by_key(|&(to, _)| graph.place(to));
        let mut totals = totals.into_iter().peekable();
        for to in squares(baked.board()) {
            let expected = totals.next_if(|&(at, _)| at == to).map(|(_, total)| scale.cost(total));
            compare(baked, from, to, expected)?;
            checked += 1;
        }
    }
    Ok(checked)
}

fn compare(baked: &BakedCosts, from: Square, to: Square, expected: Option<Cost>) -> Result<()> {
    let found = baked.distance(from, to)?;
    if found == expected {
        return Ok(());
    }
    let [found, expected] =
        [found, expected].map(|cost| cost.map_or("-1".into(), |cost| cost.to_string()));
    Err(Error::damaged(format_args!(
        "from {from} to {to} it gives the cost {found}, and a search gives {expected}"
    )))
}

/// Proves that the fraction p/q, which stands for √2, is near enough for every answer.
///
/// It is if every least total is below pq. Then the path of that total and the truly cheapest one
/// each have fewer than q units on diagonals, which is what `Scale` needs. A search each way from
/// one square, the pivot, proves that for many: if a square and the pivot reach each other, its
/// totals are at most its total to the pivot plus the pivot's largest.
fn check_scale(
    baked: &BakedCosts,
    graph: &MoveGraph<'_>,
    open: impl Iterator<Item = Square> + Clone,
) -> Result<()> {
    let limit =
        u128::from(baked.0.ground.scale.diagonal) * u128::from(baked.0.ground.scale.straight);
    let (mut search, mut is_proved) = (Dijkstra::new(graph), vec![false; graph.area()]);
    // A pivot near the middle proves the most.
    for pivot in open.clone().skip(baked.open_squares() / 2).chain(open) {
        if is_proved[graph.place(pivot)] {
            continue;
        }
        let farthest = search.totals(pivot, Direction::Forward).pop().map_or(0, |(_, total)| total);
        if farthest >= limit {
            return Err(Error::damaged(format_args!(
                "its fraction for √2 is too coarse for the costs from square {pivot}"
            )));
        }
        for (square, total) in search.totals(pivot, Direction::Backward) {
            is_proved[graph.place(square)] |=
                total + farthest < limit && baked.0.total(pivot, square).is_some();
        }
    }
    Ok(())
}
