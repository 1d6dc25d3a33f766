//! Tables that cost too much, and tables that the solver builds by itself.

use fastrand::Rng;
use hoptable::{ErrorKind, Generator, Method, Piece, Solver};

use super::subjects;
use crate::reference::Grid;
use crate::support::{map, random_square};

#[test]
fn a_costly_table_is_refused_with_a_limit_that_is_then_accepted() {
    let piece: Piece = "15,16".parse().unwrap();
    let error = Generator::new().table(piece.clone(), 500).generate().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    let message = error.to_string();
    let advice = message.split_once("limit of ").and_then(|(_, rest)| rest.split_once(" works"));
    let limit: u32 = advice.expect(&message).0.parse().unwrap();
    assert!((17..500).contains(&limit), "{message}");

    // Making that table may take a minute. Tables are priced in order before any is made, so an
    // error about a second one shows that the first was accepted.
    let both = Generator::new().table(piece, limit).table(Piece::knight(), 0);
    let error = both.generate().unwrap_err();
    assert!(error.to_string().contains("a limit of 0"), "{error}");
}

#[test]
fn distances_and_paths_do_not_depend_on_the_cache() {
    let mut rng = Rng::with_seed(9);
    let mut solvers = [0, 1, 3_000, 64 << 20].map(|bytes| Solver::new().cache_bytes(bytes));
    for subject in subjects(4, 9) {
        for grid in [Grid::new(12, 12), Grid::new(5, 15)] {
            let (piece, map) = (&subject.piece, map(&grid));
            for _ in 0..15 {
                let from = random_square(&grid, &mut rng);
                for (to, expected) in grid.squares().zip(grid.distances(&subject.moves, from)) {
                    let query = || format!("the {piece} on {}, {from:?} to {to:?}", map.board());
                    let paths = solvers.each_mut().map(|solver| {
                        let distance = solver.distance(piece, &map, from, to).unwrap().distance();
                        assert_eq!(distance, expected.map(u64::from), "{}", query());
                        solver.path(piece, &map, from, to).unwrap().squares().map(<[_]>::to_vec)
                    });
                    assert!(paths.iter().all(|path| *path == paths[0]), "{}: {paths:?}", query());
                }
            }
        }
    }
}

#[test]
fn a_table_is_built_only_after_many_queries_and_only_if_it_fits() {
    for (name, rows, cols) in [("zebra", 12, 20), ("gold", 9, 9), ("nightrider", 16, 16)] {
        let (piece, map): (Piece, _) = (name.parse().unwrap(), map(&Grid::new(rows, cols)));
        let first_from_table = |mut solver: Solver| {
            (0..20_000).position(|_| {
                solver.distance(&piece, &map, (0, 0), (7, 5)).unwrap().method() == Method::Table
            })
        };
        assert_eq!(first_from_table(Solver::new()), None, "{name}");
        assert_eq!(first_from_table(Solver::new().cache_bytes(16)), None, "{name}");
        assert!(first_from_table(Solver::new().cache_bytes(1 << 20)) > Some(1), "{name}");
    }
}
