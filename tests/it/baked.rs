//! Baked maps against the reference BFS.

use fastrand::Rng;
use hoptable::{Baked, Baker, ErrorKind, Map, Method, Solver, Square, Tables};

use crate::maps::{maze, rooms, scattered, walled};
use crate::reference::{Grid, Point, symmetric};
use crate::support::{
    Subject, map, named_subject as subject, query, random_square, sample, signed,
};

fn symmetric_pieces() -> Vec<Subject> {
    let two_steps = Subject { piece: "W2".parse().unwrap(), moves: symmetric((0, 1), 2) };
    let names = ["wazir", "king", "king-no-corners", "knight", "camel"];
    names.map(subject).into_iter().chain([two_steps]).collect()
}

/// Up to four leaps and their opposites, which need not be alike under turning or mirroring.
fn random_leaper(rng: &mut Rng) -> Subject {
    let mut steps: Vec<Point> = (0..rng.usize(1..=4))
        .map(|_| (rng.i64(0..=4), rng.i64(-4..=4)))
        .map(|step| if step == (0, 0) { (0, 1) } else { step })
        .flat_map(|(rows, cols)| [(rows, cols), (-rows, -cols)])
        .collect();
    steps.sort_unstable();
    steps.dedup();
    let text: Vec<_> = steps.iter().map(|(rows, cols)| format!("({rows},{cols})")).collect();
    Subject { piece: text.join(" ").parse().unwrap(), moves: crate::named::leaps(&steps) }
}

fn bake(subject: &Subject, grid: &Grid) -> (Tables, Baked) {
    let bytes = Baker::new(&subject.piece, &map(grid)).bake().unwrap();
    let tables = Tables::from_bytes(bytes).unwrap();
    let baked = tables.baked().unwrap();
    assert_eq!((baked.piece(), baked.map()), (&subject.piece, map(grid)));
    assert_eq!(baked.open_squares(), grid.squares().filter(|&at| grid.is_open(at)).count());
    (tables, baked)
}

/// Compares both ways of reading with the reference, from `sources` to every square.
fn check(subject: &Subject, grid: &Grid, sources: impl IntoIterator<Item = Point>) -> Baked {
    let (tables, baked) = bake(subject, grid);
    tables.verify().unwrap();
    for from in sources {
        let queries: Vec<_> = grid.squares().map(|to| query(from, to)).collect();
        let mut slice = vec![i32::MIN; queries.len()];
        baked.distances(&queries, &mut slice).unwrap();
        let expected = grid.distances(&subject.moves, from);
        for ((to, expected), in_slice) in grid.squares().zip(expected).zip(slice) {
            assert_eq!(
                (baked.distance(from, to), in_slice),
                (Ok(expected), signed(expected)),
                "the {} on {:?}, {from:?} to {to:?}",
                subject.piece,
                baked.map()
            );
        }
    }
    baked
}

fn check_all_pairs(subject: &Subject, grid: &Grid) -> Baked {
    check(subject, grid, grid.squares())
}

#[test]
fn small_maps_get_exact_dense_tables() {
    let rng = &mut Rng::with_seed(1);
    let mut grids = vec![Grid::new(1, 1), walled(1, 1, |_| true), walled(5, 40, |_| true)];
    grids.extend([walled(40, 40, |at| at != (7, 9)), Grid::new(9, 7), maze(15, rng)]);
    grids.extend([10, 30, 60].map(|percent| scattered(13, 17, percent, rng)));
    for subject in symmetric_pieces().into_iter().chain(["gold", "horse", "rook"].map(subject)) {
        grids.iter().for_each(|grid| assert!(check_all_pairs(&subject, grid).is_dense()));
    }
}

#[test]
fn larger_maps_get_exact_labels() {
    let rng = &mut Rng::with_seed(2);
    let halves = walled(30, 41, |(_, col)| (18..23).contains(&col));
    let mut grids = vec![Grid::new(25, 41), halves, maze(47, rng), rooms(38, rng)];
    grids.extend([scattered(29, 45, 15, rng), scattered(50, 42, 45, rng), Grid::new(1030, 1)]);
    for subject in symmetric_pieces() {
        grids.iter().for_each(|grid| assert!(!check_all_pairs(&subject, grid).is_dense()));
    }
}

#[test]
fn seeded_symmetric_leapers_are_exact() {
    let rng = &mut Rng::with_seed(3);
    for _ in 0..12 {
        let (subject, percent) = (random_leaper(rng), rng.u32(0..30));
        assert!(check_all_pairs(&subject, &scattered(11, 14, percent, rng)).is_dense());
        assert!(!check_all_pairs(&subject, &scattered(37, 43, percent, rng)).is_dense());
    }
}

#[test]
fn deep_mazes_and_rooms_are_exact() {
    let rng = &mut Rng::with_seed(4);
    for grid in [maze(201, rng), rooms(120, rng)] {
        for subject in symmetric_pieces() {
            check(&subject, &grid, sample(&grid, 12, rng));
        }
    }
}

#[test]
fn a_corridor_may_be_longer_than_65535_steps() {
    let snake =
        walled(661, 401, |(row, col)| row % 2 == 1 && col != [400, 0][row as usize / 2 % 2]);
    for (grid, end) in [(snake, (660, 400)), (Grid::new(1, 70_000), (0, 69_999))] {
        let baked = check(&subject("wazir"), &grid, sample(&grid, 8, &mut Rng::with_seed(5)));
        assert_eq!(baked.distance((0, 0), end), Ok(Some(baked.open_squares() as u32 - 1)));
    }
}

#[test]
fn riders_get_a_dense_table_or_a_refusal() {
    let (rng, rook) = (&mut Rng::with_seed(6), subject("rook"));
    let grid = scattered(40, 40, 20, rng);
    assert!(check(&rook, &grid, sample(&grid, 60, rng)).is_dense());
    let refusal = Baker::new(&rook.piece, &map(&Grid::new(3, 2731))).bake().unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::Limit);
    assert!(refusal.to_string().replace(',', "").contains("8192"), "{refusal}");
}

#[test]
fn one_way_pieces_and_the_horse_get_labels_past_8192_squares() {
    let rng = &mut Rng::with_seed(11);
    let (grid, smaller) = (rooms(108, rng), scattered(40, 40, 20, rng));
    for subject in ["gold", "silver", "shogi-knight", "horse"].map(subject) {
        check(&subject, &smaller, sample(&smaller, 60, rng));
        let baked = check(&subject, &grid, sample(&grid, 12, rng));
        assert!(baked.open_squares() > 8192 && !baked.is_dense());

        let bytes =
            |threads| Baker::new(&subject.piece, &map(&grid)).threads(threads).bake().unwrap();
        let tables = Tables::from_bytes(bytes(1)).unwrap();
        assert!(tables.baked_costs().is_none() && bytes(3) == bytes(1));
        let (mut changed, mut more) = (tables.baked().unwrap().map(), grid.clone());
        let solver = &mut Solver::new().with_tables(tables);
        assert!(methods(solver, &subject, &changed, &grid).iter().all(|&by| by == Method::Table));
        for wall in [(); 200].map(|()| random_square(&grid, rng)) {
            changed.block(wall).unwrap();
            more.block(wall);
        }
        // The shogi knight has so few ways that all of them may miss the walls.
        let searched = methods(solver, &subject, &changed, &more).contains(&Method::Search);
        assert!(searched || subject.moves.len() == 2, "the {}", subject.piece);
    }
}

#[test]
fn the_bytes_are_the_same_for_any_number_of_threads() {
    let rng = &mut Rng::with_seed(7);
    for grid in [rooms(20, rng), rooms(90, rng), scattered(80, 70, 40, rng)] {
        for Subject { piece, .. } in symmetric_pieces() {
            let bytes = |threads| Baker::new(&piece, &map(&grid)).threads(threads).bake().unwrap();
            let alone = bytes(1);
            assert!(alone == bytes(2) && alone == bytes(5), "the {piece}");
        }
    }
}

#[test]
fn the_next_step_is_a_legal_move_one_nearer() {
    let rng = &mut Rng::with_seed(8);
    for grid in [scattered(12, 12, 25, rng), scattered(40, 40, 25, rng)] {
        for subject in symmetric_pieces().into_iter().chain(["gold", "horse", "rook"].map(subject))
        {
            let (_, baked) = bake(&subject, &grid);
            for from in sample(&grid, 10, rng) {
                let distances = grid.distances(&subject.moves, from);
                for to in sample(&grid, 10, rng).into_iter().chain([from]) {
                    let found = baked.next_step(from, to).unwrap().map(|Square { row, col }| {
                        let rest = grid.distances(&subject.moves, (row, col))[grid.index(to)];
                        (distances[grid.index((row, col))], rest)
                    });
                    let rest = distances[grid.index(to)].and_then(|moves| moves.checked_sub(1));
                    let expected = rest.map(|rest| (Some(1), Some(rest)));
                    assert_eq!(found, expected, "the {}, {from:?} to {to:?}", subject.piece);
                }
            }
            assert!(baked.next_step((0, 0), (0, grid.cols)).is_err());
            assert!(baked.distance((-1, 0), (0, 0)).is_err());
            assert!(baked.distances(&[query((0, 0), (grid.rows, 0))], &mut [0]).is_err());
        }
    }
}

/// Compares distances and path lengths on `map` with the reference, and gives the methods used.
fn methods(solver: &mut Solver, subject: &Subject, map: &Map, grid: &Grid) -> Vec<Method> {
    let (piece, mut methods) = (&subject.piece, Vec::new());
    let squares = sample(grid, 16, &mut Rng::with_seed(9));
    for &from in &squares {
        let distances = grid.distances(&subject.moves, from);
        for &to in &squares {
            let expected = distances[grid.index(to)].map(u64::from);
            let answer = solver.distance(piece, map, from, to).unwrap();
            let route = solver.path(piece, map, from, to).unwrap();
            let length = route.squares().map(|squares| squares.len() as u64 - 1);
            assert_eq!([answer.distance(), length], [expected; 2], "{piece}, {from:?} to {to:?}");
            assert!(route.squares().unwrap_or(&[]).iter().all(|&at| !map.is_blocked(at)));
            methods.extend(expected.filter(|&moves| moves > 0).map(|_| answer.method()));
        }
    }
    methods.dedup();
    methods
}

#[test]
fn the_solver_follows_walls_that_are_set_and_cleared() {
    let rng = &mut Rng::with_seed(10);
    for grid in [rooms(20, rng), rooms(45, rng)] {
        for subject in symmetric_pieces().into_iter().chain(["gold", "horse", "rook"].map(subject))
        {
            let (tables, baked) = bake(&subject, &grid);
            let solver = &mut Solver::new().with_tables(tables);
            let (mut changed, mut more) = (baked.map().clone(), grid.clone());
            assert_eq!(methods(solver, &subject, &changed, &grid), [Method::Table]);

            let squares = (0..40).map(|_| random_square(&grid, rng));
            let extra: Vec<_> = squares.filter(|&square| grid.is_open(square)).collect();
            for &wall in &extra {
                changed.block(wall).unwrap();
                more.block(wall);
            }
            // The shogi knight has so few ways that all of them may miss the walls.
            let searched = methods(solver, &subject, &changed, &more).contains(&Method::Search);
            assert!(searched || subject.moves.len() == 2, "the {}", subject.piece);
            extra.iter().for_each(|&wall| changed.unblock(wall).unwrap());
            assert_eq!(methods(solver, &subject, &changed, &grid), [Method::Table]);

            // As many walls as were baked, but some paths are now shorter than the baked ones.
            for (wall, &instead) in baked.map().walls().step_by(5).zip(&extra) {
                if !changed.is_blocked(instead) {
                    changed.unblock(wall).unwrap();
                    changed.block(instead).unwrap();
                }
            }
            let moved = walled(grid.rows, grid.cols, |square| changed.is_blocked(square));
            assert_eq!(methods(solver, &subject, &changed, &moved), [Method::Search]);
        }
    }
}

#[test]
fn a_map_past_the_memory_limit_is_refused_with_the_estimate() {
    let dir = tempfile::tempdir().unwrap();
    for (name, side) in [("wazir", 300), ("rook", 90)] {
        let (piece, map) = (subject(name).piece, map(&Grid::new(side, side)));
        let baker = Baker::new(&piece, &map).memory_limit(8 << 20);
        let refusal = baker.write(dir.path().join("open.hop")).unwrap_err();
        assert_eq!(refusal.kind(), ErrorKind::Limit);
        assert!(refusal.to_string().contains("MiB"), "{refusal}");
    }
    assert_eq!(dir.path().read_dir().unwrap().count(), 0);
}
