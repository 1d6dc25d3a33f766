//! Matrices and slices against the reference: by every method, and in every shape that has its own code.

use fastrand::Rng;
use hoptable::{Baker, Board, Map, Method, Solver, Square, Tables};

use crate::costs::scene::{DIAGONALS, SPREADS, Scene, each_kind, no_way_back, random_leaper};
use crate::maps::{maze, rooms, scattered, walled};
use crate::reference::{Grid, Point};
use crate::support::{Subject, knight, map, named_subject, query, random_square, signed, solver};

/// Empty lists, lists of pairs, and products with a full block and with part of one.
const SHAPES: [(usize, usize); 8] =
    [(0, 0), (0, 5), (40, 0), (1, 1), (3, 70), (70, 3), (34, 64), (45, 33)];

/// Any squares, so some are walls. One of them is repeated.
fn list(grid: &Grid, count: usize, rng: &mut Rng) -> Vec<Point> {
    let mut list: Vec<_> = (0..count).map(|_| random_square(grid, rng)).collect();
    if let [first, _, .., last] = &mut list[..] {
        *last = *first;
    }
    list
}

fn squares(list: &[Point]) -> Vec<Square> {
    list.iter().map(|&at| at.into()).collect()
}

fn expected(subject: &Subject, grid: &Grid, from: &[Point], to: &[Point]) -> Vec<i32> {
    let row = |&source| {
        let all = grid.distances(&subject.moves, source);
        to.iter().map(move |&target| signed(all[grid.index(target)]))
    };
    from.iter().flat_map(row).collect()
}

fn check_baked(subject: &Subject, grid: &Grid, shapes: &[(usize, usize)], rng: &mut Rng) {
    let file = Baker::new(&subject.piece, &map(grid)).bake().unwrap();
    let baked = Tables::from_bytes(file).unwrap().baked().unwrap();
    for &(rows, cols) in shapes {
        let (from, to) = (list(grid, rows, rng), list(grid, cols, rng));
        let (expected, mut found) = (expected(subject, grid, &from, &to), vec![7; rows * cols]);
        baked.matrix(&squares(&from), &squares(&to), &mut found).unwrap();
        assert!(found == expected, "a {rows}x{cols} matrix for {baked}");

        let queries: Vec<_> =
            from.iter().flat_map(|&a| to.iter().map(move |&b| query(a, b))).collect();
        found.fill(7);
        baked.distances(&queries, &mut found).unwrap();
        assert!(found == expected, "a slice of {} for {baked}", queries.len());
    }
}

#[test]
fn a_baked_matrix_and_slice_equal_plain_search() {
    let rng = &mut Rng::with_seed(1);
    let halves = walled(30, 41, |(_, col)| (18..23).contains(&col));
    let dense = scattered(9, 7, 20, rng);
    for grid in [halves, maze(47, rng), rooms(38, rng), scattered(50, 42, 35, rng), dense] {
        for name in ["wazir", "king-no-corners", "knight", "camel"] {
            check_baked(&named_subject(name), &grid, &SHAPES, rng);
        }
    }
}

#[test]
fn a_one_way_pieces_matrix_is_not_transposed() {
    let rng = &mut Rng::with_seed(2);
    let grid = scattered(100, 100, 15, rng);
    check_baked(&named_subject("gold"), &grid, &SHAPES, rng);
}

#[test]
fn more_targets_than_a_block_holds_stay_in_their_columns() {
    let rng = &mut Rng::with_seed(3);
    check_baked(&named_subject("wazir"), &scattered(40, 40, 20, rng), &[(33, 4200)], rng);
}

#[test]
fn a_matrix_of_costs_equals_dijkstra_baked_and_searched() {
    let rng = &mut Rng::with_seed(4);
    let named = ["wazir", "king-no-corners", "gold"].map(named_subject);
    for subject in named.iter().chain([&random_leaper(rng)]) {
        for spread in SPREADS {
            let grid = scattered(rng.i64(8..18), rng.i64(8..18), rng.u32(0..30), rng);
            let kinds = each_kind(subject, &grid, spread, 5, rng);
            for prices in kinds.into_iter().chain([no_way_back(subject, &grid, rng)]) {
                let scene = Scene::new(subject, &grid, &prices, rng.choice(DIAGONALS).unwrap());
                check_costs(&scene, &grid, rng);
            }
        }
    }
}

fn check_costs(scene: &Scene, grid: &Grid, rng: &mut Rng) {
    let Scene { piece, map, costs, network, .. } = scene;
    let baked = (!scene.is_extreme).then(|| {
        let file = Baker::new(piece, map).costs(costs).bake().unwrap();
        Tables::from_bytes(file).unwrap().baked_costs().unwrap()
    });
    for (rows, cols) in [(0, 3), (2, 9), (9, 2), (33, 35)] {
        let (from, to) = (list(grid, rows, rng), list(grid, cols, rng));
        let (sources, targets, mut searched) =
            (squares(&from), squares(&to), vec![7.0; rows * cols]);
        Solver::new().cost_matrix(piece, map, costs, &sources, &targets, &mut searched).unwrap();
        for (&source, row) in from.iter().zip(searched.chunks(cols)) {
            let all = network.costs(&[source]);
            for (&target, &found) in to.iter().zip(row) {
                scene.assert_float(found, all[grid.index(target)]);
            }
        }
        if let Some(baked) = &baked {
            let mut found = vec![7.0; rows * cols];
            baked.matrix(&sources, &targets, &mut found).unwrap();
            assert!(found == searched, "{rows}x{cols}, {}", scene.name);
        }
    }
}

#[test]
fn the_solvers_matrix_equals_plain_search_by_each_method() {
    let rng = &mut Rng::with_seed(5);
    let (empty, with_walls) = (Grid::new(12, 17), scattered(12, 17, 25, rng));
    for (subject, grid, mut solver, method) in [
        (knight(), &empty, solver(), Method::Table),
        (knight(), &with_walls, solver(), Method::Search),
        (named_subject("shogi-knight"), &with_walls, Solver::new(), Method::Search),
        (named_subject("queen"), &with_walls, Solver::new(), Method::Search),
    ] {
        for (rows, cols) in SHAPES {
            let (from, to) = (list(grid, rows, rng), list(grid, cols, rng));
            let mut found = vec![7; rows * cols];
            let used = solver.matrix(
                &subject.piece,
                &map(grid),
                &squares(&from),
                &squares(&to),
                &mut found,
            );
            let expected = expected(&subject, grid, &from, &to).into_iter().map(i64::from);
            assert!(expected.eq(found), "{rows}x{cols} for the {}", subject.piece);
            assert!(used.unwrap() == method || rows * cols == 0, "the {}", subject.piece);
        }
    }
}

#[test]
fn a_formula_fills_only_the_lines_that_it_knows_whole() {
    let (rng, grid) = (&mut Rng::with_seed(7), Grid::new(150, 140));
    for name in ["rook", "bishop", "nightrider", "camel", "gold"] {
        let subject = named_subject(name);
        for (rows, cols) in [(3, 30), (5, 2)] {
            let (from, mut to) = (list(&grid, rows, rng), list(&grid, cols, rng));
            to[0] = from[0];
            let (sources, targets, mut found) =
                (squares(&from), squares(&to), vec![7; rows * cols]);
            let used =
                Solver::new().matrix(&subject.piece, &map(&grid), &sources, &targets, &mut found);
            let expected = expected(&subject, &grid, &from, &to).into_iter().map(i64::from);
            assert!(expected.eq(found), "{rows}x{cols} for the {name}");
            assert!(name != "nightrider" || used.unwrap() == Method::Search);
        }
    }
}

#[test]
fn an_infinite_board_has_a_matrix_too() {
    let (map, mut found) = (Map::new(Board::INFINITE), [7; 2]);
    let (from, to) = (squares(&[(0, 0)]), squares(&[(1, 1), (-2_000_000_000_000, 0)]));
    Solver::new().matrix(&knight().piece, &map, &from, &to, &mut found).unwrap();
    assert_eq!(found, [2, 1_000_000_000_000]);
}

#[test]
fn a_square_off_the_board_and_a_wrong_size_are_named() {
    let grid = scattered(40, 40, 10, &mut Rng::with_seed(6));
    let file = Baker::new(&knight().piece, &map(&grid)).bake().unwrap();
    let baked = Tables::from_bytes(file).unwrap().baked().unwrap();
    let (on, off) = (squares(&[(0, 0)]), squares(&[(0, 0), (40, 3)]));
    let refusal =
        |from, to, size| baked.matrix(from, to, &mut vec![0; size]).unwrap_err().to_string();
    assert!(refusal(&on, &off, 2).starts_with("target 1: square 40,3 is off"));
    assert!(refusal(&off, &on, 2).starts_with("source 1: square 40,3 is off"));
    assert!(refusal(&on, &on, 2).contains("do not fill a matrix of 2 entries"));

    let (mut queries, mut answers) = ([[5, 5, 5, 5]; 200], [7; 200]);
    queries[150][3] = 40;
    let error = baked.distances(&queries, &mut answers).unwrap_err();
    assert!(error.to_string().starts_with("query 150: "), "{error}");
    assert_eq!(answers[..150], [signed(baked.distance((5, 5), (5, 5)).unwrap()); 150]);
}
