//! What plain BFS says, and comparisons with it.

use hoptable::{Map, Route};

use crate::reference::{Grid, Point};
use crate::support::{Subject, joins, signed};

/// What plain BFS says from one square.
pub struct Truth<'a> {
    pub subject: &'a Subject,
    pub grid: &'a Grid,
    pub map: &'a Map,
    pub from: Point,
    pub distances: Vec<Option<u32>>,
}

impl Truth<'_> {
    #[track_caller]
    pub fn check(&self, to: Point, found: Option<u64>) {
        let Self { subject: Subject { piece, .. }, grid, map, from, distances } = self;
        assert_eq!(
            found,
            distances[grid.index(to)].map(u64::from),
            "the {piece} on {}, {from:?} to {to:?}, walls {:?}",
            map.board(),
            map.walls().map(|wall| (wall.row, wall.col)).collect::<Vec<_>>()
        );
    }

    #[track_caller]
    pub fn check_all(&self, found: &[i32]) {
        assert_eq!(found.len(), self.distances.len());
        for (to, &moves) in self.grid.squares().zip(found) {
            self.check(to, (moves != signed(None)).then_some(moves as u64));
        }
    }
}

/// Checks that a route joins its ends by legal moves, as many as it says.
#[track_caller]
pub fn check_route(
    Subject { piece, moves }: &Subject,
    map: &Map,
    ends: [Point; 2],
    route: Route<'_>,
) {
    let length = route.squares().map(|path| path.len() as u64 - 1);
    assert_eq!(length, route.answer().distance(), "the {piece} on {map:?}, {ends:?}");
    let Some(path) = route.squares() else { return };
    let path: Vec<Point> = path.iter().map(|at| (at.row, at.col)).collect();
    let is_move = |pair: &[Point]| moves.iter().any(|way| joins(way, map, pair[0], pair[1]));
    let is_sound = path.windows(2).all(is_move) && [path[0], path[path.len() - 1]] == ends;
    assert!(is_sound, "the {piece} on {map:?}, {ends:?}: {path:?}");
}
