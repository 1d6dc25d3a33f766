//! Paths on baked maps: legal, as short or cheap as the reference says, and of a sensible shape.

use fastrand::Rng;
use hoptable::{Baker, Map, Method, Piece, Solver, Square, Tables};

use crate::costs::scene::{DIAGONALS, ONE, SPREADS, Scene, each_kind, no_way_back, random_leaper};
use crate::dijkstra::{Factor, Prices};
use crate::maps::{maze, rooms, scattered, walled};
use crate::reference::{Grid, Point, symmetric};
use crate::support::{Subject, joins, map, named_subject, sample, subject};

/// A solver that has labels for a map, and the map that it answers from them.
fn labelled(piece: &Piece, map: &Map) -> (Solver, Map) {
    let tables = Tables::from_bytes(Baker::new(piece, map).bake().unwrap()).unwrap();
    let baked = tables.baked().unwrap();
    assert!(!baked.is_dense());
    (Solver::new().with_tables(tables).table_only(true), baked.map())
}

pub fn points(path: &[Square]) -> Vec<Point> {
    path.iter().map(|at| (at.row, at.col)).collect()
}

fn turns(path: &[Square]) -> usize {
    let steps = path.windows(2).map(|two| (two[1].row - two[0].row, two[1].col - two[0].col));
    steps.collect::<Vec<_>>().windows(2).filter(|two| two[0] != two[1]).count()
}

fn check_moves(Subject { piece, moves }: &Subject, grid: &Grid, rng: &mut Rng) {
    let (mut solver, map) = labelled(piece, &map(grid));
    let targets = sample(grid, 80, rng);
    for &from in targets.iter().step_by(6) {
        let distances = grid.distances(moves, from);
        for &to in &targets {
            let route = solver.path(piece, &map, from, to).unwrap();
            let (path, expected) = (route.squares().map(points), distances[grid.index(to)]);
            let found = path.as_ref().map(|all| (all[0], all[all.len() - 1], all.len() as u32 - 1));
            assert_eq!(found, expected.map(|moves| (from, to, moves)), "the {piece}");
            assert_eq!(route.answer().distance(), expected.map(u64::from));
            for two in path.unwrap_or_default().windows(2) {
                let is_legal = moves.iter().any(|way| joins(way, &map, two[0], two[1]));
                assert!(is_legal, "the {piece}, {from:?} to {to:?}: {two:?}");
            }
        }
    }
}

/// The scene as a solver with its table answers it.
fn bake(scene: Scene) -> (Solver, Scene) {
    let file = Baker::new(&scene.piece, &scene.map).costs(&scene.costs).bake().unwrap();
    let tables = Tables::from_bytes(file).unwrap();
    let baked = tables.baked_costs().unwrap();
    (Solver::new().with_tables(tables), Scene { map: baked.map(), costs: baked.costs(), ..scene })
}

#[test]
fn paths_from_labels_are_legal_and_shortest() {
    let rng = &mut Rng::with_seed(1);
    let halves = walled(30, 41, |(_, col)| (18..23).contains(&col));
    let grids = [halves, maze(47, rng), rooms(38, rng), scattered(50, 42, 35, rng)];
    let named = ["wazir", "king", "king-no-corners", "knight", "camel"].map(named_subject);
    for subject in named.into_iter().chain([subject("W2", symmetric((0, 1), 2))]) {
        grids.iter().for_each(|grid| check_moves(&subject, grid, rng));
    }
}

#[test]
fn one_way_pieces_and_lame_leapers_are_walked_back_from_the_target() {
    let rng = &mut Rng::with_seed(2);
    let grid = scattered(100, 100, 15, rng);
    for name in ["gold", "silver", "shogi-knight", "horse"] {
        check_moves(&named_subject(name), &grid, rng);
    }
}

#[test]
fn paths_from_labels_with_costs_are_legal_and_cheapest() {
    let rng = &mut Rng::with_seed(3);
    let named = ["wazir", "king", "king-no-corners", "knight", "horse", "gold"].map(named_subject);
    let random = [(); 6].map(|()| random_leaper(rng));
    for subject in named.iter().chain(&random) {
        for spread in SPREADS {
            let grid = scattered(rng.i64(8..22), rng.i64(8..22), rng.u32(0..35), rng);
            let kinds = each_kind(subject, &grid, spread, 5, rng);
            for prices in kinds.into_iter().chain([no_way_back(subject, &grid, rng)]) {
                let scene = Scene::new(subject, &grid, &prices, rng.choice(DIAGONALS).unwrap());
                if !scene.is_extreme {
                    let (mut solver, scene) = bake(scene);
                    let methods = scene.check_pairs(&mut solver, &sample(&grid, 12, rng));
                    assert!(methods.iter().all(|&method| method == Method::Table));
                }
            }
        }
    }
}

#[test]
fn a_clear_line_is_walked_straight() {
    let grid = walled(40, 40, |at| at == (0, 0));
    for name in ["wazir", "king", "king-no-corners"] {
        let subject = named_subject(name);
        let (mut solver, map) = labelled(&subject.piece, &self::map(&grid));
        let mut priced = [ONE, Factor::Sqrt2]
            .map(|diagonal| bake(Scene::new(&subject, &grid, &Prices::Flat, diagonal)));
        for from in grid.squares().filter(|&(row, col)| row % 7 == 1 && col % 5 == 1) {
            for to in grid.squares().filter(|&(row, col)| row > 0 && col > 0) {
                let (rows, cols) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
                if rows == 0 || cols == 0 || rows == cols && name != "wazir" {
                    let route = solver.path(&subject.piece, &map, from, to).unwrap();
                    assert_eq!(turns(route.squares().unwrap()), 0, "{name}, {from:?} to {to:?}");
                    for (solver, Scene { piece, map, costs, .. }) in &mut priced {
                        let route = solver.cheapest_path(piece, map, costs, from, to).unwrap();
                        assert_eq!(turns(route.squares().unwrap()), 0, "{name}, {from:?} {to:?}");
                    }
                }
            }
        }
    }
}

#[test]
fn a_path_over_open_ground_has_few_turns() {
    let (grid, rng) = (Grid::new(60, 60), &mut Rng::with_seed(4));
    for name in ["wazir", "king"] {
        let piece = name.parse().unwrap();
        let ((mut solver, map), squares) = (labelled(&piece, &map(&grid)), sample(&grid, 50, rng));
        for (&from, &to) in squares.iter().flat_map(|a| squares.iter().map(move |b| (a, b))) {
            let route = solver.path(&piece, &map, from, to).unwrap();
            assert!(turns(route.squares().unwrap()) <= 3, "{name}: {:?}", route.squares());
        }
    }
}

#[test]
#[ignore = "reads ../shared/cases"]
fn a_kings_paths_are_not_much_longer_on_the_ground_than_the_official_ones() {
    let piece = "king-no-corners".parse().unwrap();
    let map = crate::cases::read("maps/den520d.map").parse().unwrap();
    check_detours(&piece, labelled(&piece, &map));
    check_detours(&piece, (Solver::new(), map));
}

fn check_detours(piece: &Piece, (mut solver, map): (Solver, Map)) {
    let scenario = crate::cases::read("maps/den520d.scen");
    assert!(scenario.lines().count() > 100);
    for line in scenario.lines().skip(1) {
        let numbers: Vec<f64> = line.split('\t').skip(4).map(|n| n.parse().unwrap()).collect();
        let [x0, y0, x1, y1, length] = numbers[..] else { panic!("not nine fields: {line}") };
        let route = solver.path(piece, &map, (y0 as i64, x0 as i64), (y1 as i64, x1 as i64));
        let path = points(route.unwrap().squares().unwrap());
        let step =
            |two: &[Point]| f64::hypot((two[0].0 - two[1].0) as f64, (two[0].1 - two[1].1) as f64);
        let on_the_ground: f64 = path.windows(2).map(step).sum();
        assert!(on_the_ground <= 1.21 * length, "{on_the_ground} for {line}");
    }
}
