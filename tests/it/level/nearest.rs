//! The nearest of many, the closest square, flow, and searches that stop early.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use fastrand::Rng;
use hoptable::internal::Stop;
use hoptable::{Board, Cost, FieldOptions, Level, Map, Method, Piece, Solver, Square, Targets};

use super::mend::baked;
use super::world::{Kind, World, point, squares};
use crate::reference::{Grid, Point};
use crate::support::named_subject;

/// Each piece with each kind of costs: searched, and then with a table.
fn for_each_world(board: Grid, mut check: impl FnMut(&mut World, &mut Rng)) {
    let rng = &mut Rng::with_seed(26);
    for name in ["wazir", "king-no-corners", "horse", "gold", "rook"] {
        let subject = named_subject(name);
        for kind in Kind::ALL.into_iter().filter(|&kind| name != "rook" || kind == Kind::Moves) {
            let mut world =
                World::new(&subject.piece, &subject.moves, kind, board.clone(), 30, rng);
            check(&mut world, rng);
            world.level.bake(|_| true).unwrap();
            check(&mut world, rng);
        }
    }
}

fn draw(world: &World, count: usize, rng: &mut Rng) -> Vec<Point> {
    (0..count).map(|_| world.square(rng)).collect()
}

/// Each target's cost from a square. Single queries are checked against the reference elsewhere.
fn row(world: &World, from: Point, targets: &[Point]) -> Vec<Option<Cost>> {
    let mut level = world.level.clone();
    let costs = Vec::from_iter(targets.iter().map(|&to| level.distance(from, to).unwrap()));
    let truth = world.truth();
    for ((&cost, expected), &to) in costs.iter().zip(truth.row(from, targets)).zip(targets) {
        truth.assert_cost(cost, expected, [from, to]);
    }
    costs
}

fn least(costs: impl IntoIterator<Item = Option<Cost>>) -> Option<(Cost, usize)> {
    costs.into_iter().zip(0..).filter_map(|(cost, index)| Some((cost?, index))).min()
}

#[test]
fn the_nearest_is_the_first_of_the_cheapest_as_the_list_and_the_map_change() {
    for_each_world(Grid::new(18, 35), |world, rng| {
        let mut list = draw(world, 6, rng);
        let mut targets = Targets::from_iter(list.iter().copied());
        for round in 0..4 {
            let sources = draw(world, 8, rng);
            let expected =
                Vec::from_iter(sources.iter().map(|&from| least(row(world, from, &list))));
            let mut found = vec![None; sources.len()];
            world.level.nearest_each(&squares(&sources), &mut targets, &mut found).unwrap();
            let flow = world.level.flow(&mut targets).unwrap();
            for ((&from, expected), found) in sources.iter().zip(expected).zip(found) {
                assert_eq!(
                    found.map(|it| (it.cost, it.index)),
                    expected,
                    "{}, {from:?}",
                    world.name
                );
                assert_eq!(world.level.nearest(from, &mut targets), Ok(found), "{}", world.name);
                assert_eq!(flow.owner(from), found.map(|it| it.index), "{}", world.name);
                let (truth, to) = (world.truth(), found.map_or(list[0], |it| point(it.square)));
                truth.assert_step(flow.step(from), truth.row(from, &[to])[0], [from, to]);
            }
            match round {
                0 => {
                    list.push(world.square(rng));
                    targets.push(list[6]);
                }
                1 => assert_eq!(targets.remove(2), Some(list.remove(2).into())),
                _ => {
                    world.set_wall(list[0], !world.is_wall(list[0]));
                    world.level.mend(None).unwrap();
                }
            }
        }
    });
}

/// A list is scanned at first, and merged after about two lookups for each target. So asking from every
/// square meets both, and asking again gives the first squares to the merged list too.
#[test]
fn a_table_finds_the_same_nearest_before_and_after_its_list_is_merged() {
    for_each_world(Grid::new(13, 17), |world, rng| {
        if !world.level.has_table() {
            world.level = Level::from_tables(&baked(&world.level)).unwrap();
            check_a_changing_list(world, rng);
            return;
        }
        check_a_changing_list(world, rng);
        (0..4).for_each(|_| world.edit(true, rng));
        world.level.bake(|_| true).unwrap();
        check_a_changing_list(world, rng);
    });
}

#[test]
fn totals_too_large_to_merge_are_scanned() {
    let (king, rng) = (named_subject("king-no-corners"), &mut Rng::with_seed(26));
    for kind in [Kind::Terrain, Kind::TerrainAndSqrt2] {
        let mut world = World::new(&king.piece, &king.moves, kind, Grid::new(9, 12), 15, rng);
        (0..9).for_each(|row| world.set_price((row, 6), 1_000_000_000));
        world.set_price((0, 0), 1000);
        world.level.bake(|_| true).unwrap();
        check_a_changing_list(&mut world, rng);
        world.level = Level::from_tables(&baked(&world.level)).unwrap();
        check_a_changing_list(&mut world, rng);
    }
}

fn check_a_changing_list(world: &mut World, rng: &mut Rng) {
    let all = squares(&Vec::from_iter(world.board.squares()));
    let mut targets = Targets::new();
    for (added, removed) in [(0, 0), (9, 0), (1, 0), (20, 0), (0, 3)] {
        // Each comes twice, so the first of equals must win.
        draw(world, added, rng).repeat(2).into_iter().for_each(|at| targets.push(at));
        (0..removed).for_each(|_| assert!(targets.remove(0).is_some()));
        let count = targets.squares().len();
        for &from in all.iter().chain(&all[..count]) {
            let costs = targets.squares().iter().map(|&to| world.level.distance(from, to).unwrap());
            let expected = least(costs);
            let found = world.level.nearest(from, &mut targets).unwrap();
            assert_eq!(found.map(|it| (it.cost, it.index)), expected, "{}, {from}", world.name);
            assert_eq!(world.level.method(), Method::Table, "{}", world.name);
        }
    }
}

#[test]
fn a_merged_list_follows_an_edit_and_serves_another_level() {
    let baked = |map: &str| {
        let mut level = Level::new(Piece::wazir(), map.parse().unwrap());
        level.bake(|_| true).unwrap();
        level
    };
    let mut targets = Targets::from_iter([(0, 0), (0, 4)]);
    let mut check = |level: &mut Level, expected: Option<usize>| {
        for _ in 0..10 {
            assert_eq!(level.nearest((0, 2), &mut targets).unwrap().map(|it| it.index), expected);
        }
    };
    let (mut first, mut second) = (baked("....."), baked(".#..."));
    check(&mut first, Some(0));
    check(&mut second, Some(1));
    second.block((0, 4)).unwrap();
    second.mend(None).unwrap();
    check(&mut second, None);
    check(&mut first, Some(0));
    let error = baked("....").nearest((0, 2), &mut targets).unwrap_err();
    assert!(error.to_string().contains("target 1"), "{error}");
}

#[test]
fn a_flow_that_may_not_search_reads_the_table() {
    let level = Level::new(Piece::wazir(), ".#.\n...".parse().unwrap());
    let solver = Solver::new().with_tables(baked(&level)).table_only(true);
    let mut level = level.with_solver(solver);
    let flow = level.flow(&mut Targets::from_iter([(0, 1), (0, 2)])).unwrap();
    assert_eq!((flow.owner((0, 0)), flow.step((0, 0))), (Some(1), Some(Square::new(1, 0))));
    assert_eq!(level.method(), Method::Table);
}

#[test]
fn start_values_far_apart_respect_a_bound_and_a_crop() {
    let mut level = Level::new(Piece::wazir(), "...#...#...".parse().unwrap());
    let mut targets = Targets::new();
    for (col, start) in [(0, 0.001), (4, 1e6), (3, 0.0), (0, 5.0)] {
        targets.push_starting_at((0, col), start).unwrap();
    }
    let far = level.nearest((0, 6), &mut targets).unwrap().unwrap();
    assert_eq!((far.index, far.cost), (1, 1_000_002.into()));
    let field = level.field_of(&targets, FieldOptions::new().max_cost(2.0).crop(true)).unwrap();
    assert_eq!(field.to_vec::<f64>().unwrap(), [0.001, 1.001, -1.0, -1.0, -1.0]);

    let mut endless = Level::new(Piece::wazir(), Map::new(Board::INFINITE));
    let error = endless.nearest((0, 6), &mut targets).unwrap_err();
    assert!(error.to_string().contains("start value"), "{error}");
}

#[test]
fn the_closest_square_is_found_far_along_a_narrow_board() {
    let mut level = Level::new(Piece::wazir(), Map::new(Board::new(200_000, 1).unwrap()));
    level.block((2, 0)).unwrap();
    assert_eq!(level.closest((0, 0), (199_999, 0)), Ok(Some(Square::new(1, 0))));
}

/// Gives the level's solver a stop that is due after so many looks, each some 260,000 steps apart.
fn allow_looks(level: &mut Level, looks: u32) {
    let taken = AtomicU32::new(0);
    level.solver_mut().set_stop(Stop::when(move || taken.fetch_add(1, Relaxed) >= looks));
}

#[test]
fn a_walled_in_target_floods_the_map_once_for_a_whole_matrix() {
    let mut level = Level::new(Piece::wazir(), Map::new(Board::square(500).unwrap()));
    level.set_cost((0, 0), 2.0).unwrap();
    [(498, 499), (499, 498)].into_iter().for_each(|wall| level.block(wall).unwrap());
    let mut squares = Vec::from_iter((0..50).map(|col| Square::new(250, 200 + col)));
    squares.insert(25, Square::new(499, 499));
    let mut out = vec![0.0; 51 * 51];
    allow_looks(&mut level, 30);
    level.matrix(&squares, &squares, &mut out).unwrap();
    for (at, cost) in out.into_iter().enumerate() {
        let (from, to) = (squares[at / 51], squares[at % 51]);
        assert_eq!(cost, if from.row == to.row { from.col.abs_diff(to.col) as f64 } else { -1.0 });
    }
}

#[test]
fn a_near_answer_takes_little_work_on_a_large_board() {
    let mut level = Level::new(Piece::king(), Map::new(Board::square(1000).unwrap()));
    level.set_cost((9, 9), 2.0).unwrap();
    level.block((0, 2)).unwrap();
    allow_looks(&mut level, 0);
    assert_eq!(level.closest((0, 0), (0, 2)), Ok(Some(Square::new(0, 1))));

    let mut level = Level::new("W40".parse().unwrap(), Map::new(Board::INFINITE));
    let nearest = level.nearest((0, 0), &mut Targets::from_iter([(4000, 0), (0, 2)])).unwrap();
    assert_eq!(nearest.map(|it| (it.index, it.cost)), Some((1, 1.into())));
}

#[test]
fn start_values_add_to_a_field_and_choose_its_owners() {
    for_each_world(Grid::new(9, 14), |world, rng| {
        let (list, mut targets) = (draw(world, 5, rng), Targets::new());
        let starts = [0.0, 2.5, 7.0, 0.125, rng.choice([1.0, 9000.0]).unwrap()];
        list.iter()
            .zip(starts)
            .for_each(|(&at, start)| targets.push_starting_at(at, start).unwrap());
        if world.name.contains("rook") {
            return assert!(
                world.level.flow(&mut targets).unwrap_err().to_string().contains("rides")
            );
        }
        for from in draw(world, 6, rng) {
            let sums = row(world, from, &list).into_iter().zip(starts).zip(0..);
            let sums =
                sums.filter_map(|((cost, start), index)| Some((cost?.to_f64() + start, index)));
            let expected = sums.min_by(|a, b| a.0.total_cmp(&b.0));
            let found = world.level.nearest(from, &mut targets).unwrap();
            assert_eq!(found.map(|it| it.index), expected.map(|it| it.1), "{}", world.name);
            assert!(
                found.zip(expected).is_none_or(|(it, sum)| (it.cost.to_f64() - sum.0).abs() < 1e-9)
            );
            let field = world.level.field_of(&targets, FieldOptions::new().toward(true)).unwrap();
            assert_eq!(field.get(from), found.map(|it| it.cost), "{}", world.name);
        }
    });
    for start in [-1.0, f64::NAN, f64::INFINITY, 0.0001, 2e6] {
        assert!(Targets::new().push_starting_at((0, 0), start).is_err(), "{start}");
    }
}

#[test]
fn the_closest_square_is_the_best_of_all_that_can_be_reached() {
    for_each_world(Grid::new(8, 11), |world, rng| {
        let all = Vec::from_iter(world.board.squares());
        for from in draw(world, 3, rng) {
            let costs = row(world, from, &all);
            for to in draw(world, 8, rng) {
                let apart = |at: Point| (at.0 - to.0).pow(2) + (at.1 - to.1).pow(2);
                let best = all
                    .iter()
                    .zip(&costs)
                    .filter_map(|(&at, &cost)| Some((apart(at), cost?, at)))
                    .min();
                assert_eq!(
                    world.level.closest(from, to),
                    Ok(best.map(|it| it.2.into())),
                    "{}",
                    world.name
                );
            }
        }
    });
}

#[test]
fn searches_that_stop_early_or_share_a_field_give_the_same_answers() {
    for_each_world(Grid::new(40, 45), |world, rng| {
        if world.level.has_table() {
            return;
        }
        let (many, one, truth) = (draw(world, 60, rng), world.square(rng), world.truth());
        let near = Vec::from_iter(many.iter().map(|&(row, col)| (15 + row % 7, 20 + col % 7)));
        truth.check_bulk(&mut world.level, &near[..3], &near[3..9]);
        truth.check_bulk(&mut world.level, &[one], &many);
        truth.check_bulk(&mut world.level, &many, &[one]);
        let pairs =
            Vec::from_iter(many.iter().map(|&from| (Square::from(from), Square::from(one))));
        let mut steps = vec![Square::default(); pairs.len()];
        world.level.next_steps(&pairs, &mut steps).unwrap();
        for (&from, step) in many.iter().zip(steps).skip(50) {
            let step = Some(step).filter(|&step| step != from.into());
            truth.assert_step(step, truth.row(from, &[one])[0], [from, one]);
        }
    });
}
