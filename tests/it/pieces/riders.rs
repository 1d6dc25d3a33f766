//! Riders on rectangles.

use fastrand::Rng;
use hoptable::{Board, Generator, Piece, Solver, Tables};

use super::{flipped, subjects, table};
use crate::reference::{Grid, UNLIMITED};
use crate::support::{Subject, check_solver, check_table, mirrored, sample, subject};

fn riders(count: usize, seed: u64) -> impl Iterator<Item = Subject> {
    let rides = |subject: &Subject| subject.moves.iter().any(|way| way.range == UNLIMITED);
    subjects(count, seed).into_iter().filter(rides)
}

#[test]
fn a_table_agrees_with_bfs_on_rectangles_to_32_for_both_players() {
    let mut rng = Rng::with_seed(11);
    for subject in riders(24, 11) {
        let tables = table(&subject.piece, rng.u32(32..=36));
        for subject in [flipped(&subject), subject] {
            let mut shapes = vec![(32, 31), (8, 10), (10, 9)];
            shapes.extend((1..=4).flat_map(|width| [(width, 32), (32, width)]));
            shapes.extend((0..6).map(|_| (rng.i64(1..=32), rng.i64(1..=32))));
            for (rows, cols) in shapes {
                let grid = Grid::new(rows, cols);
                check_table(&tables, &subject, &grid, sample(&grid, 3, &mut rng));
            }
        }
    }
}

#[test]
fn a_table_serves_the_mirror_images_of_a_one_way_rider() {
    let mut moves = crate::named::leaps(&[(-1, 1), (0, -1), (1, 0)]);
    moves[0].range = UNLIMITED;
    let tables = table(&"frBlWbW".parse().unwrap(), 33);
    let images = ["frBlWbW", "flBrWbW", "brBlWfW", "blBrWfW"];
    for (text, signs) in images.into_iter().zip([(1, 1), (1, -1), (-1, 1), (-1, -1)]) {
        for grid in [Grid::new(7, 10), Grid::new(32, 3)] {
            check_table(&tables, &subject(text, mirrored(&moves, signs)), &grid, grid.squares());
        }
    }
}

#[test]
fn the_search_agrees_with_bfs_on_every_rectangle_to_9() {
    let mut solver = Solver::new();
    for subject in riders(8, 1) {
        for (row, col) in Grid::new(9, 9).squares() {
            let grid = Grid::new(row + 1, col + 1);
            check_solver(&mut solver, &subject, &grid, &grid.squares().collect::<Vec<_>>());
        }
    }
}

#[test]
fn each_piece_is_listed_once_with_the_rectangles_that_it_covers() {
    let asked = [("rook", 33), ("queen", 32), ("lance", 10), ("knight", 40), ("amazon", 40)];
    let add =
        |all: Generator, &(name, limit): &(&str, u32)| all.table(name.parse().unwrap(), limit);
    let bytes = asked.iter().fold(Generator::new(), add).generate().unwrap();
    let tables = Tables::from_bytes(bytes).unwrap();
    assert_eq!(tables.contents().count(), asked.len());
    for ((info, (name, limit)), most) in tables.contents().zip(asked).zip([32, 32, 10, 40, 32]) {
        assert_eq!((info.piece().to_string(), info.limit()), (name.into(), limit));
        assert_eq!((info.rectangle_limit(), info.covers_rectangles()), (Some(most), most == limit));
        let covers = |rows: u32, cols: u32| {
            tables.lookup(info.piece(), Board::new(rows.into(), cols.into()).unwrap()).is_ok()
        };
        assert!(covers(limit, limit) && covers(most, 2) && !covers(2, most + 1), "{name}");
    }
}

#[test]
fn the_deep_check_compares_both_sections() {
    let rook: Piece = "rook".parse().unwrap();
    let [rectangles, both] = [32, 33].map(|limit| table(&rook, limit).verify().unwrap());
    // Every pair on the square boards to 10, and five sources on the largest.
    let squares = (1..=10_u64).map(|side| side.pow(4)).sum::<u64>() + 5 * 33 * 33;
    assert_eq!(both, rectangles + squares);
}

#[test]
fn a_file_holds_256_riders() {
    let with = |count: u32| {
        let add = |all: Generator, range| all.table(format!("fR{range}").parse().unwrap(), 33);
        (33..33 + count).fold(Generator::new(), add).generate()
    };
    assert_eq!(Tables::from_bytes(with(256).unwrap()).unwrap().contents().count(), 256);
    assert!(with(257).unwrap_err().to_string().contains("at most 256 tables"));
}
