//! A limit may refuse a query, but never changes its path.

use fastrand::Rng;
use hoptable::internal::Limits;
use hoptable::{Board, ErrorKind, Map, Piece, Solver};

use crate::reference::Grid;
use crate::support::{map, random_square};

/// The limits that the service derives from its work limit.
fn limited(work: u64) -> Solver {
    Limits { work, grid_squares: work / 4, ..Limits::default() }.solver()
}

#[test]
fn the_service_gives_the_programs_path_on_a_large_grid() {
    let (knight, mut map) = (Piece::knight(), Map::new(Board::square(6000).unwrap()));
    map.block((1, 2)).unwrap();
    let (mut service, mut program) = (limited(100_000_000), Solver::new());
    let route = service.path(&knight, &map, (0, 0), (9, 9)).unwrap();
    assert_eq!(route.answer().distance(), Some(6));
    assert_eq!(route, program.path(&knight, &map, (0, 0), (9, 9)).unwrap());
}

#[test]
fn a_path_is_refused_or_is_the_one_without_limits() {
    let (mut rng, mut free) = (Rng::with_seed(13), Solver::new());
    let (mut answered, mut refused) = (0, 0);
    for name in ["knight", "wazir", "camel", "bishop", "rook", "nightrider", "(0,1) (1,-1)"] {
        let piece: Piece = name.parse().unwrap();
        for round in 0..40 {
            let mut grid = Grid::new(rng.i64(3..60), rng.i64(3..60));
            for _ in 0..round % 4 * 10 {
                grid.block(random_square(&grid, &mut rng));
            }
            let (from, to) = (random_square(&grid, &mut rng), random_square(&grid, &mut rng));
            let map = map(&grid);
            let expected = free.path(&piece, &map, from, to).unwrap();
            for work in [10, 3_000, 1_000_000] {
                let mut solver = Limits { work, grid_squares: 0, ..Limits::default() }.solver();
                let distance = solver.distance(&piece, &map, from, to);
                match solver.path(&piece, &map, from, to) {
                    Ok(route) => {
                        assert_eq!(route, expected, "the {name} on {map:?}, {from:?} to {to:?}");
                        assert_eq!(distance.unwrap().distance(), route.answer().distance());
                        answered += 1;
                    }
                    Err(error) => {
                        assert_eq!(error.kind(), ErrorKind::Limit);
                        refused += 1;
                    }
                }
            }
        }
    }
    assert!(answered > 300 && refused > 100, "{answered} answered, {refused} refused");
}

#[test]
fn a_grid_past_the_limit_on_squares_is_held_to_the_work_limit() {
    let (knight, mut map) = (Piece::knight(), Map::new(Board::square(100).unwrap()));
    map.block((1, 2)).unwrap();
    let refusal = limited(10).path(&knight, &map, (0, 0), (99, 99)).unwrap_err();
    assert!(refusal.to_string().contains("work limit of 10 "), "{refusal}");
    assert!(Solver::new().work_limit(10).path(&knight, &map, (0, 0), (99, 99)).is_ok());
}
