//! Costs, paths and fields with no table. One solver serves each test, so that what a query leaves
//! behind would spoil the next.

use fastrand::Rng;
use hoptable::{FieldOptions, Solver, Square};

use super::scene::{
    DIAGONALS, ONE, SPREADS, Scene, each_kind, lanes, leapers, no_way_back, random_leaper,
};
use crate::dijkstra::{Factor, Prices};
use crate::maps::{maze, rooms, scattered, walled};
use crate::reference::Grid;
use crate::support::{named_subject, random_square, sample};

#[test]
fn every_pair_is_exact_on_every_map_of_3x3() {
    let solver = &mut Solver::new();
    for subject in
        ["king", "king-no-corners", "king-no-squeeze", "gold", "horse"].map(named_subject)
    {
        for walls in 0..1 << 9 {
            let grid = walled(3, 3, |(row, col)| walls >> (3 * row + col) & 1 == 1);
            let scene = Scene::new(&subject, &grid, &Prices::Flat, Factor::Sqrt2);
            scene.check(solver, &grid.squares().collect::<Vec<_>>());
        }
    }
}

#[test]
fn every_pair_is_exact_on_every_small_terrain_and_set_of_lanes() {
    let (solver, grid) = (&mut Solver::new(), Grid::new(2, 3));
    let squares: Vec<_> = grid.squares().collect();
    let [king, wazir] = ["king-no-squeeze", "wazir"].map(named_subject);
    for digits in 0..3_usize.pow(6) {
        let prices = (0..6).map(|at| [0, 1000, 2500][digits / 3_usize.pow(at) % 3]).collect();
        let diagonal = DIAGONALS[digits % 7];
        Scene::new(&king, &grid, &Prices::Entering(prices), diagonal).check(solver, &squares);
    }
    // The wazir has 14 moves on this board.
    for open in 0..1 << 14 {
        let mut bit = 0;
        let prices = lanes(&wazir, &grid, |from, step| {
            bit += u32::from(grid.is_open((from.0 + step.0, from.1 + step.1)));
            (open << 1 >> bit & 1) * (1000 + 500 * (bit % 3))
        });
        Scene::new(&wazir, &grid, &prices, ONE).check_pairs(solver, &[(0, 0), (1, 2)]);
    }
}

#[test]
fn every_named_leaper_is_exact_with_every_kind_of_cost() {
    let (solver, rng) = (&mut Solver::new(), &mut Rng::with_seed(1));
    for subject in leapers() {
        for diagonal in DIAGONALS {
            let grid = scattered(rng.i64(1..16), rng.i64(1..16), rng.u32(0..20), rng);
            let spread = rng.choice(SPREADS).unwrap();
            for prices in each_kind(&subject, &grid, spread, rng.u32(0..20), rng) {
                Scene::new(&subject, &grid, &prices, diagonal)
                    .check(solver, &sample(&grid, 4, rng));
            }
        }
    }
}

#[test]
fn every_diagonal_is_exact_with_every_spread_of_costs() {
    let (solver, rng) = (&mut Solver::new(), &mut Rng::with_seed(2));
    let subjects =
        ["king", "king-no-corners", "king-no-squeeze", "silver", "centaur"].map(named_subject);
    for diagonal in DIAGONALS {
        for spread in SPREADS {
            let subject = rng.choice(&subjects).unwrap();
            let grid = scattered(rng.i64(12..30), rng.i64(12..30), rng.u32(0..3) * 12, rng);
            for prices in each_kind(subject, &grid, spread, rng.u32(0..2) * 10, rng) {
                Scene::new(subject, &grid, &prices, diagonal).check(solver, &sample(&grid, 3, rng));
            }
        }
    }
}

#[test]
fn seeded_leapers_are_exact() {
    let (solver, rng) = (&mut Solver::new(), &mut Rng::with_seed(3));
    for _ in 0..150 {
        let subject = random_leaper(rng);
        let grid = scattered(rng.i64(1..20), rng.i64(1..20), rng.u32(0..15), rng);
        let (spread, diagonal) = (rng.choice(SPREADS).unwrap(), rng.choice(DIAGONALS).unwrap());
        for prices in each_kind(&subject, &grid, spread, rng.u32(0..10), rng) {
            Scene::new(&subject, &grid, &prices, diagonal).check(solver, &sample(&grid, 4, rng));
        }
    }
}

#[test]
fn mazes_rooms_and_open_ground_are_exact() {
    let (solver, rng) = (&mut Solver::new(), &mut Rng::with_seed(4));
    for grid in [maze(61, rng), rooms(70, rng), Grid::new(40, 130), scattered(66, 63, 35, rng)] {
        for subject in ["wazir", "king-no-corners", "knight"].map(named_subject) {
            for prices in each_kind(&subject, &grid, rng.choice(SPREADS).unwrap(), 0, rng) {
                let scene = Scene::new(&subject, &grid, &prices, Factor::Sqrt2);
                scene.check(solver, &[(); 4].map(|()| random_square(&grid, rng)));
            }
        }
    }
}

#[test]
fn lanes_may_cut_a_map_in_two() {
    let (solver, rng, grid) = (&mut Solver::new(), &mut Rng::with_seed(5), Grid::new(12, 20));
    for subject in ["wazir", "king", "knight", "horse", "gold"].map(named_subject) {
        let scene = Scene::new(&subject, &grid, &no_way_back(&subject, &grid, rng), Factor::Sqrt2);
        scene.check(solver, &sample(&grid, 8, rng));
        let Scene { piece, map, costs, .. } = &scene;
        let mut cost = |from, to| solver.cost(piece, map, costs, from, to).unwrap().distance();
        assert!(cost((5, 2), (5, 17)).is_some() && cost((5, 17), (5, 2)).is_none(), "the {piece}");
    }
}

#[test]
fn with_every_cost_1_answers_are_move_counts() {
    let (solver, rng) = (&mut Solver::new(), &mut Rng::with_seed(6));
    for subject in leapers() {
        let grid = scattered(14, 17, 15, rng);
        for prices in each_kind(&subject, &grid, |_| 1000, 0, rng) {
            let Scene { piece, map, costs, .. } = &Scene::new(&subject, &grid, &prices, ONE);
            let squares = sample(&grid, 4, rng);
            for &from in &squares {
                let (source, options) = ([Square::from(from)], FieldOptions::new());
                let moves = solver.field(piece, map, &source, options).unwrap().as_slice();
                let moves: Vec<_> = moves.iter().copied().map(f64::from).collect();
                assert_eq!(
                    solver.cost_field(piece, map, costs, &source, options).unwrap().to_vec(),
                    moves
                );
                for &to in &squares {
                    let cost = solver.cost(piece, map, costs, from, to).unwrap().distance();
                    let moves = solver.distance(piece, map, from, to).unwrap().distance();
                    assert_eq!(
                        cost.map(|cost| cost.to_string()),
                        moves.map(|moves| moves.to_string())
                    );
                }
            }
        }
    }
}

#[test]
fn the_solver_follows_walls_that_are_set_and_cleared() {
    let (solver, rng) = (&mut Solver::new(), &mut Rng::with_seed(7));
    for subject in ["king-no-corners", "horse"].map(named_subject) {
        let grid = Grid::new(9, 11);
        for prices in each_kind(&subject, &grid, SPREADS[0], 5, rng) {
            let mut scene = Scene::new(&subject, &grid, &prices, Factor::Sqrt2);
            for _ in 0..40 {
                match random_square(&grid, rng) {
                    square if rng.bool() => scene.map.block(square).unwrap(),
                    square => scene
                        .map
                        .unblock(scene.map.walls().last().unwrap_or(square.into()))
                        .unwrap(),
                }
                let now = walled(9, 11, |square| scene.map.is_blocked(square));
                scene.network = Scene::new(&subject, &now, &prices, Factor::Sqrt2).network;
                scene.check(solver, &sample(&grid, 1, rng));
            }
        }
    }
}

#[test]
fn the_same_query_gives_the_same_path_whatever_came_before() {
    let (used, rng) = (&mut Solver::new(), &mut Rng::with_seed(8));
    let (subject, grid) = (named_subject("king"), scattered(25, 25, 10, rng));
    for prices in each_kind(&subject, &grid, SPREADS[1], 0, rng) {
        let Scene { piece, map, costs, .. } = &Scene::new(&subject, &grid, &prices, Factor::Sqrt2);
        for _ in 0..50 {
            let (from, to) = (random_square(&grid, rng), random_square(&grid, rng));
            assert_eq!(
                used.cheapest_path(piece, map, costs, from, to),
                Solver::new().cheapest_path(piece, map, costs, from, to)
            );
        }
    }
}
