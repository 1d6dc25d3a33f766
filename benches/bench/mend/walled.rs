//! A solver whose baked map has gained walls, beside one with no table.

use std::hint::black_box;

use hoptable::{Level, Solver, Square, Tables};

use super::{Pair, Subject};
use crate::report::{self, Target};
use crate::timing::race;

pub fn measure(subject: &Subject) {
    let tables = Tables::from_bytes(subject.bake()).unwrap();
    let far = subject.pairs(100);
    let near = subject.ground.near_pairs(2_000);
    let near = Vec::from_iter(near.into_iter().map(|(from, to)| (from.into(), to.into())));
    for count in [3, 100, 2_000] {
        let walls = subject.squares(count, 7);
        compare(subject, &tables, &format!("{count} more walls, near"), &walls, &near);
        compare(subject, &tables, &format!("{count} more walls, far"), &walls, &far);
    }

    let target = subject.squares(1, 8)[0];
    let around = (0..9).map(|at| Square::new(target.row + at / 3 - 1, target.col + at % 3 - 1));
    let ring = around.filter(|&at| at != target && subject.ground.map.board().contains(at));
    let inward = Vec::from_iter(far[..20].iter().map(|&(from, _)| (from, target)));
    compare(subject, &tables, "target walled in", &Vec::from_iter(ring), &inward);
}

fn compare(subject: &Subject, tables: &Tables, what: &str, walls: &[Square], pairs: &[Pair]) {
    // Only a map that came from the table is known to have merely gained walls.
    let (piece, mut map) = (&subject.piece, Level::from_tables(tables).unwrap().map().clone());
    walls.iter().for_each(|&wall| map.block(wall).unwrap());
    let ask = |solver: &mut Solver| {
        for &(from, to) in pairs {
            match &subject.costs {
                None => _ = black_box(solver.distance(piece, &map, from, to).unwrap()),
                Some(costs) => _ = black_box(solver.cost(piece, &map, costs, from, to).unwrap()),
            }
        }
    };
    let (mut baked, mut plain) = (Solver::new().with_tables(tables.clone()), Solver::new());
    let [ours, theirs] = race(4, 1, [&mut || ask(&mut baked), &mut || ask(&mut plain)])
        .map(|time| time / pairs.len() as f64);
    report::compare(&subject.row(&format!("{what} / no table")), ours, theirs, Target::Within(1.5));
}
