//! A plain solver on a baked map that has gained a few walls.

use fastrand::Rng;
use hoptable::{Level, Method, Solver};

use super::mend::{baked, world};
use super::world::Kind;
use crate::reference::Grid;

#[test]
fn the_table_answers_where_its_way_misses_the_added_walls() {
    let rng = &mut Rng::with_seed(1);
    for (name, kind) in [
        ("wazir", Kind::Moves),
        ("horse", Kind::Terrain),
        ("W3", Kind::Moves),
        ("king-no-corners", Kind::Sqrt2),
        ("wazir", Kind::Terrain),
        ("wazir", Kind::Lanes),
    ] {
        let mut world = world(name, kind, Grid::new(70, 70), 15, rng);
        let tables = baked(&world.level);
        let file = Level::from_tables(&tables).unwrap();
        // A level with no table of its own passes each query to its solver.
        let level = Level::new(file.piece().clone(), file.map().clone());
        let level = file.costs().map_or(level.clone(), |it| level.with_costs(it.clone()).unwrap());
        world.level = level.with_solver(Solver::new().with_tables(tables));

        let mut open = world.board.squares().filter(|&at| !world.is_wall(at)).collect::<Vec<_>>();
        rng.shuffle(&mut open);
        let (from, to) = (&open[..12], &open[12..24]);
        let long_way = from.iter().zip(to).find_map(|(&from, &to)| {
            let squares = world.level.path(from, to).unwrap()?.squares();
            (squares.len() > 4).then(|| ([from, to], squares[squares.len() / 2]))
        });
        let ([start, end], halfway) = long_way.unwrap();
        let walls = [(halfway.row, halfway.col), open[24]];
        walls.iter().for_each(|&wall| world.set_wall(wall, true));

        let (truth, level) = (world.truth(), &mut world.level);
        truth.check_pairs(level, &[start], &[end]);
        assert_eq!(level.method(), Method::Search, "{}", truth.name);
        let is_read = |(&from, &to): (&_, &_)| {
            truth.check_pairs(level, &[from], &[to]);
            level.method() == Method::Table
        };
        let read = from.iter().zip(to).map(is_read).filter(|&is_read| is_read).count();
        assert!(read >= 6, "{read} of 12, {}", truth.name);
        truth.check_bulk(level, &from[..8], &[&to[..7], &[end]].concat());
        truth.check_bulk(level, &[from, &walls[..1]].concat(), &[to, &walls[1..]].concat());

        // No way leads from a square to itself over a wall.
        level.matrix(&[start.into(); 8], &[start.into(); 8], &mut [0.0; 64]).unwrap();
        assert_eq!(level.method(), Method::Table, "{}", truth.name);
        walls.iter().for_each(|&wall| level.unblock(wall).unwrap());
        assert!(level.has_table(), "{}", truth.name);
    }
}
