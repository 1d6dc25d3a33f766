//! Tables and search on finite boards.

use fastrand::Rng;
use hoptable::{FieldOptions, Solver};

use super::{flipped, leaper, mirrored, only_leaps, random, subjects, table};
use crate::reference::{Grid, symmetric};
use crate::search::check_query;
use crate::search::scenes::{likely_open, scattered};
use crate::support::{Subject, board, check_table, map, reversed, sample, signed};

#[test]
fn all_pairs_on_all_rectangles_to_14_agree_with_bfs() {
    for subject in subjects(8, 1) {
        let tables = table(&subject.piece, 14);
        assert!(tables.contents().all(|info| info.covers_rectangles()), "{}", subject.piece);
        for (row, col) in Grid::new(14, 14).squares() {
            let grid = Grid::new(row + 1, col + 1);
            check_table(&tables, &subject, &grid, grid.squares());
        }
    }
}

#[test]
fn tables_agree_with_bfs_on_large_and_thin_boards_for_both_players() {
    let mut rng = Rng::with_seed(2);
    for subject in subjects(10, 2) {
        // Lookups change their layout above a side of 128.
        let limit = if only_leaps(&subject) { 135 } else { 48 };
        let (tables, side) = (table(&subject.piece, limit), i64::from(limit));
        let mut shapes = vec![(side, side), (31, 31), (9, 9)];
        if only_leaps(&subject) {
            shapes.extend((1..=8).flat_map(|width| [(width, side), (side, width)]));
        }
        for subject in [flipped(&subject), subject] {
            for &(rows, cols) in &shapes {
                let grid = Grid::new(rows, cols);
                check_table(&tables, &subject, &grid, sample(&grid, 2, &mut rng));
            }
        }
    }
}

#[test]
fn a_table_serves_the_mirror_images_of_its_piece() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..20 {
        let Subject { piece, moves } = random::leaper(&mut rng);
        let tables = table(&piece, 130);
        for signs in [(1, -1), (-1, 1), (-1, -1)] {
            let image = leaper(mirrored(&moves, signs));
            for grid in [Grid::new(7, 10), Grid::new(130, 6), Grid::new(5, 129)] {
                check_table(&tables, &image, &grid, sample(&grid, 4, &mut rng));
            }
        }
    }
}

#[test]
fn a_thin_board_may_take_many_more_moves_than_a_wide_one() {
    let subject = leaper([symmetric((0, 1), 1), symmetric((4, 4), 1)].concat());
    let (tables, grid) = (table(&subject.piece, 190), Grid::new(1, 190));
    let lookup = tables.lookup(&subject.piece, board(&grid)).unwrap();
    assert_eq!(lookup.distance((0, 0), (0, 63)), Ok(Some(63)));
    check_table(&tables, &subject, &grid, grid.squares());
}

#[test]
fn distances_paths_and_fields_agree_with_bfs_with_and_without_walls() {
    let shapes = [(5, 6), (9, 9), (1, 70), (2, 150), (140, 3), (7, 65), (33, 33), (70, 90)];
    let (mut solver, mut rng) = (Solver::new(), Rng::with_seed(4));
    for subject in subjects(20, 4) {
        for (shape, percent) in shapes.iter().flat_map(|&shape| [0, 3, 15, 40].map(|p| (shape, p)))
        {
            let turned = rng.bool().then(|| flipped(&subject));
            let subject @ Subject { piece, moves } = turned.as_ref().unwrap_or(&subject);
            let grid = scattered(shape, percent, &mut rng);
            let (map, centre) = (map(&grid), likely_open(&grid, &mut rng));
            for toward in [false, true] {
                let moves = if toward { reversed(moves) } else { moves.clone() };
                let expected = grid.distances(&moves, centre);
                let options = FieldOptions::new().toward(toward);
                let field = solver.field(piece, &map, &[centre.into()], options).unwrap();
                assert!(
                    field.as_slice().iter().copied().eq(expected.iter().copied().map(signed)),
                    "field of the {piece} on {map:?} at {centre:?}, toward {toward}"
                );
                // A piece that reaches few squares would otherwise be asked only for the others.
                let reached: Vec<_> =
                    grid.squares().filter(|&at| expected[grid.index(at)].is_some()).collect();
                let mut others = vec![likely_open(&grid, &mut rng)];
                others.extend((0..3).filter_map(|_| rng.choice(&reached)));
                for other in others {
                    let ends = if toward { (other, centre) } else { (centre, other) };
                    let expected = expected[grid.index(other)].map(u64::from);
                    check_query(&mut solver, subject, &map, ends, expected);
                }
            }
        }
    }
}
