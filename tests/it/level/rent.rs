//! Baking on the way.

use fastrand::Rng;
use hoptable::{Level, Method, Solver, Square};

use super::mend::world;
use super::world::{Kind, World, squares};
use crate::reference::Grid;

fn worlds(rng: &mut Rng) -> [World; 3] {
    [("wazir", Kind::Moves), ("king", Kind::TerrainAndSqrt2), ("rook", Kind::Moves)]
        .map(|(name, kind)| world(name, kind, Grid::new(24, 24), 20, rng))
}

fn with_cache(level: &Level, bytes: usize) -> Level {
    level.clone().with_solver(Solver::new().cache_bytes(bytes))
}

fn pairs(world: &World, rng: &mut Rng) -> Vec<(Square, Square)> {
    Vec::from_iter((0..8000).map(|_| (world.square(rng).into(), world.square(rng).into())))
}

/// The distances of all the pairs, and then the paths of a few.
fn answers(level: &mut Level, pairs: &[(Square, Square)]) -> (Vec<f64>, Vec<Option<Vec<Square>>>) {
    let mut distances = vec![0.0; pairs.len()];
    level.distances(pairs, &mut distances).unwrap();
    let path = |&(from, to): &(Square, Square)| {
        level.path(from, to).unwrap().map(|path| path.squares().to_vec())
    };
    (distances, pairs[..50].iter().map(path).collect())
}

#[test]
fn a_slice_bakes_within_the_budget_and_changes_no_distance_or_path() {
    let rng = &mut Rng::with_seed(1);
    for mut world in worlds(rng) {
        let pairs = pairs(&world, rng);
        let expected = answers(&mut world.level, &pairs);
        for (bytes, has_table) in [(100, false), (1 << 28, true)] {
            world.level = with_cache(&world.level, bytes);
            assert!(answers(&mut world.level, &pairs) == expected, "{}", world.name);
            assert_eq!(world.level.has_table(), has_table, "{}", world.name);
        }
        world.edit(false, rng);
        assert!(!world.level.has_table());
        world.check(rng);
    }
}

#[test]
fn a_map_baked_on_the_way_goes_when_the_budget_shrinks() {
    let rng = &mut Rng::with_seed(4);
    for world in worlds(rng) {
        let mut level = with_cache(&world.level, 1 << 28);
        answers(&mut level, &pairs(&world, rng));
        for (bytes, has_table) in [(1 << 27, true), (100, false)] {
            let solver = std::mem::take(&mut **level.solver_mut()).cache_bytes(bytes);
            level = level.with_solver(solver);
            assert_eq!(level.has_table(), has_table, "{}", world.name);
        }
    }
}

#[test]
fn a_large_matrix_bakes_first() {
    for mut world in worlds(&mut Rng::with_seed(2)) {
        let open = Vec::from_iter(world.board.squares().filter(|&at| !world.is_wall(at)));
        let all = squares(&[&open[..], &open[..]].concat());
        let matrix = |level: &mut Level| {
            let mut entries = vec![0.0; all.len().pow(2)];
            level.matrix(&all, &all, &mut entries).unwrap();
            (entries, level.method())
        };
        let (searched, _) = matrix(&mut world.level);
        let baked = matrix(&mut with_cache(&world.level, 1 << 28));
        assert!(baked == (searched, Method::Table), "{}", world.name);
    }
}

#[test]
fn the_cache_does_not_keep_a_levels_own_table_from_mending() {
    let rng = &mut Rng::with_seed(3);
    for mut world in worlds(rng) {
        world.level.bake(|_| true).unwrap();
        (0..150).for_each(|_| world.edit(true, rng));
        let pairs = pairs(&world, rng);
        let [without, with] =
            [0, 1 << 28].map(|bytes| answers(&mut with_cache(&world.level, bytes), &pairs));
        assert!(without == with, "{}", world.name);
    }
}
