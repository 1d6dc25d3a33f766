//! Distances, paths and fields among walls, for every piece in `subjects`.

mod fields;
mod grids;
mod limits;
mod riders;
pub mod scenes;
mod stops;
mod unbounded;

use hoptable::{Map, Solver};

use crate::reference::Point;
use crate::support::{Subject, bishop, joins, knight};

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
