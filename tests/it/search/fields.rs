//! Fields, square by square.

use fastrand::Rng;
use hoptable::{Board, Field, FieldOptions, Map, Square};

use super::scenes::{DENSITIES, likely_open, maze, scattered, shapes};
use super::subjects;
use super::unbounded::place;
use crate::reference::{Grid, Point};
use crate::support::{knight, map, nearest, random_square, reversed, signed, solver};

/// The field must lie on the grid, and have these distances whichever way it is read.
fn assert_holds(field: &Field, grid: &Grid, expected: &[Option<u32>], query: &str) {
    let Square { row: top, col: left } = field.origin();
    let (rows, cols) = (top..top + field.rows() as i64, left..left + field.cols() as i64);
    let inside = grid.squares().filter(|(row, col)| rows.contains(row) && cols.contains(col));
    let cells: Vec<_> = inside.map(|at| signed(expected[grid.index(at)])).collect();
    assert_eq!(field.as_slice(), cells, "{query}");
    assert_eq!(grid.squares().map(|at| field.get(at)).collect::<Vec<_>>(), expected, "{query}");
}

#[test]
fn a_cropped_field_spans_only_what_its_moves_can_reach() {
    let (mut solver, mut rng, subject) = (solver(), Rng::with_seed(7), knight());
    // The empty board is read from a table.
    for percent in [0, 10, 40] {
        let grid = scattered((70, 90), percent, &mut rng);
        let map = map(&grid);
        for _ in 0..40 {
            let (source @ (row, col), most) = (random_square(&grid, &mut rng), rng.u32(0..7));
            let options = FieldOptions::new().max_moves(most).crop(true);
            let field = solver.field(&subject.piece, &map, &[source.into()], options).unwrap();
            let query = format!("{most} moves from {source:?} on {map:?}");
            assert_holds(field, &grid, &nearest(&grid, &subject.moves, &[source], most), &query);

            let reach = 2 * i64::from(most);
            let span = |at: i64, side| ((at + reach + 1).min(side) - (at - reach).max(0)) as usize;
            let expected = (span(row, grid.rows), span(col, grid.cols));
            assert_eq!((field.rows(), field.cols()), expected, "{query}");
        }
    }
}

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
            for ((at, &moves), &cell) in grid.squares().zip(&expected).zip(field.as_slice()) {
                assert_eq!((field.get(at), cell), (moves, signed(moves)), "{at:?} for {query}");
            }
            assert_eq!([(-1, 0), (0, grid.cols)].map(|off| field.get(off)), [None; 2]);

            let cropped = solver.field(piece, &map, &squares, options.crop(true)).unwrap();
            assert_holds(cropped, grid, &expected, &query);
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
