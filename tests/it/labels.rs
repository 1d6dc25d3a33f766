//! Labels of every shape that has its own code, against the reference Dijkstra search.
//!
//! Where a file shows its shape, a test checks that it has the one that it means to cover.

use std::collections::BTreeSet;

use fastrand::Rng;
use hoptable::{Baker, Solver, Square, Tables};

use crate::costs::scene::{ONE, Scene, each_kind, lanes};
use crate::dijkstra::{Factor, Prices};
use crate::maps::{scattered, walled};
use crate::reference::{Grid, Point};
use crate::support::{named_subject, query, random_square};

/// What a file with costs says of its labels, by docs/format.md.
#[derive(Debug)]
struct Shape {
    form: u8,
    lane_bytes: u8,
    entry_bits: u8,
    most_groups: usize,
}

impl Shape {
    fn of(file: &[u8], grid: &Grid) -> Self {
        let word = |at: usize| u32::from_le_bytes(*file[at..].first_chunk().unwrap()) as usize;
        let (header_end, section) = (32 + word(12), word(44));
        let [form, _, _, _, lane_bytes, total_bits, pattern_bits] =
            *file[header_end - 40..].first_chunk().unwrap();
        let tiles = (grid.rows as usize).div_ceil(4) * (grid.cols as usize).div_ceil(8);
        let most_groups = (0..tiles).map(|tile| word(section + 16 * tile + 4)).max().unwrap();
        Self { form, lane_bytes, entry_bits: total_bits + pattern_bits, most_groups }
    }
}

fn bake(scene: &Scene) -> Vec<u8> {
    Baker::new(&scene.piece, &scene.map).costs(&scene.costs).bake().expect(&scene.name)
}

fn squares(list: &[Point]) -> Vec<Square> {
    list.iter().map(|&at| at.into()).collect()
}

/// Proves the labels, and reads them in every way from a few squares to all.
fn check(scene: &Scene, rng: &mut Rng) -> Shape {
    let (file, grid) = (bake(scene), &scene.network.grid);
    let shape = Shape::of(&file, grid);
    let tables = Tables::from_bytes(file).unwrap();
    tables.verify().expect(&scene.name);
    let (baked, all) = (tables.baked_costs().unwrap(), Vec::from_iter(grid.squares()));
    let (map, costs, mut solver) =
        (baked.map(), baked.costs(), Solver::new().with_tables(tables).table_only(true));

    // Enough sources for a product.
    let sources = [(); 16].map(|()| random_square(grid, rng));
    let (mut matrix, mut slice) = (vec![7.0; sources.len() * all.len()], vec![7.0; all.len()]);
    baked.matrix(&squares(&sources), &squares(&all), &mut matrix).unwrap();
    for (&from, row) in sources.iter().zip(matrix.chunks(all.len())) {
        let expected = scene.network.costs(&[from]);
        let queries = Vec::from_iter(all.iter().map(|&to| query(from, to)));
        baked.distances(&queries, &mut slice).unwrap();
        assert!(slice == row, "{}, from {from:?}", scene.name);
        for ((&to, &expected), &found) in all.iter().zip(&expected).zip(row) {
            scene.assert_float(found, expected);
            // A float is too coarse for the largest totals, and near pairs share the most groups.
            if from.0.abs_diff(to.0).max(from.1.abs_diff(to.1)) <= 4 {
                scene.assert_cost(baked.distance(from, to).unwrap(), expected, [from, to]);
            }
        }
        let to = random_square(grid, rng);
        let route = solver.cheapest_path(&scene.piece, &map, &costs, from, to).unwrap();
        scene.assert_path(route.squares(), expected[grid.index(to)], [from, to]);
    }
    shape
}

fn entering(grid: &Grid, price: impl FnMut(Point) -> u32) -> Prices {
    Prices::Entering(grid.squares().map(price).collect())
}

#[test]
fn every_form_is_exact_with_every_width_of_lanes() {
    let (rng, wazir) = (&mut Rng::with_seed(1), named_subject("wazir"));
    let (grid, mut seen) = (scattered(13, 19, 15, rng), BTreeSet::new());
    for most in [2, 200, 200_000, 1_000_000_000] {
        let price = |rng: &mut Rng| rng.u32(most / 2..=most);
        // Each link has one price both ways.
        let links = lanes(&wazir, &grid, |(row, col), (down, across)| {
            price(&mut Rng::with_seed(((2 * row + down + 1) * 100 + 2 * col + across) as u64))
        });
        for prices in
            [links, entering(&grid, |_| price(rng)), lanes(&wazir, &grid, |_, _| price(rng))]
        {
            let shape = check(&Scene::new(&wazir, &grid, &prices, ONE), rng);
            seen.insert((shape.form, shape.lane_bytes));
        }
    }
    assert_eq!(seen.len(), 3 * 4, "{seen:?}");
}

#[test]
fn records_of_several_blocks_are_exact() {
    let (rng, knight) = (&mut Rng::with_seed(2), named_subject("knight"));
    for (side, groups) in [(28, 33..=64), (50, 65..=128)] {
        let grid = Grid::new(side, side);
        let prices = entering(&grid, |_| rng.u32(500_000_000..=1_000_000_000));
        let shape = check(&Scene::new(&knight, &grid, &prices, ONE), rng);
        assert!(groups.contains(&shape.most_groups) && shape.entry_bits <= 64, "{shape:?}");
    }
}

#[test]
fn entries_of_over_64_bits_are_exact() {
    let (rng, king) = (&mut Rng::with_seed(3), named_subject("king"));
    for (side, most, groups) in [(12, 10_000_000, 1..=32), (44, 2_000_000, 33..=64)] {
        let grid = Grid::new(side, side);
        let prices = entering(&grid, |_| rng.u32(most / 2..=most));
        let shape = check(&Scene::new(&king, &grid, &prices, Factor::Sqrt2), rng);
        assert!(groups.contains(&shape.most_groups) && shape.entry_bits > 64, "{shape:?}");
    }
}

/// A cut's first four parts take one child, and more of them take two, three or four.
#[test]
fn a_map_may_have_any_number_of_connected_parts() {
    let (rng, wazir) = (&mut Rng::with_seed(4), named_subject("wazir"));
    for (parts, groups) in
        [(0, 0), (1, 1), (4, 2), (5, 3), (7, 3), (8, 4), (19, 4), (20, 5), (68, 6)]
    {
        let grid = walled(2, 3 * parts + 1, |(_, col)| col % 3 == 0);
        for prices in each_kind(&wazir, &grid, |rng| rng.u32(1..=2), 0, rng) {
            let shape = check(&Scene::new(&wazir, &grid, &prices, ONE), rng);
            assert_eq!(shape.most_groups, groups, "{parts} parts");
        }
    }
}

#[test]
fn a_cut_may_leave_many_parts() {
    // The back of a comb, the one square that eight rays share, and a map in crumbs.
    let rng = &mut Rng::with_seed(5);
    let comb = walled(41, 21, |(row, col)| row != 20 && col % 2 == 1);
    let star = walled(41, 41, |(row, col)| {
        let (down, across) = (row.abs_diff(20), col.abs_diff(20));
        down != 2 * across && across != 2 * down
    });
    for (name, grid) in [("wazir", comb), ("knight", star), ("camel", scattered(24, 24, 55, rng))] {
        let subject = named_subject(name);
        for prices in each_kind(&subject, &grid, |rng| rng.u32(1..=9), 0, rng) {
            check(&Scene::new(&subject, &grid, &prices, ONE), rng);
        }
    }
}

/// Lists of pairs end at 12 rows, spans are decoded from 5 targets, a block holds 32, and a product 2,048.
/// A slice goes 128 pairs at a time, and fetches 8 ahead.
#[test]
fn matrices_and_slices_are_exact_on_both_sides_of_each_threshold() {
    let (rng, king) = (&mut Rng::with_seed(6), named_subject("king"));
    let grid = scattered(14, 15, 25, rng);
    let sides = [1, 4, 5, 7, 8, 9, 12, 13, 31, 32, 33, 127, 128, 129];
    let shapes = sides.into_iter().flat_map(|side| [(1, side), (13, side), (side, 13)]);
    let shapes = Vec::from_iter(shapes.chain([2048, 2049, 2052, 2053].map(|side| (13, side))));
    for prices in each_kind(&king, &grid, |rng| rng.u32(1..=9), 0, rng) {
        let scene = Scene::new(&king, &grid, &prices, ONE);
        let baked = Tables::from_bytes(bake(&scene)).unwrap().baked_costs().unwrap();
        let all = Vec::from_iter(grid.squares().map(|from| scene.network.costs(&[from])));
        for &(rows, cols) in &shapes {
            let [from, to] = [rows, cols]
                .map(|count| Vec::from_iter((0..count).map(|_| random_square(&grid, rng))));
            let pairs = Vec::from_iter(from.iter().flat_map(|&a| to.iter().map(move |&b| (a, b))));
            let (mut matrix, mut slice) = (vec![7.0; pairs.len()], vec![7.0; pairs.len()]);
            baked.matrix(&squares(&from), &squares(&to), &mut matrix).unwrap();
            let queries = Vec::from_iter(pairs.iter().map(|&(a, b)| query(a, b)));
            baked.distances(&queries, &mut slice).unwrap();
            assert!(slice == matrix, "{rows}x{cols}, {}", scene.name);
            for ((a, b), found) in pairs.into_iter().zip(matrix) {
                scene.assert_float(found, all[grid.index(a)][grid.index(b)]);
            }
        }
    }
}

#[test]
fn a_slice_of_costs_names_a_square_off_the_board_and_a_wrong_length() {
    let scene = Scene::new(
        &named_subject("king"),
        &Grid::new(5, 5),
        &Prices::Flat,
        Factor::Thousandths(1500),
    );
    let baked = Tables::from_bytes(bake(&scene)).unwrap().baked_costs().unwrap();
    for bad in [0, 127, 128, 199] {
        let (mut queries, mut answers) = ([[0, 0, 1, 2]; 200], [7.0; 200]);
        queries[bad][2] = 5;
        let error = baked.distances(&queries, &mut answers).unwrap_err().to_string();
        assert!(error.starts_with(&format!("query {bad}: square 5,2 is off")), "{error}");
        assert!(answers[..bad].iter().all(|&cost| cost == 2.5));
    }
    assert!(baked.distances(&[[0; 4]], &mut []).is_err());
    baked.distances(&[], &mut []).unwrap();
}

#[test]
fn a_corridor_beside_rough_terrain_is_about_as_large_as_the_two_apart() {
    const PATCH: i64 = 32;
    let (rng, wazir) = (&mut Rng::with_seed(7), named_subject("wazir"));
    let (rows, cols) = (161, 160);
    let is_patch = |(row, col): Point| row < PATCH && col < PATCH;
    let is_corridor = |(row, col): Point| {
        col >= PATCH
            && (row % 2 == 0 || col == [cols - 1, PATCH + 1][row as usize / 2 % 2])
            && (col > PATCH || row == 0)
    };
    let prices = entering(&Grid::new(rows, cols), |at| {
        1000 * if is_patch(at) { rng.u32(1..=999) } else { 1 }
    });
    let bytes = |is_open: &dyn Fn(Point) -> bool| {
        bake(&Scene::new(&wazir, &walled(rows, cols, |at| !is_open(at)), &prices, ONE)).len()
    };
    // Each file holds the tiles and the terrain of the whole board.
    let bare = bytes(&|_| false);
    let [whole, patch, corridor] =
        [bytes(&|at| is_patch(at) || is_corridor(at)), bytes(&is_patch), bytes(&is_corridor)]
            .map(|bytes| bytes - bare);
    println!("{whole} bytes for {patch} and {corridor}");
    assert!(2 * whole < 3 * (patch + corridor), "{whole} bytes for {patch} and {corridor}");
}
