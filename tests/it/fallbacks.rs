//! Queries that no table covers: walls, boards past the limit, and riders on long rectangles.

use fastrand::Rng;
use hoptable::{Board, Map, Method, Solver};

use crate::reference::Grid;
use crate::support::{bishop, check_solver, knight, sample, solver, tables_to};

#[test]
fn every_pair_on_small_rectangles_matches_bfs_past_the_limit() {
    let mut solver = Solver::new().with_tables(tables_to(2));
    for rows in 1..=9 {
        for cols in 1..=9 {
            let grid = Grid::new(rows, cols);
            for subject in [knight(), bishop()] {
                check_solver(&mut solver, &subject, &grid, &grid.squares().collect::<Vec<_>>());
            }
        }
    }
}

#[test]
fn bishop_matches_bfs_on_rectangles_around_the_last_that_its_table_covers() {
    let (mut solver, mut rng) = (solver(), Rng::with_seed(5));
    for rows in 1..=34 {
        for cols in 31..=38 {
            let grid = Grid::new(rows, cols);
            check_solver(&mut solver, &bishop(), &grid, &sample(&grid, 8, &mut rng));
        }
    }
}

#[test]
fn large_and_thin_boards_past_the_tables_match_bfs() {
    let (mut solver, mut rng) = (solver(), Rng::with_seed(6));
    for (rows, cols) in [(501, 501), (1, 600), (2, 501), (3, 2000), (700, 4), (5, 900)] {
        let grid = Grid::new(rows, cols);
        let mut squares = sample(&grid, 2, &mut rng);
        squares.push((1.min(rows - 1), 1));
        check_solver(&mut solver, &knight(), &grid, &squares);
    }
    for (rows, cols) in [(2, 500), (3, 499), (600, 7)] {
        let grid = Grid::new(rows, cols);
        check_solver(&mut solver, &bishop(), &grid, &sample(&grid, 8, &mut rng));
    }
}

#[test]
fn a_distance_too_long_for_16_bits_does_not_wrap() {
    let map = Map::new(Board::new(2, 140_001).unwrap());
    let answer = solver().distance(&knight().piece, &map, (0, 0), (0, 140_000)).unwrap();
    assert_eq!(answer.distance(), Some(70_000));
}

/// One solver serves every map, so that state left over from a search would show.
#[test]
fn random_walls_match_bfs() {
    let (mut solver, mut rng) = (solver(), Rng::with_seed(7));
    for round in 0..300 {
        let most = if round % 20 == 0 { 80 } else { 14 };
        let mut grid = Grid::new(rng.i64(1..=most), rng.i64(1..=most));
        let percent = rng.u32(1..70);
        for square in grid.squares() {
            if rng.u32(0..100) < percent {
                grid.block(square);
            }
        }
        for subject in [knight(), bishop()] {
            check_solver(&mut solver, &subject, &grid, &sample(&grid, 8, &mut rng));
        }
    }
}

#[test]
fn a_query_with_walls_is_searched_unless_only_tables_are_allowed() {
    let piece = knight().piece;
    let mut map = Map::new(Board::square(6).unwrap());
    map.block((1, 2)).unwrap();
    let answer = solver().distance(&piece, &map, (0, 0), (5, 5)).unwrap();
    assert_eq!((answer.distance(), answer.method()), (Some(4), Method::Search));
    assert!(solver().table_only(true).distance(&piece, &map, (0, 0), (5, 5)).is_err());
}
