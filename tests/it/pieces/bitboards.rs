//! The bitboard handle, and the solver's use of it, on every board of up to 128 squares.

use fastrand::Rng;
use hoptable::{Bitboard, Board, Piece, Solver};

use super::subjects;
use crate::occupancy::{between, occupancy, plain_distance, square};
use crate::reference::{Grid, Point};
use crate::support::{board, map};

fn shapes() -> impl Iterator<Item = Point> {
    (1..=128).flat_map(|rows| (1..=128 / rows).map(move |cols| (rows, cols)))
}

#[test]
fn distances_match_plain_bfs_on_every_shape() {
    let (mut rng, mut solver) = (Rng::with_seed(17), Solver::new());
    for subject in subjects(12, 17) {
        for shape @ (rows, cols) in shapes() {
            let handle = Bitboard::new(&subject.piece, board(&Grid::new(rows, cols))).unwrap();
            for _ in 0..6 {
                let ends @ [from, to] = [(); 2].map(|()| rng.usize(..(rows * cols) as usize));
                let occupied = occupancy(&mut rng);
                let expected = plain_distance(&subject, shape, occupied, ends);
                let case = || format!("{handle:?} from {from} to {to} among {occupied:#x}");
                assert_eq!(handle.distance(from, to, occupied), Ok(expected), "{}", case());

                let walls = map(&between(shape, occupied, ends));
                let [from, to] = ends.map(|end| square(shape, end));
                let solved = solver.distance(&subject.piece, &walls, from, to).unwrap();
                assert_eq!(solved.distance(), expected.map(u64::from), "solver, {}", case());
            }
        }
    }
}

#[test]
fn the_squares_within_reach_are_those_whose_distance_is_small_enough() {
    let mut rng = Rng::with_seed(18);
    let boards = [(8, 8), (9, 9), (10, 9), (8, 10), (8, 16), (1, 128), (64, 1), (5, 13), (2, 2)];
    for subject in subjects(12, 18) {
        for shape @ (rows, cols) in boards {
            let handle = Bitboard::new(&subject.piece, board(&Grid::new(rows, cols))).unwrap();
            let squares = (rows * cols) as usize;
            let (from, occupied) = (rng.usize(..squares), occupancy(&mut rng));
            let distances: Vec<_> = (0..squares)
                .map(|to| plain_distance(&subject, shape, occupied, [from, to]))
                .collect();
            for moves in [0, 1, 2, 3, 7, u32::MAX] {
                let near = (0..squares).filter(|&to| distances[to].is_some_and(|d| d <= moves));
                let expected = near.fold(0, |all, to| all | 1 << to);
                let found = handle.within(from, moves, occupied);
                assert_eq!(found, Ok(expected), "{handle:?}, {moves} from {from}, {occupied:#x}");
            }
        }
    }
}

#[test]
fn the_solver_follows_walls_that_come_and_go() {
    let (mut solver, rook) = (Solver::new(), "rook".parse::<Piece>().unwrap());
    let mut map = map(&Grid::new(1, 128));
    let mut distance = |map: &_| solver.distance(&rook, map, (0, 0), (0, 127)).unwrap().distance();
    for wall in [0, 63, 64, 127] {
        map.block((0, wall)).unwrap();
        map.block((0, wall)).unwrap();
        assert_eq!(distance(&map.clone()), None, "a wall on {wall}");
        map.unblock((0, wall)).unwrap();
        assert_eq!(distance(&map), Some(1));
    }
}

#[test]
fn a_large_board_and_an_index_off_the_board_are_errors() {
    let knight = Piece::knight();
    for board in [Board::new(1, 129).unwrap(), Board::square(12).unwrap(), Board::INFINITE] {
        let error = Bitboard::new(&knight, board).unwrap_err().to_string();
        assert!(error.ends_with("the limit is 128 squares"), "{error}");
    }
    let handle = Bitboard::new(&knight, Board::new(10, 9).unwrap()).unwrap();
    let error = handle.distance(0, 90, 0_u64).unwrap_err();
    assert_eq!(error.to_string(), "index 90 is off the 10x9 board (indices run from 0 to 89)");
    assert_eq!(handle.distance(usize::MAX, 0, 0_u64).unwrap_err().index(), usize::MAX);
    assert_eq!(handle.within(128, 1, 0_u64).unwrap_err().index(), 128);
}
