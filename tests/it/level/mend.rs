//! Tables that follow a changing map.

use std::time::Duration;

use fastrand::Rng;
use hoptable::internal::Stop;
use hoptable::{Baker, Level, Method, Tables};

use super::world::{Kind, World};
use crate::reference::{Grid, symmetric};
use crate::support::{Subject, named_subject, subject};

const PIECES: [&str; 8] =
    ["wazir", "king-no-corners", "king", "knight", "horse", "gold", "rook", "W3"];

fn subject_called(name: &str) -> Subject {
    if name == "W3" { subject(name, symmetric((0, 1), 3)) } else { named_subject(name) }
}

pub fn world(name: &str, kind: Kind, board: Grid, percent: u32, rng: &mut Rng) -> World {
    let Subject { piece, moves } = subject_called(name);
    World::new(&piece, &moves, kind, board, percent, rng)
}

/// The file of a level as it is now.
pub fn baked(level: &Level) -> Tables {
    let baker = Baker::new(level.piece(), level.map()).threads(1);
    let bytes = level.costs().map_or(baker.clone(), |costs| baker.costs(costs)).bake().unwrap();
    Tables::from_bytes(bytes).unwrap()
}

pub fn worlds(board: Grid, percent: u32, rng: &mut Rng) -> Vec<World> {
    let mut worlds = Vec::new();
    for subject in PIECES.into_iter().map(subject_called) {
        let takes_costs = subject.moves.iter().all(|way| way.range == 1);
        for kind in Kind::ALL.into_iter().filter(|&kind| takes_costs || kind == Kind::Moves) {
            worlds.push(World::new(
                &subject.piece,
                &subject.moves,
                kind,
                board.clone(),
                percent,
                rng,
            ));
        }
    }
    worlds
}

/// Checks a level that must be able to answer from its table.
pub fn check_mended(world: &mut World, rng: &mut Rng) {
    assert_eq!(world.level.mend(None), Ok(true), "{}", world.name);
    world.check(rng);
    assert_eq!(world.level.method(), Method::Table, "{}", world.name);
}

#[test]
fn every_query_is_exact_wherever_a_mend_stops() {
    let rng = &mut Rng::with_seed(25);
    for mut world in worlds(Grid::new(13, 19), 25, rng) {
        world.level.bake(|_| true).unwrap();
        for round in 0..10 {
            for _ in 0..rng.u32(1..5) {
                world.edit(round >= 5, rng);
                if rng.bool() {
                    world.level.mend(Some(Duration::ZERO)).unwrap();
                }
            }
            if rng.bool() { world.check(rng) } else { check_mended(&mut world, rng) }
        }
    }
}

#[test]
fn a_files_table_gives_way_to_one_that_follows() {
    let rng = &mut Rng::with_seed(26);
    for mut world in worlds(Grid::new(12, 15), 15, rng) {
        world.level = Level::from_tables(&baked(&world.level)).unwrap();
        for _ in 0..3 {
            let square = world.square(rng);
            world.set_wall(square, true);
            world.check(rng);
        }
        check_mended(&mut world, rng);
    }
}

#[test]
fn a_long_mend_takes_edits_wherever_it_stops() {
    let rng = &mut Rng::with_seed(27);
    for (name, kind) in
        [("wazir", Kind::Moves), ("king-no-corners", Kind::Sqrt2), ("gold", Kind::Terrain)]
    {
        let mut world = world(name, kind, Grid::new(40, 50), 15, rng);
        world.level.bake(|_| true).unwrap();
        let mut stops = 0;
        for _ in 0..4 {
            let col = rng.i64(15..35);
            for row in 0..38 {
                world.set_wall((row, col), true);
                world.edit(kind == Kind::Terrain, rng);
                for _ in 0..rng.u32(0..4) {
                    stops += u32::from(!world.level.mend(Some(Duration::ZERO)).unwrap());
                }
            }
            world.check(rng);
            check_mended(&mut world, rng);
        }
        assert!(stops > 50, "{stops} stops, {}", world.name);
    }
}

#[test]
fn a_wall_that_was_to_stay_is_searched_past_while_it_is_open() {
    let rng = &mut Rng::with_seed(28);
    for mut world in worlds(Grid::new(9, 11), 25, rng) {
        let walls = Vec::from_iter(world.board.squares().filter(|&at| world.is_wall(at)));
        world.level.bake(|_| false).unwrap();
        walls[..5].iter().for_each(|&wall| world.set_wall(wall, false));
        assert!(!world.level.has_table(), "{}", world.name);
        if world.takes_costs() {
            // A finer fraction has the labels made again while those walls are open.
            world.set_price(walls[0], 125);
        }
        world.level.mend(None).unwrap();
        world.check(rng);
        walls[..5].iter().for_each(|&wall| world.set_wall(wall, true));
        check_mended(&mut world, rng);
        world.truth().check_pairs(&mut world.level, &walls[..2], &walls[..2]);
    }
}

#[test]
fn walls_that_are_put_back_need_no_mending() {
    let rng = &mut Rng::with_seed(29);
    for mut world in worlds(Grid::new(7, 9), 25, rng) {
        let from_a_file = Level::from_tables(&baked(&world.level)).unwrap();
        world.level.bake(|_| false).unwrap();
        for level in [world.level.clone(), from_a_file] {
            world.level = level;
            let squares = [0, 2, 4, 6].map(|row| (row, rng.i64(0..9)));
            for has_table in [false, true] {
                squares.iter().for_each(|&at| world.set_wall(at, !world.is_wall(at)));
                assert_eq!(world.level.has_table(), has_table, "{}", world.name);
            }
            world.check(rng);
        }
    }
}

#[test]
fn a_clone_keeps_its_answers_while_the_original_mends() {
    let rng = &mut Rng::with_seed(30);
    let mut world = world("king", Kind::TerrainAndSqrt2, Grid::new(20, 24), 20, rng);
    world.level.bake(|_| true).unwrap();
    let mut clones = Vec::new();
    for round in 0..8 {
        (0..5).for_each(|_| world.edit(true, rng));
        world.level.mend((round % 2 == 0).then_some(Duration::ZERO)).unwrap();
        clones.push((world.level.clone(), world.truth()));
    }
    for (mut level, truth) in clones {
        let squares = [(); 4].map(|()| world.square(rng));
        assert_eq!(level.mend(None), Ok(true));
        truth.check_pairs(&mut level, &squares, &squares);
    }
    check_mended(&mut world, rng);
}

#[test]
fn a_stopped_bake_leaves_no_table_and_a_stopped_mend_goes_on() {
    let rng = &mut Rng::with_seed(31);
    for name in ["king", "rook"] {
        let mut world = world(name, Kind::Moves, Grid::new(30, 30), 20, rng);
        let stopped = |level: &mut Level, call: fn(&mut Level) -> bool| {
            level.solver_mut().set_stop(Stop::when(|| true));
            assert!(call(level) && !level.has_table(), "{name}");
            level.solver_mut().set_stop(Stop::default());
        };
        stopped(&mut world.level, |level| level.bake(|_| true).is_err());
        world.check(rng);
        world.level.bake(|_| true).unwrap();
        (0..200).for_each(|_| world.edit(false, rng));
        stopped(&mut world.level, |level| level.mend(None).is_err());
        check_mended(&mut world, rng);
    }
}

#[test]
fn memory_stays_bounded_over_many_edits() {
    let rng = &mut Rng::with_seed(32);
    let mut world = world("wazir", Kind::Terrain, Grid::new(14, 14), 10, rng);
    world.level.bake(|_| true).unwrap();
    let fresh = world.level.table_bytes();
    for _ in 0..1500 {
        let square = world.square(rng);
        world.set_price(square, 1000 * rng.u32(1..=5));
        world.set_wall(square, rng.u32(0..10) == 0);
        assert_eq!(world.level.mend(None), Ok(true));
    }
    let worn = world.level.table_bytes();
    assert!(fresh > 0 && worn < 2 * fresh, "from {fresh} to {worn} bytes");
    check_mended(&mut world, rng);
}

#[test]
fn moves_may_become_cheaper_and_dearer_in_one_round() {
    let rng = &mut Rng::with_seed(33);
    for (name, kind) in [("wazir", Kind::Moves), ("wazir", Kind::Terrain), ("gold", Kind::Terrain)]
    {
        let mut world = world(name, kind, Grid::new(6, 7), 20, rng);
        world.level.bake(|_| true).unwrap();
        let all = Vec::from_iter(world.board.squares());
        for _ in 0..30 {
            (0..8).for_each(|_| world.edit(kind == Kind::Terrain, rng));
            assert_eq!(world.level.mend(None), Ok(true));
            world.truth().check_bulk(&mut world.level, &all, &all);
        }
    }
}
