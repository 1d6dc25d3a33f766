//! Edits that take a table past the bounds that it was made for.

use fastrand::Rng;
use hoptable::{Board, Costs, ErrorKind, Level, Map, Piece};

use super::mend::{check_mended, world, worlds};
use super::world::Kind;
use crate::reference::Grid;

#[test]
fn a_winding_way_outgrows_the_first_bound() {
    let rng = &mut Rng::with_seed(1);
    for (name, kind) in
        [("wazir", Kind::Moves), ("king-no-corners", Kind::Sqrt2), ("wazir", Kind::Terrain)]
    {
        let mut world = world(name, kind, Grid::new(41, 41), 0, rng);
        world.level.bake(|_| true).unwrap();
        for row in (1..41).step_by(2) {
            let first = row / 2 % 2;
            (first..first + 40).for_each(|col| world.set_wall((row, col), true));
            assert_eq!(world.level.mend(None), Ok(true));
        }
        check_mended(&mut world, rng);
        let ends = [(0, 0), (40, 0), (40, 40)];
        world.truth().check_pairs(&mut world.level, &ends, &ends);
    }
}

#[test]
fn the_largest_and_the_finest_costs_are_exact() {
    let rng = &mut Rng::with_seed(2);
    for mut world in worlds(Grid::new(6, 8), 10, rng).into_iter().filter(|it| it.takes_costs()) {
        world.level.bake(|_| true).unwrap();
        for price in [1_000_000_000, 500] {
            (0..6).for_each(|row| world.set_price((row, i64::from(price % 3) + 2), price));
            check_mended(&mut world, rng);
        }
        // With √2 as well, totals may outgrow any table.
        world.set_price((0, 0), 1);
        if let Err(refusal) = world.level.mend(None) {
            assert!(refusal.kind() == ErrorKind::Limit && world.name.contains("Sqrt2"));
        }
        world.check(rng);
    }
}

#[test]
fn a_map_may_have_no_open_square_or_one() {
    let rng = &mut Rng::with_seed(3);
    for (rows, cols) in [(1, 1), (1, 5), (4, 3)] {
        for mut world in worlds(Grid::new(rows, cols), 100, rng) {
            for may_open in [false, true] {
                world.level.bake(|_| may_open).unwrap();
                check_mended(&mut world, rng);
                world.set_wall((0, 0), false);
                assert!(world.level.mend(None).unwrap() || !may_open);
                world.check(rng);
                world.set_wall((0, 0), true);
                check_mended(&mut world, rng);
            }
        }
    }
}

#[test]
fn a_rider_on_a_huge_map_is_refused_at_once() {
    let mut map = Map::new(Board::new(4000, 4000).unwrap());
    map.block((1, 1)).unwrap();
    let refusal = Level::new("queen".parse().unwrap(), map).bake(|_| false).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::Limit);
}

#[test]
fn costs_that_are_gone_do_not_narrow_what_an_edit_may_set() {
    let mut level = Level::new(Piece::wazir(), "....".parse().unwrap());
    for (col, cost) in [(1, 1000.0), (1, 1.0), (2, 1.0 / 3.0), (2, 500.0), (3, 0.5)] {
        level.bake(|_| false).unwrap();
        level.set_cost((0, col), cost).unwrap();
        level.mend(None).unwrap();
        let sum: f64 = (1..4).map(|col| level.cost((0, col)).unwrap().unwrap()).sum();
        assert!((level.distance((0, 0), (0, 3)).unwrap().unwrap().to_f64() - sum).abs() < 1e-9);
    }
    assert!(level.set_cost((0, 1), 1.0 / 3.0).unwrap_err().to_string().contains("one is 500"));
    assert_eq!(level.distance((0, 0), (0, 3)).unwrap().unwrap().to_f64(), 501.5);
}

#[test]
fn a_cost_of_zero_makes_no_wall_where_squares_are_free() {
    let map: Map = "...".parse().unwrap();
    let costs = Costs::entering_or_free(map.board(), &[1.0, 0.0, 1.0]).unwrap();
    let mut level = Level::new(Piece::wazir(), map).with_costs(costs).unwrap();
    assert!(level.set_cost((0, 1), 0.0).unwrap_err().to_string().contains("write -1"));
    assert_eq!(level.distance((0, 0), (0, 2)), Ok(Some(1.into())));
}
