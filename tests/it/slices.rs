//! Slices of queries, whose vector loop has a body, a tail and a path for bad entries.

use fastrand::Rng;
use hoptable::ErrorKind;

use crate::reference::Grid;
use crate::support::{TABLES, bishop, board, knight, query, random_square, signed};

const SIZES: [(i64, i64); 7] = [(1, 1), (3, 3), (8, 8), (6, 9), (128, 128), (3, 499), (500, 500)];

fn random_queries(grid: &Grid, count: usize, rng: &mut Rng) -> Vec<[u32; 4]> {
    (0..count).map(|_| query(random_square(grid, rng), random_square(grid, rng))).collect()
}

#[test]
fn a_slice_of_any_length_agrees_with_single_lookups() {
    let mut rng = Rng::with_seed(3);
    for (rows, cols) in SIZES {
        let grid = Grid::new(rows, cols);
        for subject in [Some(knight()), (rows == cols).then(bishop)].into_iter().flatten() {
            let lookup = TABLES.lookup(&subject.piece, board(&grid)).unwrap();
            for length in (0..=70).chain([255, 256, 257, 1023, 1025, 20_001]) {
                let queries = random_queries(&grid, length, &mut rng);
                let mut out = vec![i32::MIN; length];
                lookup.distances(&queries, &mut out).unwrap();
                for (&[a, b, c, d], found) in queries.iter().zip(out) {
                    let expected = signed(lookup.distance((a, b), (c, d)).unwrap());
                    assert_eq!(found, expected, "{rows}x{cols}, {a},{b} to {c},{d} of {length}");
                }
            }
        }
    }
}

#[test]
fn a_square_off_the_board_is_named_wherever_it_stands_in_a_slice() {
    let mut rng = Rng::with_seed(4);
    for (rows, cols) in SIZES {
        let grid = Grid::new(rows, cols);
        let lookup = TABLES.lookup(&knight().piece, board(&grid)).unwrap();
        for length in [1, 7, 8, 16, 33, 70, 300] {
            let good = random_queries(&grid, length, &mut rng);
            for (place, field) in (0..length).flat_map(|place| (0..4).map(move |f| (place, f))) {
                let side = [rows, cols][field % 2] as u32;
                // Values that a narrowing or a signed comparison would let through.
                for bad in [side, 1 << 15, 1 << 16, 1 << 31, u32::MAX] {
                    let mut queries = good.clone();
                    queries[place][field] = bad;
                    let error = lookup.distances(&queries, &mut vec![0; length]).unwrap_err();
                    let square = &queries[place][field / 2 * 2..];
                    assert_eq!(error.kind(), ErrorKind::Input);
                    let name = format!("{},{}", square[0], square[1]);
                    assert!(error.to_string().contains(&name), "{name}: {error}");
                }
            }
        }
    }
}

#[test]
fn slices_of_unequal_length_are_refused() {
    let lookup = TABLES.lookup(&knight().piece, board(&Grid::new(8, 8))).unwrap();
    for length in [0, 15, 17] {
        let error = lookup.distances(&[[0; 4]; 16], &mut vec![0; length]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input);
    }
}
