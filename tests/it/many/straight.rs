//! Searched paths of pieces that step one square: legal, shortest, and straight where they can be.

use fastrand::Rng;
use hoptable::{Baker, Board, Map, Method, Solver, Tables};

use super::routes::points;
use crate::costs::scene::{DIAGONALS, ONE, SPREADS, Scene, each_kind};
use crate::dijkstra::{Factor, Prices};
use crate::maps::{rooms, scattered, walled};
use crate::named::leaps;
use crate::reference::{Grid, Point, symmetric};
use crate::search::check_query;
use crate::support::{Subject, joins, leaper, map, named_subject, sample};

const KINGS: [&str; 3] = ["king", "king-no-corners", "king-no-squeeze"];

/// The named ones, and some that have a random half of the king's steps.
fn steppers(rng: &mut Rng) -> Vec<Subject> {
    let all = [symmetric((0, 1), 1), symmetric((1, 1), 1)].concat();
    let random = [(); 5].map(|()| {
        let mut steps: Vec<_> = all.iter().map(|way| way.step).collect();
        rng.shuffle(&mut steps);
        leaper(leaps(&steps[..4]))
    });
    let named = KINGS.into_iter().chain(["wazir", "fers", "gold", "silver"]);
    named.map(named_subject).chain(random).collect()
}

/// The row, column or diagonal that joins two squares.
fn line(from: Point, to: Point) -> Option<Vec<Point>> {
    let (rows, cols) = (to.0 - from.0, to.1 - from.1);
    let at = |done| (from.0 + done * rows.signum(), from.1 + done * cols.signum());
    let is_line = rows == 0 || cols == 0 || rows.abs() == cols.abs();
    is_line.then(|| (0..=rows.abs().max(cols.abs())).map(at).collect())
}

fn turns(path: &[Point]) -> usize {
    let step = |a: Point, b: Point| (b.0 - a.0, b.1 - a.1);
    path.windows(3).filter(|at| step(at[0], at[1]) != step(at[1], at[2])).count()
}

/// Checks the paths from a few squares to every other, on a map that has the grid's walls.
fn check_paths(solver: &mut Solver, subject: &Subject, (grid, map): (&Grid, &Map), rng: &mut Rng) {
    let is_legal = |two: &[Point]| subject.moves.iter().any(|way| joins(way, map, two[0], two[1]));
    for from in sample(grid, 2, rng).into_iter().skip(3) {
        for (to, moves) in grid.squares().zip(grid.distances(&subject.moves, from)) {
            let path = check_query(solver, subject, map, (from, to), moves.map(u64::from));
            if let Some((path, line)) = path.zip(line(from, to))
                && line.len() == path.len()
                && line.windows(2).all(is_legal)
            {
                assert_eq!(path, line, "the {} on {map:?}", subject.piece);
            }
        }
    }
}

#[test]
fn searched_paths_are_legal_shortest_and_straight_along_clear_lines() {
    let (rng, solver) = (&mut Rng::with_seed(1), &mut Solver::new());
    let grids =
        [Grid::new(9, 12), scattered(17, 33, 4, rng), scattered(16, 16, 25, rng), rooms(20, rng)];
    for subject in steppers(rng) {
        grids.iter().for_each(|grid| check_paths(solver, &subject, (grid, &map(grid)), rng));
    }
}

#[test]
fn clear_lines_are_straight_on_a_dense_baked_map_and_past_extra_walls() {
    let (rng, mut kinds) = (&mut Rng::with_seed(2), Vec::new());
    for subject in steppers(rng) {
        for side in [9, 16] {
            let mut grid = scattered(side, side, 8, rng);
            let file = Baker::new(&subject.piece, &map(&grid)).bake().unwrap();
            let tables = Tables::from_bytes(file).unwrap();
            let baked = tables.baked().unwrap();
            let (mut map, solver) = (baked.map(), &mut Solver::new().with_tables(tables));
            kinds.push(baked.is_dense());
            check_paths(solver, &subject, (&grid, &map), rng);
            for wall in sample(&grid, 4, rng) {
                grid.block(wall);
                map.block(wall).unwrap();
            }
            check_paths(solver, &subject, (&grid, &map), rng);
        }
    }
    assert!(kinds.contains(&true));
}

#[test]
fn a_far_wall_bends_no_path_on_any_kind_of_board() {
    let huge = Board::new(1 << 30, 1 << 30).unwrap();
    for board in [Board::new(60, 60).unwrap(), huge, Board::INFINITE] {
        let (mut map, solver) = (Map::new(board), &mut Solver::new());
        map.block((0, 0)).unwrap();
        for name in KINGS.into_iter().chain(["wazir"]) {
            let (subject, from) = (named_subject(name), (30_i64, 30_i64));
            for (rows, cols) in Grid::new(7, 7).squares().map(|at| (7 * at.0 - 21, 7 * at.1 - 21)) {
                let (down, across) = (rows.unsigned_abs(), cols.unsigned_abs());
                let moves = if name == "wazir" { down + across } else { down.max(across) };
                let ends = (from, (from.0 + rows, from.1 + cols));
                let path = check_query(solver, &subject, &map, ends, Some(moves)).unwrap();
                let is_line = down == 0 || across == 0 || down == across && name != "wazir";
                assert_eq!(turns(&path), usize::from(!is_line), "the {name} on {board}: {path:?}");
            }
        }
    }
}

#[test]
fn paths_among_walls_on_an_infinite_board_are_legal_and_shortest() {
    let (rng, solver) = (&mut Rng::with_seed(3), &mut Solver::new());
    // With a clear rim, no shortest way needs to leave the grid.
    let is_inside = |at: i64| (2..18).contains(&at);
    let grid = walled(20, 20, |at| is_inside(at.0) && is_inside(at.1) && rng.u32(0..4) == 0);
    let mut infinite = Map::new(Board::INFINITE);
    map(&grid).walls().for_each(|wall| infinite.block(wall).unwrap());
    for name in KINGS.into_iter().chain(["wazir"]) {
        check_paths(solver, &named_subject(name), (&grid, &infinite), rng);
    }
}

#[test]
fn a_clear_line_that_is_a_cheapest_way_is_walked_straight() {
    let (rng, solver) = (&mut Rng::with_seed(4), &mut Solver::new());
    for subject in steppers(rng) {
        // These spreads have many ties.
        for spread in [SPREADS[1], SPREADS[2]] {
            let grid = scattered(12, 14, 6, rng);
            for prices in each_kind(&subject, &grid, spread, 2, rng) {
                let scene = Scene::new(&subject, &grid, &prices, rng.choice(DIAGONALS).unwrap());
                let Scene { piece, map, costs, network, name, .. } = &scene;
                let from = (rng.i64(0..12), rng.i64(0..14));
                for (to, least) in grid.squares().zip(network.costs(&[from])) {
                    let route = solver.cheapest_path(piece, map, costs, from, to).unwrap();
                    scene.assert_path(route.squares(), least, [from, to]);
                    if let Some((path, line)) = route.squares().zip(line(from, to))
                        && network.cost_of(&line) == least
                    {
                        assert_eq!(points(path), line, "{name}");
                    }
                }
            }
        }
    }
}

#[test]
fn a_cheapest_path_over_even_ground_turns_at_most_once() {
    let (grid, rng) = (walled(30, 30, |at| at == (0, 0)), &mut Rng::with_seed(5));
    let mut solver = Solver::new();
    for (name, diagonal) in [("wazir", ONE), ("king", ONE), ("king-no-corners", Factor::Sqrt2)] {
        let Scene { piece, map, costs, .. } =
            &Scene::new(&named_subject(name), &grid, &Prices::Flat, diagonal);
        for _ in 0..200 {
            let [from, to] = [(); 2].map(|()| (rng.i64(1..30), rng.i64(1..30)));
            let route = solver.cheapest_path(piece, map, costs, from, to).unwrap();
            let path = points(route.squares().unwrap());
            assert_eq!(route.answer().method(), Method::Search);
            assert!(turns(&path) <= 1, "the {name}: {path:?}");
        }
    }
}
