//! The number of shortest paths, against a plain count.

use fastrand::Rng;
use hoptable::{Board, ErrorKind, Map, Piece, Solver};

use crate::maps::scattered;
use crate::named::named;
use crate::reference::{Grid, Point, UNLIMITED, symmetric};
use crate::support::{Subject, joins, map, sample, subject};

/// The number of shortest paths to each square: the sum over those one move nearer that lead to it.
fn plain_counts(Subject { moves, .. }: &Subject, grid: &Grid, from: Point) -> Vec<u128> {
    let (map, distances) = (map(grid), grid.distances(moves, from));
    let distance = |square| distances[grid.index(square)];
    let mut reached: Vec<_> = grid.squares().filter(|&at| distance(at).is_some()).collect();
    reached.sort_by_key(|&at| distance(at));
    let mut counts = vec![0; distances.len()];
    for &to in &reached {
        let leads_to_it = |&&at: &&Point| {
            distance(at).map(|moves| moves + 1) == distance(to)
                && moves.iter().any(|way| joins(way, &map, at, to))
        };
        let ways: u128 = reached.iter().filter(leads_to_it).map(|&at| counts[grid.index(at)]).sum();
        counts[grid.index(to)] = ways + u128::from(to == from);
    }
    counts
}

#[test]
fn counts_equal_a_plain_count_for_every_piece() {
    let (rng, mut solver) = (&mut Rng::with_seed(1), Solver::new());
    let overlapping = [symmetric((0, 1), UNLIMITED), symmetric((0, 2), 3)].concat();
    let all = named().into_iter().chain([("RD3", overlapping)]);
    for subject in all.map(|(name, moves)| subject(name, moves)) {
        for percent in [0, 10, 30] {
            let grid = scattered(rng.i64(1..15), rng.i64(5..15), percent, rng);
            let (map, piece) = (map(&grid), &subject.piece);
            for from in sample(&grid, 1, rng) {
                let expected = plain_counts(&subject, &grid, from);
                for to in sample(&grid, 12, rng) {
                    let found = solver.count(piece, &map, from, to).unwrap().to_u128();
                    assert_eq!(found, Some(expected[grid.index(to)]), "{piece}, {from:?} {to:?}");
                }
            }
        }
    }
}

#[test]
fn a_count_may_pass_any_machine_word() {
    // Each two columns of this corridor offer the fers two ways.
    let (fers, map) = ("fers".parse().unwrap(), Map::new(Board::new(3, 401).unwrap()));
    let count = Solver::new().count(&fers, &map, (1, 0), (1, 400)).unwrap();
    assert_eq!((count.answer().distance(), count.to_u128()), (Some(400), None));
    assert_eq!(count.to_le_bytes(), [&[0; 25][..], &[1]].concat());
}

#[test]
fn a_huge_count_along_a_corridor_is_refused() {
    let (king, map) = ("king".parse().unwrap(), Map::new(Board::new(2, 400_001).unwrap()));
    let refused = Solver::new().count(&king, &map, (0, 0), (0, 400_000)).unwrap_err();
    assert_eq!(refused.kind(), ErrorKind::Limit);
    assert!(refused.to_string().contains("over 25000 bits"), "{refused}");
}

#[test]
fn the_infinite_board_is_counted_within_the_limit() {
    let (knight, map, mut solver) = (Piece::knight(), Map::new(Board::INFINITE), Solver::new());
    assert_eq!(solver.count(&knight, &map, (0, 0), (-3, -3)).unwrap().to_string(), "2");
    for far in [10_000_i64, 1_000_000_000_000] {
        let refused = solver.count(&knight, &map, (0, 0), (0, far)).unwrap_err();
        assert_eq!(refused.kind(), ErrorKind::Limit, "{refused}");
    }
}
