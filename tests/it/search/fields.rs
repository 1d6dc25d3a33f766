//! Fields, square by square.

use fastrand::Rng;
use hoptable::{Board, FieldOptions, Map, Square};

use super::scenes::{DENSITIES, likely_open, maze, scattered, shapes};
use super::subjects;
use super::unbounded::place;
use crate::reference::Point;
use crate::support::{knight, map, nearest, random_square, reversed, signed, solver};

#[test]
fn fields_from_and_toward_several_squares_agree_with_bfs() {
    let (mut solver, mut rng) = (solver(), Rng::with_seed(5));
    let mut grids = vec![maze((30, 30), 2, &mut rng), maze((10, 25), 5, &mut rng)];
    for shape in shapes() {
        grids.extend([0; 2].map(|_| scattered(shape, rng.choice(DENSITIES).unwrap(), &mut rng)));
    }
    rng.shuffle(&mut grids);
    for subject in subjects() {
        for grid in &grids {
            let mut sources = vec![likely_open(grid, &mut rng)];
            sources.extend((0..rng.usize(0..3)).map(|_| random_square(grid, &mut rng)));
            let (toward, most) = (rng.bool(), rng.bool().then(|| rng.u32(0..12)));
            let moves = if toward { reversed(&subject.moves) } else { subject.moves.clone() };
            let expected = nearest(grid, &moves, &sources, most.unwrap_or(u32::MAX));

            let (map, piece) = (map(grid), &subject.piece);
            let squares: Vec<Square> = sources.iter().map(|&source| source.into()).collect();
            let options = FieldOptions::new().toward(toward);
            let options = most.map_or(options, |most| options.max_moves(most));
            let field = solver.field(piece, &map, &squares, options).unwrap();
            let query = format!("the {piece} on {map:?}, {sources:?}, toward {toward}, {most:?}");
            let window = (field.origin(), field.rows() as i64, field.cols() as i64);
            assert_eq!(window, (Square::new(0, 0), grid.rows, grid.cols), "{query}");
            for ((at, moves), &cell) in grid.squares().zip(expected).zip(field.as_slice()) {
                assert_eq!((field.get(at), cell), (moves, signed(moves)), "{at:?} for {query}");
            }
            assert_eq!([(-1, 0), (0, grid.cols)].map(|off| field.get(off)), [None; 2]);
        }
    }
}

#[test]
fn a_bounded_field_on_an_infinite_or_huge_board_agrees_with_bfs() {
    const MOST: u32 = 9;
    let (mut solver, mut rng, subject) = (solver(), Rng::with_seed(6), knight());
    let huge = Board::square(1_000_000_000).unwrap();
    // The moves cannot reach a side of the grid, except where that is the huge board's own edge.
    for (board, corner, sources) in [
        (Board::INFINITE, (-999_999_999_999_000, -30), [(25, 25), (30, 37)]),
        (huge, (500_000_000, 7_000), [(25, 25), (30, 37)]),
        (huge, (0, 0), [(0, 0), (3, 20)]),
    ] {
        for percent in DENSITIES {
            let grid = scattered((60, 60), percent, &mut rng);
            let shift = |(row, col): Point| Square::new(corner.0 + row, corner.1 + col);
            let (map, options) = (place(&grid, board, corner), FieldOptions::new().max_moves(MOST));
            let field = solver.field(&subject.piece, &map, &sources.map(shift), options).unwrap();
            let expected = nearest(&grid, &subject.moves, &sources, MOST);
            let found: Vec<_> = grid.squares().map(|at| field.get(shift(at))).collect();
            assert_eq!(found, expected, "{map:?} at {corner:?}");
        }
    }
}

#[test]
fn a_field_without_end_or_from_off_the_board_is_refused() {
    let small = Board::square(8).unwrap();
    for (board, source, cause) in [(Board::INFINITE, (0, 0), "moves"), (small, (8, 3), "8,3")] {
        let (mut solver, map) = (solver(), Map::new(board));
        let field = solver.field(&knight().piece, &map, &[source.into()], FieldOptions::new());
        assert!(field.is_err_and(|error| error.to_string().contains(cause)), "{board}");
    }
}
