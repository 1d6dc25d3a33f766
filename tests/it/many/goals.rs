//! Goal handles: every distance and every list of neighbours, against the reference.

use fastrand::Rng;
use hoptable::{Baked, Baker, Square, Tables};

use crate::costs::scene::{DIAGONALS, SPREADS, Scene, each_kind, no_way_back, random_leaper};
use crate::dijkstra::steps;
use crate::maps::{rooms, scattered, walled};
use crate::reference::{Grid, Point, symmetric};
use crate::support::{
    Subject, joins, map, named_subject, random_square, reversed, sample, subject,
};

fn bake(subject: &Subject, grid: &Grid) -> Baked {
    let file = Baker::new(&subject.piece, &map(grid)).bake().unwrap();
    Tables::from_bytes(file).unwrap().baked().unwrap()
}

/// Mostly short steps, which the cache answers, and some jumps, which evict what it holds.
fn wander(grid: &Grid, mut at: Point, rng: &mut Rng) -> Vec<Point> {
    let mut squares = vec![at];
    for _ in 0..60 {
        let near = |from: i64, side: i64, by: i64| (from + by).clamp(0, side - 1);
        at = match rng.u8(0..10) {
            0 => random_square(grid, rng),
            1 => (near(at.0, grid.rows, 8 * rng.i64(-1..=1)), near(at.1, grid.cols, 8)),
            _ => (near(at.0, grid.rows, rng.i64(-1..=1)), near(at.1, grid.cols, rng.i64(-1..=1))),
        };
        squares.push(at);
    }
    squares
}

/// Returns whether the table was dense.
fn check_moves(subject: &Subject, grid: &Grid, rng: &mut Rng) -> bool {
    let (baked, map, Subject { piece, moves }) = (bake(subject, grid), map(grid), subject);
    for to in sample(grid, 4, rng) {
        let (mut goal, all) = (baked.goal(to).unwrap(), grid.distances(&reversed(moves), to));
        for from in wander(grid, to, rng) {
            let case = format!("the {piece} on {}, {from:?} to {to:?}", map.board());
            assert_eq!(goal.distance(from), Ok(all[grid.index(from)]), "{case}");

            let lines = moves.iter().flat_map(|way| {
                let line = (1..=i64::from(way.range))
                    .map(|times| (from.0 + times * way.step.0, from.1 + times * way.step.1));
                line.take_while(|&next| grid.is_open(next))
                    .filter(|&next| grid.is_open(from) && joins(way, &map, from, next))
            });
            let mut expected: Vec<_> = lines
                .filter_map(|next| Some((Square::from(next), all[grid.index(next)]?)))
                .collect();
            expected.sort_by_key(|&(next, left)| (left, next));
            expected.dedup();
            assert_eq!(goal.neighbours(from).unwrap().collect::<Vec<_>>(), expected, "{case}");
        }
    }
    baked.is_dense()
}

fn check_costs(subject: &Subject, scene: &Scene, rng: &mut Rng) {
    let file = Baker::new(&scene.piece, &scene.map).costs(&scene.costs).bake().unwrap();
    let baked = Tables::from_bytes(file).unwrap().baked_costs().unwrap();
    let (network, grid) = (&scene.network, &scene.network.grid);
    for to in [(); 3].map(|()| random_square(grid, rng)) {
        let (mut goal, all) = (baked.goal(to).unwrap(), network.reversed().costs(&[to]));
        for from in wander(grid, to, rng) {
            scene.assert_cost(goal.distance(from).unwrap(), all[grid.index(from)], [from, to]);

            let by_way_of = |(down, right): Point| {
                let next = (from.0 + down, from.1 + right);
                let step = network.cost_of(&[from, next]).filter(|_| grid.is_open(from))?;
                Some((step.plus(all[grid.index(next)]?), next))
            };
            let mut expected: Vec<_> =
                steps(&subject.moves).into_iter().filter_map(by_way_of).collect();
            expected.sort_unstable();
            let expected = expected.iter().map(|(cost, next)| ((*next).into(), cost.to_string()));
            let found = goal.neighbours(from).unwrap().map(|(next, cost)| (next, cost.to_string()));
            let (found, expected): (Vec<_>, Vec<_>) = (found.collect(), expected.collect());
            assert_eq!(found, expected, "{}, {from:?} to {to:?}", scene.name);
        }
    }
}

#[test]
fn a_goal_matches_bfs_on_labels_with_walls_as_ends_and_separate_halves() {
    let rng = &mut Rng::with_seed(1);
    let halves = walled(30, 41, |(_, col)| (18..23).contains(&col));
    for grid in [halves, rooms(38, rng), scattered(50, 42, 35, rng)] {
        for name in ["wazir", "king-no-corners", "knight"] {
            assert!(!check_moves(&named_subject(name), &grid, rng));
        }
    }
}

#[test]
fn a_goal_matches_bfs_for_one_way_pieces_on_labels() {
    let rng = &mut Rng::with_seed(2);
    let grid = scattered(100, 100, 15, rng);
    for name in ["shogi-knight", "horse"] {
        assert!(!check_moves(&named_subject(name), &grid, rng));
    }
}

#[test]
fn a_goal_matches_bfs_on_dense_tables_however_many_neighbours_a_square_has() {
    let rng = &mut Rng::with_seed(3);
    let named = ["wazir", "queen", "gold", "horse"].map(named_subject);
    let overlapping = subject("W3D", [symmetric((0, 1), 3), symmetric((0, 2), 1)].concat());
    for subject in named.iter().chain([&overlapping]) {
        for (rows, cols, percent) in [(1, 40, 5), (40, 1, 5), (14, 17, 0), (17, 12, 30)] {
            assert!(check_moves(subject, &scattered(rows, cols, percent, rng), rng));
        }
    }
}

#[test]
fn a_goal_matches_dijkstra_with_every_kind_of_cost() {
    let rng = &mut Rng::with_seed(4);
    let named = ["wazir", "king", "king-no-corners", "horse"].map(named_subject);
    for subject in named.iter().chain(&[random_leaper(rng), random_leaper(rng)]) {
        for spread in SPREADS {
            let grid = scattered(rng.i64(2..20), rng.i64(2..20), rng.u32(0..35), rng);
            let kinds = each_kind(subject, &grid, spread, 5, rng);
            for prices in kinds.into_iter().chain([no_way_back(subject, &grid, rng)]) {
                let scene = Scene::new(subject, &grid, &prices, rng.choice(DIAGONALS).unwrap());
                if !scene.is_extreme {
                    check_costs(subject, &scene, rng);
                }
            }
        }
    }
}

#[test]
fn a_goal_refuses_squares_off_the_board() {
    let baked = bake(&named_subject("wazir"), &Grid::new(3, 4));
    let mut goal = baked.goal((2, 3)).unwrap();
    for off in [(3, 0), (0, 4), (-1, 0), (i64::MAX, i64::MIN)].map(Square::from) {
        assert_eq!(baked.goal(off).unwrap_err().square(), off);
        assert_eq!(goal.distance(off).unwrap_err().square(), off);
        assert_eq!(goal.neighbours(off).err().map(|error| error.square()), Some(off));
    }
}
