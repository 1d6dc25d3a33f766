//! Baked costs, read directly and through a solver.

use fastrand::Rng;
use hoptable::{BakedCosts, Baker, Costs, ErrorKind, Map, Method, Solver, Square, Tables};

use super::exactness::{dearest_corridors, near_ties};
use super::refusals::{assert_refused, mismatches};
use super::scene::{
    DIAGONALS, ONE, SPREADS, Scene, each_kind, lanes, leapers, no_way_back, random_leaper,
};
use crate::dijkstra::{Factor, Network};
use crate::maps::{maze, rooms, scattered, walled};
use crate::reference::{Grid, Point};
use crate::support::{map, named_subject, random_square, sample};

fn baker(scene: &Scene) -> Baker<'_> {
    Baker::new(&scene.piece, &scene.map).costs(&scene.costs)
}

/// Bakes a scene, and checks that the file is proved right and describes that scene.
fn bake(scene: &Scene) -> (Tables, BakedCosts) {
    let tables = Tables::from_bytes(baker(scene).bake().expect(&scene.name)).expect(&scene.name);
    tables.verify().expect(&scene.name);
    assert!(tables.baked().is_none(), "a cost could be read as a count");
    let (baked, grid) = (tables.baked_costs().unwrap(), &scene.network.grid);
    assert_eq!((baked.piece(), baked.board()), (&scene.piece, scene.map.board()));
    assert_eq!((baked.map(), baked.costs()), (map(grid), scene.costs.clone()));
    assert_eq!(baked.open_squares(), grid.squares().filter(|&at| grid.is_open(at)).count());
    (tables, baked)
}

/// Compares the costs from each of `sources` to every square and back, and follows the next steps
/// to a few. Only an extreme scene may be refused.
fn check(scene: &Scene, sources: &[Point]) {
    if let Some(Err(refusal)) = scene.is_extreme.then(|| baker(scene).bake()) {
        return assert_refused::<()>(Err(refusal), ErrorKind::Limit, &["cannot be baked exactly"]);
    }
    let ((_, baked), grid) = (bake(scene), &scene.network.grid);
    let (reversed, apart) = (scene.network.reversed(), grid.squares().count() / 5 + 1);
    for &from in sources {
        let (out, back) = (scene.network.costs(&[from]), reversed.costs(&[from]));
        for (at, to) in grid.squares().enumerate() {
            scene.assert_cost(baked.distance(from, to).unwrap(), out[at], [from, to]);
            scene.assert_cost(baked.distance(to, from).unwrap(), back[at], [to, from]);
            if at % apart == 0 {
                let next = |&square: &Square| baked.next_step(square, to).unwrap();
                let path: Vec<_> =
                    std::iter::successors(Some(from.into()), next).take(out.len() + 1).collect();
                let moved = out[at].is_some() || path.len() > 1;
                scene.assert_path(moved.then_some(&path), out[at], [from, to]);
            }
        }
    }
    assert!(
        baked.distance((-1, 0), (0, 0)).is_err()
            && baked.next_step((0, 0), (0, grid.cols)).is_err()
    );
}

fn check_all_pairs(scene: &Scene) {
    check(scene, &scene.network.grid.squares().collect::<Vec<_>>());
}

#[test]
fn every_pair_is_exact_on_small_maps() {
    let rng = &mut Rng::with_seed(1);
    let mut grids = vec![Grid::new(1, 1), walled(1, 1, |_| true), walled(3, 40, |_| true)];
    grids.extend([
        walled(8, 8, |at| at != (3, 5)),
        Grid::new(1, 9),
        Grid::new(7, 6),
        scattered(9, 10, 30, rng),
    ]);
    for subject in ["wazir", "king-no-squeeze", "gold", "horse"].map(named_subject) {
        for grid in &grids {
            for prices in each_kind(&subject, grid, SPREADS[0], 10, rng) {
                check_all_pairs(&Scene::new(&subject, grid, &prices, Factor::Sqrt2));
            }
        }
    }
}

#[test]
fn named_and_seeded_leapers_are_exact_with_every_kind_of_cost() {
    let rng = &mut Rng::with_seed(2);
    for subject in leapers().into_iter().chain([(); 30].map(|()| random_leaper(rng))) {
        let grid = scattered(rng.i64(5..36), rng.i64(5..36), rng.u32(0..25), rng);
        for prices in each_kind(&subject, &grid, rng.choice(SPREADS).unwrap(), rng.u32(0..15), rng)
        {
            let diagonal = rng.choice(DIAGONALS).unwrap();
            check(&Scene::new(&subject, &grid, &prices, diagonal), &sample(&grid, 4, rng));
        }
    }
}

#[test]
fn every_diagonal_is_exact_with_every_spread_of_costs() {
    let rng = &mut Rng::with_seed(3);
    let subjects = ["king", "king-no-corners", "king-no-squeeze", "silver"].map(named_subject);
    for diagonal in DIAGONALS {
        for spread in SPREADS {
            let subject = rng.choice(&subjects).unwrap();
            let grid = scattered(rng.i64(12..36), rng.i64(12..36), rng.u32(0..3) * 12, rng);
            for prices in each_kind(subject, &grid, spread, rng.u32(0..2) * 10, rng) {
                check(&Scene::new(subject, &grid, &prices, diagonal), &sample(&grid, 2, rng));
            }
        }
    }
}

#[test]
fn deep_trees_and_maps_in_several_parts_are_exact() {
    let rng = &mut Rng::with_seed(4);
    let halves = walled(60, 81, |(_, col)| (38..43).contains(&col));
    for grid in [maze(151, rng), rooms(100, rng), halves, scattered(90, 80, 42, rng)] {
        for subject in ["wazir", "king-no-corners"].map(named_subject) {
            for prices in each_kind(&subject, &grid, SPREADS[rng.usize(0..4)], 0, rng) {
                let scene = Scene::new(&subject, &grid, &prices, Factor::Sqrt2);
                check(&scene, &[(); 3].map(|()| random_square(&grid, rng)));
            }
        }
    }
}

#[test]
fn lanes_may_cut_a_map_in_two_or_all_run_one_way() {
    let (rng, grid) = (&mut Rng::with_seed(5), Grid::new(30, 44));
    for subject in ["wazir", "king", "horse"].map(named_subject) {
        // Even rows run right and odd ones left, even columns down and odd ones up.
        let against = |line: i64, step: i64| step.signum() == [-1, 1][line as usize % 2];
        let streets = lanes(&subject, &grid, |(row, col), (down, across)| {
            if against(row, across) || against(col, down) { 0 } else { 1000 }
        });
        let downhill = lanes(&subject, &grid, |_, step| if step > (0, 0) { 1500 } else { 0 });
        for prices in
            [no_way_back(&subject, &grid, rng), streets, downhill, lanes(&subject, &grid, |_, _| 0)]
        {
            check(&Scene::new(&subject, &grid, &prices, Factor::Sqrt2), &sample(&grid, 8, rng));
        }
    }
}

#[test]
fn the_largest_cost_on_a_long_corridor_and_near_ties_are_exact_or_refused() {
    dearest_corridors().iter().for_each(|scene| check(scene, &[(0, 0)]));
    near_ties().iter().for_each(check_all_pairs);
}

#[test]
fn with_every_cost_1_answers_are_the_baked_move_counts() {
    let (rng, subject) = (&mut Rng::with_seed(6), named_subject("king-no-corners"));
    let grid = rooms(40, rng);
    let moves =
        Tables::from_bytes(Baker::new(&subject.piece, &map(&grid)).bake().unwrap()).unwrap();
    assert!(moves.baked_costs().is_none());
    let moves = moves.baked().unwrap();
    for prices in each_kind(&subject, &grid, |_| 1000, 0, rng) {
        let (_, baked) = bake(&Scene::new(&subject, &grid, &prices, ONE));
        for (from, to) in
            [(); 2000].map(|()| (random_square(&grid, rng), random_square(&grid, rng)))
        {
            let cost = baked.distance(from, to).unwrap().map(f64::from);
            assert_eq!(cost, moves.distance(from, to).unwrap().map(f64::from));
        }
    }
}

#[test]
fn the_solver_follows_walls_that_are_set_and_cleared() {
    let rng = &mut Rng::with_seed(7);
    for subject in ["king-no-corners", "gold", "horse"].map(named_subject) {
        let grid = rooms(36, rng);
        for prices in each_kind(&subject, &grid, SPREADS[0], 3, rng) {
            let mut scene = Scene::new(&subject, &grid, &prices, Factor::Sqrt2);
            let (tables, baked) = bake(&scene);
            (scene.map, scene.costs) = (baked.map(), baked.costs());
            let (solver, squares) =
                (&mut Solver::new().with_tables(tables), sample(&grid, 10, rng));
            let mut methods = |scene: &mut Scene, diagonal| {
                let now = walled(36, 36, |square| scene.map.is_blocked(square));
                scene.network = Network::new(&now, &subject.moves, &prices, diagonal);
                scene.check_fields(solver, &squares[4..5]);
                scene.check_pairs(solver, &squares)
            };
            assert_eq!(methods(&mut scene, Factor::Sqrt2), [Method::Table]);

            let extra = [(); 60].map(|()| random_square(&grid, rng));
            let extra: Vec<_> = extra.into_iter().filter(|&at| !scene.map.is_blocked(at)).collect();
            extra.iter().for_each(|&wall| scene.map.block(wall).unwrap());
            assert!(methods(&mut scene, Factor::Sqrt2).contains(&Method::Search));
            extra.iter().for_each(|&wall| scene.map.unblock(wall).unwrap());
            assert_eq!(methods(&mut scene, Factor::Sqrt2), [Method::Table]);

            // With a cheaper diagonal or fewer walls, the baked costs are too high to be a guide.
            scene.costs = baked.costs().diagonal(0.7).unwrap();
            assert_eq!(methods(&mut scene, Factor::Thousandths(700)), [Method::Search]);
            scene.costs = baked.costs();
            baked.map().walls().step_by(3).for_each(|wall| scene.map.unblock(wall).unwrap());
            assert_eq!(methods(&mut scene, Factor::Sqrt2), [Method::Search]);

            // Nor do they count moves.
            let (from, to, now) =
                (squares[4], squares[5], walled(36, 36, |at| baked.map().is_blocked(at)));
            let moves = solver.distance(&scene.piece, &baked.map(), from, to).unwrap().distance();
            assert_eq!(moves, now.distances(&subject.moves, from)[now.index(to)].map(u64::from));
        }
    }
}

#[test]
fn the_bytes_are_the_same_for_any_number_of_threads() {
    let rng = &mut Rng::with_seed(8);
    for (name, grid) in [("king-no-corners", rooms(80, rng)), ("gold", scattered(60, 50, 35, rng))]
    {
        let subject = named_subject(name);
        for prices in each_kind(&subject, &grid, SPREADS[0], 5, rng) {
            let scene = Scene::new(&subject, &grid, &prices, Factor::Sqrt2);
            let bytes = |threads| baker(&scene).threads(threads).bake().unwrap();
            let alone = bytes(1);
            assert!(alone == bytes(2) && alone == bytes(5), "{}", scene.name);
        }
    }
}

#[test]
fn progress_rises_to_the_end_and_the_memory_limit_is_kept() {
    let (dir, costs) = (tempfile::tempdir().unwrap(), Costs::new().diagonal_sqrt2());
    let (king, path) = ("king".parse().unwrap(), dir.path().join("open.hop"));
    let (large, small) = (map(&Grid::new(300, 300)), map(&Grid::new(50, 50)));
    let baker = |map| Baker::new(&king, map).costs(&costs);
    assert_refused(baker(&large).memory_limit(8 << 20).write(&path), ErrorKind::Limit, &["MiB"]);
    assert_eq!(dir.path().read_dir().unwrap().count(), 0);

    let done = std::sync::Mutex::new(Vec::new());
    let note = |share| done.lock().unwrap().push(share);
    baker(&small).threads(1).write_with_progress(&path, note).unwrap();
    let done = done.into_inner().unwrap();
    assert!(
        done.is_sorted() && done[0] >= 0.0 && (done[done.len() - 1] - 1.0).abs() < 1e-6,
        "{done:?}"
    );
    assert!(Tables::load(&path).unwrap().baked_costs().is_some());
}

#[test]
fn costs_that_do_not_suit_the_piece_or_board_are_refused() {
    for (name, board, costs, kind, words) in mismatches() {
        let (piece, map) = (name.parse().unwrap(), Map::new(board));
        assert_refused(Baker::new(&piece, &map).costs(&costs).bake(), kind, words);
    }
}

#[test]
#[ignore = "reads ../shared/cases"]
fn a_baked_map_gives_every_official_length() {
    super::official::check(|piece, map, costs| {
        let tables =
            Tables::from_bytes(Baker::new(&piece, &map).costs(&costs).bake().unwrap()).unwrap();
        tables.verify().unwrap();
        let baked = tables.baked_costs().unwrap();
        move |from, to| baked.distance(from, to).unwrap()
    });
}

#[test]
fn a_field_that_is_read_from_the_table_holds_all_within_its_bound() {
    let rng = &mut Rng::with_seed(11);
    for subject in ["king-no-corners", "horse"].map(named_subject) {
        let grid = walled(3, 60, |square| square == (1, 20));
        for prices in each_kind(&subject, &grid, SPREADS[0], 3, rng) {
            let mut scene = Scene::new(&subject, &grid, &prices, Factor::Sqrt2);
            let (tables, baked) = bake(&scene);
            (scene.map, scene.costs) = (baked.map(), baked.costs());
            let solver = &mut Solver::new().with_tables(tables).table_only(true);
            scene.check_fields(solver, &[(0, 30), (2, 33)]);
        }
    }
}
