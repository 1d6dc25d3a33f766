//! Riders on grids, beside a BFS that rides square by square.

use std::hint::black_box;

use fastrand::Rng;
use hoptable::{Board, FieldOptions, Map, Piece, Solver};

use super::scenes::{Point, Scene};
use super::{ROUNDS, contest, ends};
use crate::memory;
use crate::named::named;
use crate::report::{self, Amount, Target};
use crate::timing::race;

/// Makes this program run [`child`] on the argument that follows.
pub const CHILD_FLAG: &str = "--ride-in-child";

const LARGEST_SIDE: i32 = 8_192;
const SMALL_SIDE: i32 = 64;
const SIDE: i32 = 1_000;

/// The wall leaves a rook one of its two ways of two moves.
const WALL: Point = (0, 1);
const TWO_MOVES: (Point, Point) = ((0, 0), (40, 50));

pub fn run() {
    let largest = Scene::new(LARGEST_SIDE, |square| square == WALL);
    field("queen", "8192x8192", &largest, Target::Faster(4.0));
    two_moves();
    for query in ["field", "two moves", "three moves"] {
        if let (_, Some(peak)) = memory::in_child(&[CHILD_FLAG, query]) {
            report::figure(&format!("8192x8192, {query}, peak memory"), Amount::Bytes(peak));
        }
    }
    // Mostly levels that are thin and many, where a block holds few squares of each.
    for (name, walls, scene) in [
        ("rook", "maze", Scene::maze(SIDE)),
        ("queen", "maze", Scene::maze(SIDE)),
        ("rook", "spiral", Scene::spiral(SIDE, 1)),
        ("rook", "30% walls", Scene::scattered(SIDE, 30)),
        ("queen", "30% walls", Scene::scattered(SIDE, 30)),
        ("bishop", "30% walls", Scene::scattered(SIDE, 30)),
        ("nightrider", "30% walls", Scene::scattered(SIDE, 30)),
        ("nightrider", "1% walls", Scene::scattered(SIDE, 1)),
        ("amazon", "1% walls", Scene::scattered(SIDE, 1)),
    ] {
        field(name, walls, &scene, Target::Faster(1.0));
        queries(name, walls, &scene);
    }
}

/// Answers one query on the largest grid, and prints the time and the process's peak memory.
pub fn child(query: &str) {
    let (mut solver, map, (from, to)) = (Solver::new(), one_wall(LARGEST_SIDE), TWO_MOVES);
    let [queen, rook] = ["queen", "rook"].map(|name| name.parse::<Piece>().unwrap());
    memory::report_from_child(|| match query {
        "field" => _ = solver.field(&queen, &map, &[from.into()], FieldOptions::new()).unwrap(),
        "two moves" => _ = solver.distance(&rook, &map, from, to).unwrap(),
        _ => _ = solver.distance(&rook, &map, from, (0, to.1)).unwrap(),
    });
}

fn one_wall(side: i32) -> Map {
    let mut map = Map::new(Board::square(side as u64).unwrap());
    map.block(WALL).unwrap();
    map
}

fn two_moves() {
    let asker = |side| {
        let (mut solver, map) = (Solver::new(), one_wall(side));
        let rook: Piece = "rook".parse().unwrap();
        move |from, to| solver.distance(&rook, &map, from, to).unwrap().distance()
    };
    let [large, small] =
        contest(&[TWO_MOVES; 5_000], [&mut asker(LARGEST_SIDE), &mut asker(SMALL_SIDE)]);
    report::compare("rook, two moves, 8192x8192 / 64x64", large, small, Target::Within(1.1));
}

fn field(name: &str, walls: &str, scene: &Scene, target: Target) {
    let (map, piece): (_, Piece) = (scene.map(), name.parse().unwrap());
    let (mut solver, mut bfs) = (Solver::new(), PlainRides::new(name));
    let source = scene.pick(&mut Rng::with_seed(1), |_| true);
    let (sources, options) = ([source.into()], FieldOptions::new());
    let mut ours = || _ = black_box(solver.field(&piece, &map, &sources, options));
    let mut plain = || _ = black_box(bfs.search(scene, source, None));
    let [ours, plain] = race(ROUNDS, 1, [&mut ours, &mut plain]);
    let found = solver.field(&piece, &map, &sources, options).unwrap();
    assert!(found.as_slice() == bfs.levels, "the fields of the {name} from {source:?} differ");
    report::compare(&format!("{name}, {walls}, field / plain BFS"), ours, plain, target);
}

fn queries(name: &str, walls: &str, scene: &Scene) {
    let (map, piece): (_, Piece) = (scene.map(), name.parse().unwrap());
    let (mut solver, mut tracer, mut bfs) = (Solver::new(), Solver::new(), PlainRides::new(name));
    let mut plain_tracer = PlainRides::new(name);
    let [distance, path, plain_distance, plain_path] = contest(
        &ends(scene, 6, |_| true, |_| true),
        [
            &mut |from, to| solver.distance(&piece, &map, from, to).unwrap().distance(),
            &mut |from, to| tracer.path(&piece, &map, from, to).unwrap().answer().distance(),
            &mut |from, to| bfs.search(scene, from, Some(to)),
            &mut |from, to| Some(plain_tracer.path(scene, from, to)?.len() as u64 - 1),
        ],
    );
    for (query, ours, plain) in [("distance", distance, plain_distance), ("path", path, plain_path)]
    {
        let what = format!("{name}, {walls}, {query} / plain BFS");
        report::compare(&what, ours, plain, Target::Faster(1.0));
    }
}

/// BFS for a named piece without legs. A ride stops at the first square of an earlier level.
struct PlainRides {
    /// Each step, and its range.
    ways: Vec<(Point, u32)>,
    levels: Vec<i32>,
    queue: Vec<Point>,
}

impl PlainRides {
    const UNREACHED: i32 = -1;

    fn new(name: &str) -> Self {
        let (_, moves) = named().into_iter().find(|(known, _)| *known == name).unwrap();
        let ways = moves.iter().map(|way| ((way.step.0 as i32, way.step.1 as i32), way.range));
        Self { ways: ways.collect(), levels: Vec::new(), queue: Vec::new() }
    }

    /// A shortest path, for a piece whose moves are the same both ways.
    fn path(&mut self, scene: &Scene, source: Point, target: Point) -> Option<Vec<Point>> {
        let moves = self.search(scene, source, Some(target))? as i32;
        let mut path = vec![target];
        for level in (0..moves).rev() {
            let from = *path.last()?;
            let mut landings = self.ways.iter().flat_map(|&(step, range)| {
                let onward = move |at: &Point| Some((at.0 + step.0, at.1 + step.1));
                let line = std::iter::successors(onward(&from), onward);
                line.take(range as usize).take_while(|&at| scene.is_open(at))
            });
            path.push(landings.find(|&at| self.levels[scene.index(at)] == level)?);
        }
        path.reverse();
        Some(path)
    }

    /// The distance to the target. With none, it fills all of `levels`.
    fn search(&mut self, scene: &Scene, source: Point, target: Option<Point>) -> Option<u64> {
        let Self { ways, levels, queue } = self;
        levels.clear();
        levels.resize(scene.walls.len(), Self::UNREACHED);
        levels[scene.index(source)] = 0;
        queue.clear();
        queue.push(source);
        let mut done = 0;
        while let Some(&from) = queue.get(done) {
            if let Some(Ok(moves)) = target.map(|to| u64::try_from(levels[scene.index(to)])) {
                return Some(moves);
            }
            done += 1;
            let level = levels[scene.index(from)] + 1;
            for &(step, range) in &*ways {
                let mut at = from;
                for _ in 0..range {
                    at = (at.0 + step.0, at.1 + step.1);
                    if !scene.is_open(at) {
                        break;
                    }
                    let known = &mut levels[scene.index(at)];
                    if *known == Self::UNREACHED {
                        *known = level;
                        queue.push(at);
                    } else if *known < level {
                        break;
                    }
                }
            }
        }
        None
    }
}
