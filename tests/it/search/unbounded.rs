//! Walls on infinite and huge boards, against BFS on a window with room to go round them.

use fastrand::Rng;
use hoptable::{Board, ErrorKind, Map, Solver};

use super::scenes::{DENSITIES, walled};
use super::{check_query, subjects};
use crate::named::leaps;
use crate::reference::{Grid, Point, symmetric};
use crate::support::{knight, leaper, solver, subject};

const HUGE: i64 = 1_000_000_000;
const FAR: i64 = 999_999_999_999_000;

/// The board with the grid's walls, the grid's top left square being at `corner`.
pub fn place(grid: &Grid, board: Board, corner: Point) -> Map {
    let mut map = Map::new(board);
    for (row, col) in grid.squares().filter(|&square| !grid.is_open(square)) {
        map.block((corner.0 + row, corner.1 + col)).unwrap();
    }
    map
}

fn huge() -> Board {
    Board::square(HUGE as u64).unwrap()
}

#[test]
fn ends_among_walls_agree_with_bfs_on_a_window() {
    const SIDE: i64 = 120;
    const PATCH: i64 = 16;
    let (mut solver, mut rng) = (solver(), Rng::with_seed(7));
    let middle = (SIDE - PATCH) / 2;
    // The board, the window's place on it, and where in the window the walls and the ends begin.
    let cases = [
        (Board::INFINITE, (-60, -60), middle),
        (Board::INFINITE, (FAR, -FAR), middle),
        (huge(), (HUGE / 2, HUGE / 3), middle),
        (huge(), (0, 0), 0),
        (huge(), (HUGE - SIDE, HUGE - SIDE), SIDE - PATCH),
    ];
    for subject in subjects() {
        for (board, corner, start) in cases {
            for percent in DENSITIES {
                let patch = start..start + PATCH;
                let grid = walled((SIDE, SIDE), |(row, col)| {
                    patch.contains(&row) && patch.contains(&col) && rng.u32(0..100) < percent
                });
                let map = place(&grid, board, corner);
                let mut pick = || (rng.i64(patch.clone()), rng.i64(patch.clone()));
                let shift = |(row, col): Point| (corner.0 + row, corner.1 + col);
                for from in [pick(), pick(), pick()] {
                    let expected = grid.distances(&subject.moves, from);
                    for to in [(); 5].map(|()| pick()) {
                        let moves = expected[grid.index(to)].map(u64::from);
                        check_query(&mut solver, &subject, &map, (shift(from), shift(to)), moves);
                    }
                }
            }
        }
    }
}

/// Sorting the distant walls would take more than the work limit. They share the patch's rows and
/// columns, and the patch changes after the map has sorted its walls.
#[test]
fn distant_walls_cost_a_query_nothing() {
    const SIDE: i64 = 100;
    const PATCH: std::ops::Range<i64> = 44..56;
    let (mut solver, mut rng) = (solver().work_limit(700_000), Rng::with_seed(10));
    let mut map = Map::new(Board::INFINITE);
    for _ in 0..50_000 {
        let (along, across) = (rng.i64(HUGE..2 * HUGE), rng.i64(0..SIDE));
        map.block((along, across)).unwrap();
        map.block((across, -along)).unwrap();
    }
    for percent in [20, 10, 0, 15] {
        let in_patch = |at: Point| PATCH.contains(&at.0) && PATCH.contains(&at.1);
        let grid = walled((SIDE, SIDE), |at| in_patch(at) && rng.u32(0..100) < percent);
        for at in grid.squares() {
            if grid.is_open(at) { map.unblock(at) } else { map.block(at) }.unwrap();
        }
        for subject in subjects() {
            let mut pick = || (rng.i64(PATCH), rng.i64(PATCH));
            let from = pick();
            let expected = grid.distances(&subject.moves, from);
            for to in [(); 4].map(|()| pick()) {
                let moves = expected[grid.index(to)].map(u64::from);
                check_query(&mut solver, &subject, &map, (from, to), moves);
            }
        }
    }
    // The only shortest way runs between the walls' rows, and meets one wall of its own.
    let (knight, to) = (knight().piece, (4 * HUGE, 8 * HUGE));
    map.block((HUGE, 2 * HUGE)).unwrap();
    let answer = solver.distance(&knight, &map, (100, 200), to).unwrap();
    assert_eq!(answer.distance(), Some(4 * HUGE as u64 - 100 + 2));
}

/// Once the gap is wide, widening it by four columns adds two knight moves and changes no detour.
#[test]
fn walls_round_far_ends_cost_the_knight_what_they_cost_nearer() {
    const GAP: i64 = 200;
    let (mut solver, mut rng, knight) = (solver(), Rng::with_seed(8), knight());
    let (from, to) = ((30, 30), (34, 30 + GAP));
    let near = |a: Point, b: Point| a != b && (a.0 - b.0).abs().max((a.1 - b.1).abs()) <= 5;
    for percent in DENSITIES.repeat(4) {
        let grid = walled((64, GAP + 60), |at| {
            (near(at, from) || near(at, to)) && rng.u32(0..100) < percent
        });
        let moves = grid.distances(&knight.moves, from)[grid.index(to)].map(u64::from);
        for (board, extra) in [(Board::INFINITE, 4000), (Board::INFINITE, FAR), (huge(), HUGE / 2)]
        {
            let stretch = |(row, col): Point| (row, if col > GAP / 2 { col + extra } else { col });
            let mut map = Map::new(board);
            for wall in grid.squares().filter(|&square| !grid.is_open(square)) {
                map.block(stretch(wall)).unwrap();
            }
            let expected = moves.map(|moves| moves + extra as u64 / 2);
            let answer = solver.distance(&knight.piece, &map, from, stretch(to));
            assert_eq!(answer.map(|answer| answer.distance()), Ok(expected), "{map:?}, {extra}");
            if extra < HUGE / 2 {
                check_query(&mut solver, &knight, &map, (from, stretch(to)), expected);
            }
        }
    }
}

#[test]
fn a_wall_midway_on_the_only_shortest_path_forces_a_detour() {
    let mut solver = solver();
    for subject in subjects() {
        let step = subject.moves.iter().map(|option| option.step).max().unwrap();
        let along = |steps: i64| (steps * step.0, steps * step.1);
        let in_window = |steps| (along(steps).0 + 40, along(steps).1 + 40);
        let reference = |grid: &Grid| {
            grid.distances(&subject.moves, in_window(0))[grid.index(in_window(20))].unwrap()
        };
        let detour = reference(&walled((120, 120), |at| at == in_window(10)))
            - reference(&Grid::new(120, 120));
        let (mut map, to) = (Map::new(Board::INFINITE), along(FAR / 4));
        let mut distance =
            |map: &Map| solver.distance(&subject.piece, map, (0, 0), to).unwrap().distance();
        let expected = distance(&map).map(|moves| moves + u64::from(detour));
        map.block(along(FAR / 8)).unwrap();
        assert_eq!(distance(&map), expected, "the {}", subject.piece);
    }
}

#[test]
fn an_enclosed_end_is_unreachable_however_far_the_other() {
    let ring = |(row, col): Point| (row - 20).abs().max((col - 20).abs());
    let cell = walled((41, 41), |at| (6..=10).contains(&ring(at)));
    let mut solver = solver();
    for subject in subjects() {
        for (board, far) in [(Board::INFINITE, (FAR, -FAR)), (huge(), (HUGE - 2, HUGE / 2))] {
            let map = place(&cell, board, (0, 0));
            check_query(&mut solver, &subject, &map, ((20, 20), far), None);
            check_query(&mut solver, &subject, &map, (far, (20, 20)), None);
        }
    }
}

#[test]
fn a_path_too_long_to_hold_is_refused() {
    let (mut solver, map) = (solver(), Map::new(Board::INFINITE));
    let route = solver.path(&knight().piece, &map, (0, 0), (16_000_001, 32_000_002));
    assert_eq!(route.err().map(|error| error.kind()), Some(ErrorKind::Limit));
}

#[test]
fn a_spent_work_limit_is_named_and_leaves_the_solver_sound() {
    let (mut solver, knight) = (Solver::new().work_limit(1_000), knight());
    let map = place(&walled((2_000, 2), |_| true), Board::INFINITE, (-1_000, 0));
    let error = solver.distance(&knight.piece, &map, (0, -3), (0, 5)).unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.to_string().contains("work limit of 1000"));
    check_query(&mut solver.work_limit(u64::MAX), &knight, &map, ((0, -3), (2, -7)), Some(2));
}

/// Their distances repeat too late for a formula, so near ends are searched square by square.
#[test]
fn long_leaps_agree_with_bfs_near_a_corner_and_are_refused_far_off() {
    let (mut solver, mut rng) = (Solver::new(), Rng::with_seed(9));
    let one_way = leaper(leaps(&[(31, 30), (-32, 1), (2, -29), (-17, -18), (0, 31)]));
    for subject in [subject("22,23", symmetric((22, 23), 1)), one_way] {
        // No path of up to eight moves leaves the grid.
        let grid = walled((300, 300), |at| at != (5, 9) && rng.u32(0..100) < 10);
        let (map, expected) =
            (place(&grid, huge(), (0, 0)), grid.distances(&subject.moves, (5, 9)));
        let near = grid.squares().filter(|&to| expected[grid.index(to)].is_some_and(|d| d <= 8));
        for to in near.step_by(5) {
            let moves = expected[grid.index(to)].map(u64::from);
            check_query(&mut solver, &subject, &map, ((5, 9), to), moves);
        }
        let mut limited = Solver::new().work_limit(100_000);
        let far = limited.distance(&subject.piece, &map, (5, 9), (HUGE / 2, HUGE / 3));
        assert!(far.is_err_and(|error| error.to_string().contains("work limit")));
    }
    let (even, infinite) = (subject("29,31", symmetric((29, 31), 1)), Map::new(Board::INFINITE));
    check_query(&mut solver, &even, &infinite, ((0, 0), (FAR, 1)), None);
    check_query(&mut solver, &even, &infinite, ((0, 0), (2, -2)), Some(2));
    let stuck = place(&walled((32, 32), |at| at != (0, 0)), huge(), (0, 0));
    check_query(&mut solver, &even, &stuck, ((0, 0), (HUGE / 2, HUGE / 2)), None);
}
