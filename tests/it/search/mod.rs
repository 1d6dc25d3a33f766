//! Distances, paths and fields among walls, for every piece in `subjects`.

pub mod fields;
mod grids;
pub mod scenes;
mod unbounded;

use hoptable::{Map, Solver};

use crate::reference::{Move, Point};
use crate::support::{Subject, bishop, knight};

fn subjects() -> Vec<Subject> {
    vec![knight(), bishop()]
}

/// Checks the distance, and that the path is legal and that long. Gives the path.
#[track_caller]
pub fn check_query(
    solver: &mut Solver,
    Subject { piece, moves }: &Subject,
    map: &Map,
    (from, to): (Point, Point),
    expected: Option<u64>,
) -> Option<Vec<Point>> {
    let query = format!("the {piece} on {map:?}, {from:?} to {to:?}");
    let distance = solver.distance(piece, map, from, to).map(|answer| answer.distance());
    assert_eq!(distance, Ok(expected), "distance of {query}");
    let route = solver.path(piece, map, from, to).expect(&query);
    let length = route.squares().map(|squares| squares.len() as u64 - 1);
    assert_eq!((route.answer().distance(), length), (expected, expected), "path of {query}");

    let path: Vec<Point> = route.squares()?.iter().map(|at| (at.row, at.col)).collect();
    assert_eq!((path[0], path[path.len() - 1]), (from, to), "ends of {query}");
    for pair in path.windows(2) {
        let legal = moves.iter().any(|option| joins(option, map, pair[0], pair[1]));
        assert!(legal, "{pair:?} is no move of {query}");
    }
    Some(path)
}

/// Whether one move of this kind gets from one square to the other.
fn joins(Move { step, range, via }: &Move, map: &Map, from: Point, to: Point) -> bool {
    let (rows, cols) = (to.0 - from.0, to.1 - from.1);
    let steps = if step.0 == 0 { cols / step.1 } else { rows / step.0 };
    let after = |steps: i64| (from.0 + steps * step.0, from.1 + steps * step.1);
    if !(1..=i64::from(*range)).contains(&steps) || after(steps) != to {
        return false;
    }
    let is_open = |square: Point| map.board().contains(square) && !map.is_blocked(square);
    (0..steps).all(|done| {
        let at = after(done);
        is_open(after(done + 1)) && via.iter().all(|leg| is_open((at.0 + leg.0, at.1 + leg.1)))
    })
}
