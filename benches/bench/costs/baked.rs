//! The build, the file and a query with costs, beside the same without and beside a hierarchy.

use std::hint::black_box;

use hoptable::{BakedCosts, Baker, Tables};

use super::peers::hierarchy;
use super::tariff::{Kind, Tariff};
use crate::baked::answer;
use crate::maps::{Ground, Point, SIDE, SMALL_SIDE};
use crate::report::{self, Amount, Case, Target};
use crate::timing::{race, seconds};

const QUERIES: usize = 200_000;
/// The hierarchy is slower by far, so it answers only the first queries.
const HIERARCHY_QUERIES: usize = 1_000;

fn bake(ground: &Ground, tariff: &Tariff) -> Vec<u8> {
    Baker::new(&tariff.piece, &ground.map).costs(&tariff.costs).bake().unwrap()
}

pub fn measure(case: &Case, kind: Kind, ground: &Ground, tariff: &Tariff) {
    let (mut with, mut without) = (Vec::new(), Vec::new());
    let mut bake_without = || without = Baker::new(&tariff.piece, &ground.map).bake().unwrap();
    let [build, plain_build] = race(3, 1, [&mut || with = bake(ground, tariff), &mut bake_without]);
    case.times("build / without costs", build, plain_build, Target::Within(4.0));
    let [size, plain_size] = [&with, &without].map(|file| Amount::Bytes(file.len() as u64));
    if case.judged {
        let most_mib = if kind == Kind::Sqrt2 { 5 } else { 4 };
        report::budget(&case.row("file"), size, Amount::Bytes(most_mib << 20));
    }
    report::ratio(&case.row("file / without costs"), size, plain_size);

    let baked = Tables::from_bytes(with).unwrap().baked_costs().unwrap();
    let plain = Tables::from_bytes(without).unwrap().baked().unwrap();
    let pairs = ground.pairs(QUERIES);
    let squares = ground.squares(&pairs);
    let near = ground.near_pairs(QUERIES);
    let [query, _] = [("query", &squares), ("near query", &near)].map(|(what, squares)| {
        let mut ours = || _ = black_box(answer_costs(&baked, black_box(squares)));
        let mut moves = || _ = black_box(answer(&plain, black_box(squares)));
        let [query, plain_query] =
            race(5, 1, [&mut ours, &mut moves]).map(|time| time / squares.len() as f64);
        case.times(&format!("{what} / without costs"), query, plain_query, Target::Within(2.0));
        query
    });

    let mut theirs = None;
    let their_build = seconds(|| theirs = Some(hierarchy(&tariff.graph)));
    let theirs = theirs.unwrap();
    let mut calculator = fast_paths::create_calculator(&theirs);
    // It knows only the nodes up to the last that has an edge.
    let known = pairs
        .iter()
        .zip(&squares)
        .filter(|((a, b), _)| (*a.max(b) as usize) < theirs.get_num_nodes());
    let (sample, mut weights) = (Vec::from_iter(known.take(HIERARCHY_QUERIES)), Vec::new());
    let their_query = seconds(|| {
        for &(&(from, to), _) in &sample {
            let path = calculator.calc_path(&theirs, from as usize, to as usize);
            weights.push(path.map(|path| path.get_weight() as u64));
        }
    });
    for (&(_, &(from, to)), weight) in sample.iter().zip(weights) {
        assert!(tariff.graph.agrees(baked.distance(from, to).unwrap(), weight), "{}", case.label);
    }
    let their_query = their_query / sample.len() as f64;
    report::ratio(
        &case.row("build / fast_paths"),
        Amount::Seconds(build),
        Amount::Seconds(their_build),
    );
    report::ratio(
        &case.row("query / fast_paths' path"),
        Amount::Seconds(query),
        Amount::Seconds(their_query),
    );
}

/// How the build and the file grow from a map to its like with ten times the squares.
pub fn measure_growth(case: &Case, kind: Kind, grounds: [&Ground; 2]) {
    let [large, small] = grounds.map(|ground| {
        let (tariff, mut bytes) = (Tariff::new(kind, ground), 0);
        let time = seconds(|| bytes = bake(ground, &tariff).len() as u64);
        (Amount::Seconds(time), Amount::Bytes(bytes))
    });
    let row = |what| case.row(&format!("{what} at {SIDE} / at {SMALL_SIDE}"));
    report::ratio(&row("build"), large.0, small.0);
    report::ratio(&row("size"), large.1, small.1);
}

#[inline(never)]
pub fn answer_costs(baked: &BakedCosts, pairs: &[(Point, Point)]) -> f64 {
    pairs.iter().map(|&(from, to)| baked.distance(from, to).unwrap().map_or(0.0, f64::from)).sum()
}
