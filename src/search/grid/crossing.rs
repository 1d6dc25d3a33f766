//! A rider's ways of one or two moves, found by intersecting the lines through both ends.
//!
//! It reads only the squares along those ways. A BFS would first ride to the edges of the board.

use crate::model::moves::Move;
use crate::model::square::Square;
use crate::model::tiling::WallBits;
use crate::model::vector::{Vector, cross, extent};

/// The distance between different open squares, if one move joins them, or two that are not
/// parallel. Appends the path then.
pub(super) fn within_two_moves(
    ways: &[Move],
    walls: &WallBits,
    [from, to]: [Square; 2],
    path: Option<&mut Vec<Square>>,
) -> Option<u64> {
    let apart = (to.row - from.row, to.col - from.col);
    let step = |way: &Move| (i64::from(way.step.0), i64::from(way.step.1));
    let ride = |way: &Move, from: Square, steps: i64| {
        way.landings(from, |square| walls.is_open(square)).nth(steps as usize - 1)
    };
    let goes_straight = |way: &Move| {
        let signs = |(rows, cols): Vector| (rows.signum(), cols.signum());
        cross(apart, step(way)) == 0
            && signs(apart) == signs(step(way))
            && count(extent(apart), extent(step(way))).and_then(|n| ride(way, from, n)).is_some()
    };
    // Cramer's rule gives the steps of each move.
    let corner = |first: &Move, second: &Move| {
        let area = cross(step(first), step(second));
        let before = count(cross(apart, step(second)), area)?;
        let after = count(cross(step(first), apart), area)?;
        ride(first, from, before).filter(|&corner| ride(second, corner, after).is_some())
    };
    let turn = if ways.iter().any(goes_straight) {
        None
    } else {
        Some(ways.iter().find_map(|first| ways.iter().find_map(|second| corner(first, second)))?)
    };
    if let Some(path) = path {
        path.extend([Some(from), turn, Some(to)].into_iter().flatten());
    }
    Some(1 + u64::from(turn.is_some()))
}

/// The quotient, if it is a whole number above zero.
fn count(total: i64, each: i64) -> Option<i64> {
    (total.signum() * each.signum() > 0 && total % each == 0).then(|| total / each)
}
