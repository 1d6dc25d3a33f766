//! The infinite board, against closed forms that are themselves checked by BFS.

use fastrand::Rng;
use hoptable::{Board, ErrorKind, Map, Method};

use crate::reference::{Grid, Point};
use crate::support::{Subject, bishop, knight, solver};

const FARTHEST: i64 = 1_000_000_000_000_000;

type ClosedForm = fn(Point) -> Option<u64>;

fn knight_form((rows, cols): Point) -> Option<u64> {
    let (a, b) = (rows.unsigned_abs(), cols.unsigned_abs());
    Some(match (a.max(b), a.min(b)) {
        (1, 0) => 3,
        (2, 2) => 4,
        (long, short) => {
            // A move covers at most 2 along an axis and 3 in all, and changes the square's colour.
            let least = long.div_ceil(2).max((long + short).div_ceil(3));
            least + (least + long + short) % 2
        }
    })
}

fn bishop_form((rows, cols): Point) -> Option<u64> {
    match (rows.abs(), cols.abs()) {
        (0, 0) => Some(0),
        (a, b) if a == b => Some(1),
        (a, b) => ((a + b) % 2 == 0).then_some(2),
    }
}

fn subjects() -> [(Subject, ClosedForm); 2] {
    [(knight(), knight_form), (bishop(), bishop_form)]
}

fn check(pairs: &[(Point, Point)]) {
    let (mut solver, map) = (solver(), Map::new(Board::INFINITE));
    for (Subject { piece, .. }, form) in subjects() {
        for &(from, to) in pairs {
            let found = solver.distance(&piece, &map, from, to).map(|answer| answer.distance());
            let expected = form((to.0 - from.0, to.1 - from.1));
            assert_eq!(found, Ok(expected), "the {piece}, {from:?} to {to:?}");
        }
    }
}

fn window(radius: i64) -> impl Iterator<Item = Point> {
    let side = 2 * radius + 1;
    Grid::new(side, side).squares().map(move |(row, col)| (row - radius, col - radius))
}

#[test]
fn the_closed_forms_match_bfs_far_from_any_edge() {
    let grid = Grid::new(121, 121);
    for (subject, form) in subjects() {
        let expected = grid.distances(&subject.moves, (60, 60));
        for (row, col) in window(40) {
            assert_eq!(form((row, col)), expected[grid.index((row + 60, col + 60))].map(u64::from));
        }
    }
}

#[test]
fn near_squares_match_the_closed_form() {
    check(&window(40).map(|to| ((0, 0), to)).collect::<Vec<_>>());
}

#[test]
fn squares_at_every_scale_match_the_closed_form() {
    let mut rng = Rng::with_seed(8);
    let mut square = || {
        let reach = [(); 2].map(|()| 10_i64.pow(rng.u32(0..=15)));
        (rng.i64(-reach[0]..=reach[0]), rng.i64(-reach[1]..=reach[1]))
    };
    check(&(0..5_000).map(|_| (square(), square())).collect::<Vec<_>>());
}

/// The distance changes its rule along the axes, the diagonals and the moves' own directions.
#[test]
fn far_squares_beside_each_ray_match_the_closed_form() {
    const ALONG: i64 = FARTHEST / 2 - 4;
    let beside =
        |(a, b): Point| window(4).map(move |(row, col)| (a * ALONG + row, b * ALONG + col));
    check(&window(2).flat_map(beside).map(|to| ((0, 0), to)).collect::<Vec<_>>());
}

#[test]
fn the_farthest_squares_match_the_closed_form() {
    let extremes = || window(1).map(|(row, col)| (row * FARTHEST, col * FARTHEST));
    check(&extremes().flat_map(|from| extremes().map(move |to| (from, to))).collect::<Vec<_>>());
}

#[test]
fn a_far_answer_comes_from_the_formula() {
    let map = Map::new(Board::INFINITE);
    let answer = solver().distance(&knight().piece, &map, (0, 0), (FARTHEST, 0)).unwrap();
    assert_eq!(answer.method(), Method::Formula);
}

#[test]
fn a_coordinate_past_the_limit_is_named() {
    let map = Map::new(Board::INFINITE);
    for far in [FARTHEST + 1, -FARTHEST - 1, i64::MAX, i64::MIN] {
        let error = solver().distance(&knight().piece, &map, (0, 0), (0, far)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit);
        assert!(error.to_string().contains(&far.to_string()), "{error}");
    }
}
