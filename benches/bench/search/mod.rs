//! The knight among walls, beside plain BFS and the `pathfinding` crate.

pub mod large;
mod peers;
pub mod riders;
mod scenes;

use std::hint::black_box;

use fastrand::Rng;
use hoptable::{FieldOptions, Piece, Solver};

use self::peers::{Heuristic, PlainBfs};
use self::scenes::{Point, Scene};
use crate::report::{self, Target};
use crate::timing::race;

const SIDE: i32 = 500;
const ROUNDS: usize = 3;

type Ends = (Point, Point);

pub fn run() {
    let heuristic = Heuristic::new(SIDE);
    for percent in [0, 1, 10, 30, 50, 65] {
        scattered_walls(percent, &heuristic);
    }
    detours();
    for percent in [0, 10, 30] {
        fields(percent);
    }
    large::run();
}

fn scattered_walls(percent: u32, heuristic: &Heuristic) {
    let scene = Scene::scattered(SIDE, percent);
    let (map, knight) = (scene.map(), Piece::knight());
    let queries = ends(&scene, 60, |_| true, |_| true);
    let (mut solver, mut tracer, mut bfs) = (Solver::new(), Solver::new(), PlainBfs::default());
    let [distance, path, plain, a_star, bidirectional] = contest(
        &queries,
        [
            &mut |from, to| solver.distance(&knight, &map, from, to).unwrap().distance(),
            &mut |from, to| tracer.path(&knight, &map, from, to).unwrap().answer().distance(),
            &mut |from, to| bfs.distance(&scene, from, to),
            &mut |from, to| peers::a_star(&scene, heuristic, from, to),
            &mut |from, to| peers::bidirectional(&scene, from, to),
        ],
    );
    let target = Target::Faster(3.0);
    for (peer, time) in [("plain BFS", plain), ("A*", a_star), ("bidirectional BFS", bidirectional)]
    {
        report::compare(&format!("{percent}% walls, distance / {peer}"), distance, time, target);
    }
    let best = plain.min(a_star).min(bidirectional);
    report::compare(&format!("{percent}% walls, path / the best of them"), path, best, target);
}

/// Walls that make the empty-board distance a poor guide.
fn detours() {
    const QUERIES: usize = 30;
    let middle = SIDE / 2;
    let scene = Scene::long_wall(SIDE);
    beside_bfs("long wall, random ends", &scene, &ends(&scene, QUERIES, |_| true, |_| true));
    let across = ends(&scene, QUERIES, |from| from.1 < middle, |to| to.1 > middle);
    beside_bfs("long wall, ends on opposite sides", &scene, &across);

    for width in [2, 8] {
        let scene = Scene::spiral(SIDE, width);
        let queries = ends(&scene, QUERIES, |_| true, |_| true);
        beside_bfs(&format!("spiral {width} wide, random ends"), &scene, &queries);
        let queries = [((0, 0), farthest_from_corner(&scene)); 4];
        beside_bfs(&format!("spiral {width} wide, mouth to farthest square"), &scene, &queries);
    }

    for radius in [0, 100] {
        let scene = Scene::enclosure(SIDE, radius);
        let inside = |(row, col): Point| (row - middle).abs().max((col - middle).abs()) <= radius;
        let queries = ends(&scene, QUERIES, |from| !inside(from), inside);
        beside_bfs(&format!("target enclosed in {0}x{0}", 2 * radius + 1), &scene, &queries);
    }
}

fn beside_bfs(what: &str, scene: &Scene, queries: &[Ends]) {
    let (map, knight) = (scene.map(), Piece::knight());
    let (mut solver, mut bfs) = (Solver::new(), PlainBfs::default());
    let [ours, plain] = contest(
        queries,
        [
            &mut |from, to| solver.distance(&knight, &map, from, to).unwrap().distance(),
            &mut |from, to| bfs.distance(scene, from, to),
        ],
    );
    report::compare(&format!("{what} / plain BFS"), ours, plain, Target::Faster(1.0));
}

fn fields(percent: u32) {
    let scene = Scene::scattered(SIDE, percent);
    let (map, knight, mut rng) = (scene.map(), Piece::knight(), Rng::with_seed(1));
    let sources = [(); 10].map(|()| scene.pick(&mut rng, |_| true));
    let (mut solver, mut bfs) = (Solver::new(), PlainBfs::default());
    for source in sources {
        let ours = solver.field(&knight, &map, &[source.into()], FieldOptions::new()).unwrap();
        let signed = |&moves: &u16| if moves == PlainBfs::UNREACHED { -1 } else { moves.into() };
        let plain = bfs.field(&scene, source).iter().map(signed);
        assert!(plain.eq(ours.as_slice().iter().copied()), "the fields from {source:?} differ");
    }
    let mut ours = || {
        for source in sources {
            black_box(solver.field(&knight, &map, &[source.into()], FieldOptions::new()).unwrap());
        }
    };
    let mut plain = || sources.iter().for_each(|&source| _ = black_box(bfs.field(&scene, source)));
    let [ours, plain] = race(5, 1, [&mut ours, &mut plain]).map(|time| time / sources.len() as f64);
    let what = format!("{percent}% walls, whole field / plain BFS");
    report::compare(&what, ours, plain, Target::Faster(3.0));
}

/// The seconds that each contender takes for a query. All must give the same answers.
fn contest<const N: usize>(
    queries: &[Ends],
    contenders: [&mut dyn FnMut(Point, Point) -> Option<u64>; N],
) -> [f64; N] {
    let agreed = std::cell::OnceCell::new();
    let agreed = &agreed;
    let mut runs = contenders.map(|answer| {
        move || {
            let answers: Vec<_> = queries.iter().map(|&(from, to)| answer(from, to)).collect();
            assert_eq!(&answers, agreed.get_or_init(|| answers.clone()), "on {queries:?}");
        }
    });
    let times = race(ROUNDS, 1, runs.each_mut().map(|run| run as &mut dyn FnMut()));
    times.map(|time| time / queries.len() as f64)
}

/// Random pairs of open squares, each among those wanted.
fn ends(
    scene: &Scene,
    count: usize,
    from: impl Fn(Point) -> bool,
    to: impl Fn(Point) -> bool,
) -> Vec<Ends> {
    let mut rng = Rng::with_seed(1000);
    (0..count).map(|_| (scene.pick(&mut rng, &from), scene.pick(&mut rng, &to))).collect()
}

fn farthest_from_corner(scene: &Scene) -> Point {
    let mut bfs = PlainBfs::default();
    let reached = (0..).zip(bfs.field(scene, (0, 0))).filter(|(_, m)| **m != PlainBfs::UNREACHED);
    let (index, _) = reached.max_by_key(|&(_, moves)| moves).unwrap();
    (index / scene.side, index % scene.side)
}
