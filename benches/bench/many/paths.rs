//! A whole path on a baked map, beside a loop of `next_step` and beside a hierarchy's path.

use std::hint::black_box;
use std::iter::successors;

use hoptable::{Baker, Piece, Solver, Square, Tables};

use super::JUDGED;
use crate::costs::peers::hierarchy;
use crate::costs::tariff::{Graph, Kind, Tariff};
use crate::maps::{Ground, KING, Point, WAZIR};
use crate::report::{Case, Target};
use crate::timing::race;

const PATHS: usize = 500;

pub fn measure(name: &str, text: &str) {
    let ground = Ground::new(text);
    let case = |what: &str| Case {
        label: format!("{name}, {what}"),
        judged: name == JUDGED && what == "wazir",
    };
    for (piece_name, steps) in [("wazir", &WAZIR[..]), ("king-no-corners", &KING[..])] {
        let piece: Piece = piece_name.parse().unwrap();
        let tables = Tables::from_bytes(Baker::new(&piece, &ground.map).bake().unwrap()).unwrap();
        let baked = tables.baked().unwrap();
        let (map, mut solver) = (baked.map(), Solver::new().with_tables(tables));
        let path = |from, to| {
            let route = solver.path(&piece, &map, from, to).unwrap();
            black_box(route.squares()).map(|squares| squares.len() as u64 - 1)
        };
        let next_step = |at, to| baked.next_step(at, to).unwrap();
        let graph = Graph::new(&ground, steps, (1, 1), |_, _| 1);
        compare(&case(piece_name), (&ground, &graph), path, next_step, |ours, theirs| {
            ours == theirs
        });
    }
    for kind in Kind::ALL {
        let Tariff { piece, costs, graph } = Tariff::new(kind, &ground);
        let file = Baker::new(&piece, &ground.map).costs(&costs).bake().unwrap();
        let tables = Tables::from_bytes(file).unwrap();
        let baked = tables.baked_costs().unwrap();
        let (map, costs) = (baked.map(), baked.costs());
        let mut solver = Solver::new().with_tables(tables);
        let path = |from, to| {
            let route = solver.cheapest_path(&piece, &map, &costs, from, to).unwrap();
            black_box(route.squares());
            route.answer().distance()
        };
        let next_step = |at, to| baked.next_step(at, to).unwrap();
        let agree = |ours, theirs| graph.agrees(ours, theirs);
        compare(&case(kind.name()), (&ground, &graph), path, next_step, agree);
    }
}

/// `path` finds a path and gives its length, which must `agree` with the hierarchy's weight.
fn compare<T>(
    case: &Case,
    (ground, graph): (&Ground, &Graph),
    mut path: impl FnMut(Point, Point) -> T,
    next_step: impl Fn(Square, Point) -> Option<Square>,
    agree: impl Fn(T, Option<u64>) -> bool,
) {
    // A hierarchy takes seconds to build, so only the judged map has them.
    let hierarchy = case.label.starts_with(JUDGED).then(|| hierarchy(graph));
    let pairs = ground.pairs(PATHS);
    let squares = ground.squares(&pairs);
    let mut their_path = hierarchy.as_ref().map(|hierarchy| {
        let mut calculator = fast_paths::create_calculator(hierarchy);
        move |(from, to): (u32, u32)| calculator.calc_path(hierarchy, from as usize, to as usize)
    });
    if let Some(their_path) = &mut their_path {
        for (&pair, &(from, to)) in pairs.iter().zip(&squares) {
            let weight = their_path(pair).map(|path| path.get_weight() as u64);
            assert!(agree(path(from, to), weight), "{}", case.label);
        }
    }

    let mut whole = || squares.iter().for_each(|&(from, to)| _ = black_box(path(from, to)));
    let mut walked = Vec::new();
    let mut step_by_step = || {
        for &(from, to) in &squares {
            walked.clear();
            walked.extend(successors(Some(from.into()), |&at| next_step(at, to)));
            black_box(&walked);
        }
    };
    let mut theirs = || {
        if let Some(their_path) = &mut their_path {
            pairs.iter().for_each(|&pair| _ = black_box(their_path(pair)));
        }
    };
    let [whole, step_by_step, theirs] = race(4, 2, [&mut whole, &mut step_by_step, &mut theirs])
        .map(|time| time / pairs.len() as f64);
    case.times("path / loop of next_step", whole, step_by_step, Target::Faster(4.0));
    if hierarchy.is_some() {
        case.times("path / fast_paths", whole, theirs, Target::Faster(3.0));
    }
}
