//! The deep check of a map that was baked with costs.

use super::dijkstra::{Dijkstra, Direction, MoveGraph};
use super::{labels, sources};
use crate::baked::table::MapTable;
use crate::error::{Error, Result};
use crate::model::costs::Costs;
use crate::model::costs::cost::Cost;
use crate::model::costs::scale::Diagonal;
use crate::model::moves::is_diagonal;
use crate::model::square::Square;

/// Says how many costs it checked. `open` has the map's open squares.
pub(super) fn verify(table: &MapTable, costs: &Costs, open: &[Square]) -> Result<u64> {
    let is_wall = |&&square: &&Square| costs.terrain.iter().any(|terrain| terrain.is_wall(square));
    if let Some(square) = open.iter().find(is_wall) {
        return Err(Error::damaged(format_args!("square {square} is open, but has no cost")));
    }
    let mut checked = labels::prove(table, open)?;

    // The scale for the longest path is exact whatever the file says.
    let (ground, grid) = (&table.ground, table.ground.grid);
    let longest_path = costs.longest_path(grid);
    let has_sqrt2 = costs.diagonal == Diagonal::Sqrt2 && ground.piece.steps().any(is_diagonal);
    if has_sqrt2 && ground.scale.straight <= longest_path {
        check_scale(table, open)?;
    }
    let scale = costs.scale(longest_path);
    let graph = MoveGraph::new(table, scale);
    let mut search = Dijkstra::new(&graph);
    for from in sources(table, open) {
        let mut totals = search.totals(from, Direction::Forward);
        totals.sort_unstable_by_key(|&(to, _)| grid.index(to));
        let mut totals = totals.into_iter().peekable();
        for to in grid.whole().squares() {
            let expected = totals.next_if(|&(at, _)| at == to).map(|(_, total)| scale.cost(total));
            compare(table, from, to, expected)?;
            checked += 1;
        }
    }
    Ok(checked)
}

fn compare(table: &MapTable, from: Square, to: Square, expected: Option<Cost>) -> Result<()> {
    let found = table.total(from, to).map(|total| table.cost(total));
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
fn check_scale(table: &MapTable, open: &[Square]) -> Result<()> {
    let (grid, scale) = (table.ground.grid, table.ground.scale);
    let limit = u128::from(scale.diagonal) * u128::from(scale.straight);
    let graph = MoveGraph::new(table, scale);
    let (mut search, mut is_proved) = (Dijkstra::new(&graph), vec![false; grid.squares() as usize]);
    // A pivot near the middle proves the most.
    for &pivot in open[open.len() / 2..].iter().chain(open) {
        if is_proved[grid.index(pivot)] {
            continue;
        }
        let farthest = search.totals(pivot, Direction::Forward).pop().map_or(0, |(_, total)| total);
        if farthest >= limit {
            return Err(Error::damaged(format_args!(
                "its fraction for √2 is too coarse for the costs from square {pivot}"
            )));
        }
        for (square, total) in search.totals(pivot, Direction::Backward) {
            is_proved[grid.index(square)] |=
                total + farthest < limit && table.total(pivot, square).is_some();
        }
    }
    Ok(())
}
