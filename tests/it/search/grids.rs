//! Distances and paths on boards small enough for the reference to search whole.

use fastrand::Rng;
use hoptable::{Board, ErrorKind, Map, Solver};

use super::scenes::{DENSITIES, likely_open, maze, scattered, shapes, walled};
use super::{check_query, subjects};
use crate::reference::Grid;
use crate::support::{Subject, map, random_square, solver, tables_to};

/// From one square to the farthest that it reaches, and to random ones, open or not.
fn check_grid(solver: &mut Solver, subject: &Subject, grid: &Grid, map: &Map, rng: &mut Rng) {
    let from = likely_open(grid, rng);
    let expected = grid.distances(&subject.moves, from);
    let farthest = grid.squares().max_by_key(|&to| expected[grid.index(to)]).unwrap();
    for to in [farthest, likely_open(grid, rng), likely_open(grid, rng), random_square(grid, rng)] {
        check_query(solver, subject, map, (from, to), expected[grid.index(to)].map(u64::from));
    }
}

#[test]
fn every_pair_agrees_with_bfs_for_every_set_of_walls_on_tiny_boards() {
    let mut solver = solver();
    for subject in subjects() {
        for shape in [(1, 1), (1, 4), (2, 4), (4, 2), (3, 3)] {
            for walls in 0..1 << (shape.0 * shape.1) {
                let grid = walled(shape, |(row, col)| walls >> (row * shape.1 + col) & 1 == 1);
                let map = map(&grid);
                for from in grid.squares() {
                    for (to, moves) in grid.squares().zip(grid.distances(&subject.moves, from)) {
                        check_query(&mut solver, &subject, &map, (from, to), moves.map(u64::from));
                    }
                }
            }
        }
    }
}

#[test]
fn one_solver_agrees_with_bfs_over_changing_boards_densities_and_pieces() {
    let (mut solver, mut rng, subjects) = (solver(), Rng::with_seed(1), subjects());
    let mut shapes = shapes();
    for percent in DENSITIES {
        rng.shuffle(&mut shapes);
        for (index, &shape) in shapes.iter().enumerate() {
            let grid = scattered(shape, percent, &mut rng);
            // A piece stays for a few boards, so that state kept for it meets another shape.
            let subject = &subjects[index / 4 % subjects.len()];
            check_grid(&mut solver, subject, &grid, &map(&grid), &mut rng);
        }
    }
}

#[test]
fn mazes_agree_with_bfs() {
    let (mut solver, mut rng) = (solver(), Rng::with_seed(2));
    for subject in subjects() {
        for (rooms, width) in [((40, 40), 1), ((30, 45), 2), ((3, 60), 3), ((25, 20), 8)] {
            let grid = maze(rooms, width, &mut rng);
            let map = map(&grid);
            (0..8).for_each(|_| check_grid(&mut solver, &subject, &grid, &map, &mut rng));
        }
    }
}

#[test]
fn walls_set_and_cleared_between_queries_take_effect() {
    let (mut solver, mut rng) = (solver(), Rng::with_seed(3));
    for subject in subjects() {
        for shape in [(6, 6), (3, 40), (17, 33)] {
            let mut live = map(&Grid::new(shape.0, shape.1));
            // The walls grow dense, thin out again, and at last are all gone.
            for percent in [30, 70, 10, 0].into_iter().flat_map(|percent| [percent; 60]) {
                for _ in 0..shape.0 * shape.1 / 8 {
                    let square = (rng.i64(0..shape.0), rng.i64(0..shape.1));
                    let block = rng.u32(0..100) < percent;
                    if block { live.block(square) } else { live.unblock(square) }.unwrap();
                }
                let grid = walled(shape, |square| live.is_blocked(square));
                check_grid(&mut solver, &subject, &grid, &live, &mut rng);
            }
        }
    }
}

#[test]
fn a_query_gives_one_path_whatever_the_solver_has_loaded_or_done() {
    let (mut used, mut rng, small) = (solver(), Rng::with_seed(4), tables_to(20));
    for subject in subjects() {
        for shape in [(4, 4), (8, 8), (3, 30), (20, 20), (70, 70), (40, 520)] {
            for percent in DENSITIES {
                let grid = scattered(shape, percent, &mut rng);
                let (map, from) = (map(&grid), likely_open(&grid, &mut rng));
                let expected = grid.distances(&subject.moves, from);
                let to = likely_open(&grid, &mut rng);
                let moves = expected[grid.index(to)].map(u64::from);
                let path = |solver: &mut _| check_query(solver, &subject, &map, (from, to), moves);
                let first = path(&mut Solver::new());
                check_grid(&mut used, &subject, &grid, &map, &mut rng);
                assert_eq!(path(&mut used), first, "a used solver, {map:?}");
                assert_eq!(path(&mut solver()), first, "tables to 500, {map:?}");
                let mut with_small = Solver::new().with_tables(small.clone());
                assert_eq!(path(&mut with_small), first, "tables to 20, {map:?}");
            }
        }
    }
}

#[test]
fn a_repeated_wall_is_harmless_and_one_off_the_board_is_named() {
    let mut map = Map::new(Board::square(8).unwrap());
    map.block((1, 2)).unwrap();
    map.block((1, 2)).unwrap();
    assert_eq!((map.wall_count(), map.is_blocked((1, 2))), (1, true));
    let error = map.block((8, 3)).unwrap_err();
    assert!(error.kind() == ErrorKind::Input && error.to_string().contains("8,3"), "{error}");
}
