//! Tables that follow a changing map.

use std::time::Duration;

use fastrand::Rng;
use hoptable::{Baker, Level, Method, Tables};

use super::world::{Kind, World};
use crate::reference::Grid;
use crate::support::named_subject;

const PIECES: [&str; 7] = ["wazir", "king-no-corners", "king", "knight", "horse", "gold", "rook"];

fn worlds(board: Grid, percent: u32, rng: &mut Rng) -> Vec<World> {
    let mut worlds = Vec::new();
    for subject in PIECES.into_iter().map(named_subject) {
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
fn check_mended(world: &mut World, rng: &mut Rng) {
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
        let baker = Baker::new(world.level.piece(), world.level.map()).threads(1);
        let bytes =
            world.level.costs().map_or(baker.clone(), |costs| baker.costs(costs)).bake().unwrap();
        world.level = Level::from_tables(&Tables::from_bytes(bytes).unwrap()).unwrap();
        for _ in 0..3 {
            let square = world.square(rng);
            world.set_wall(square, true);
            world.check(rng);
        }
        check_mended(&mut world, rng);
    }
}
