//! Matrices and slices on a baked map, beside a loop of single queries.

use std::fmt::Debug;
use std::hint::black_box;

use hoptable::{Baker, Cost, Square, Tables};

use super::JUDGED;
use crate::costs::tariff::{Kind, Tariff};
use crate::maps::Ground;
use crate::report::{Case, Target};
use crate::timing::race;

/// The sources and targets of each matrix, and how many times as fast as a loop it must be.
const SHAPES: [(usize, usize, Option<f64>); 5] = [
    (1000, 1000, Some(8.0)),
    (1, 1000, Some(2.0)),
    (1000, 1, None),
    (12, 1000, None),
    (13, 1000, None),
];

/// A matrix of fewer entries is repeated with other squares, so that no branch is learnt by heart.
const LEAST_ENTRIES: usize = 100_000;

const SLICE: usize = 200_000;

/// A slice gains by fetching ahead, so it has a target only on a table that outgrows the cache.
const CACHE_BYTES: usize = 32 << 20;

pub fn measure(name: &str, text: &str) {
    let ground = Ground::new(text);
    for piece in ["wazir", "king-no-corners"] {
        let file = Baker::new(&piece.parse().unwrap(), &ground.map).bake().unwrap();
        let bytes = file.len();
        let baked = Tables::from_bytes(file).unwrap().baked().unwrap();
        let case = Case { label: format!("{name}, {piece}"), judged: name == JUDGED };
        let single = |from, to| baked.distance(from, to).unwrap().map_or(-1, |moves| moves as i32);
        matrices(&case, &ground, |from, to, out| baked.matrix(from, to, out).unwrap(), single);
        slice(&case, bytes, &ground, |queries, out| baked.distances(queries, out).unwrap(), single);
    }
    for kind in Kind::ALL {
        let Tariff { piece, costs, .. } = Tariff::new(kind, &ground);
        let file = Baker::new(&piece, &ground.map).costs(&costs).bake().unwrap();
        let bytes = file.len();
        let baked = Tables::from_bytes(file).unwrap().baked_costs().unwrap();
        let case = Case { label: format!("{name}, {}", kind.name()), judged: name == JUDGED };
        let single = |from, to| baked.distance(from, to).unwrap().map_or(-1.0, Cost::to_f64);
        matrices(&case, &ground, |from, to, out| baked.matrix(from, to, out).unwrap(), single);
        slice(&case, bytes, &ground, |queries, out| baked.distances(queries, out).unwrap(), single);
    }
}

fn matrices<T: Copy + Debug + Default + PartialEq>(
    case: &Case,
    ground: &Ground,
    matrix: impl Fn(&[Square], &[Square], &mut [T]),
    single: impl Fn(Square, Square) -> T,
) {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut squares = |count| -> Vec<Square> {
        (0..count).map(|_| ground.cells[rng.usize(..ground.cells.len())].into()).collect()
    };
    for (rows, cols, target) in SHAPES {
        let lists: Vec<_> = (0..LEAST_ENTRIES.div_ceil(rows * cols))
            .map(|_| (squares(rows), squares(cols)))
            .collect();
        let [mut ours, mut looped] = [(); 2].map(|()| vec![T::default(); rows * cols]);
        let mut whole =
            || lists.iter().for_each(|(from, to)| matrix(from, to, black_box(&mut ours)));
        let mut one_by_one = || {
            for (from, to) in &lists {
                for (&from, row) in from.iter().zip(black_box(&mut looped).chunks_mut(cols)) {
                    row.iter_mut().zip(to).for_each(|(slot, &to)| *slot = single(from, to));
                }
            }
        };
        let [whole, one_by_one] = race(5, 2, [&mut whole, &mut one_by_one])
            .map(|time| time / (lists.len() * rows * cols) as f64);
        assert!(ours == looped, "{}", case.label);
        let case = Case { label: case.label.clone(), judged: case.judged && target.is_some() };
        let what = format!("{rows}x{cols} matrix / loop");
        case.times(&what, whole, one_by_one, Target::Faster(target.unwrap_or(1.0)));
    }
}

fn slice<T: Copy + Default + PartialEq>(
    case: &Case,
    table_bytes: usize,
    ground: &Ground,
    distances: impl Fn(&[[u32; 4]], &mut [T]),
    single: impl Fn(Square, Square) -> T,
) {
    let pairs = ground.squares(&ground.pairs(SLICE));
    let queries: Vec<_> =
        pairs.iter().map(|&((a, b), (c, d))| [a, b, c, d].map(|at| at as u32)).collect();
    let [mut ours, mut looped] = [(); 2].map(|()| vec![T::default(); queries.len()]);
    let mut whole = || distances(&queries, black_box(&mut ours));
    let mut one_by_one = || {
        for (slot, &[a, b, c, d]) in black_box(&mut looped).iter_mut().zip(&queries) {
            *slot = single((a, b).into(), (c, d).into());
        }
    };
    let [whole, one_by_one] =
        race(10, 2, [&mut whole, &mut one_by_one]).map(|time| time / queries.len() as f64);
    assert!(ours == looped, "{}", case.label);
    let case = Case { label: case.label.clone(), judged: table_bytes > CACHE_BYTES };
    case.times("slice / loop", whole, one_by_one, Target::Faster(2.0));
}
