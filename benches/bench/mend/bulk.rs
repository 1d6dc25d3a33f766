//! Many queries in one call, on a map whose table is behind or not yet made.

use hoptable::{Level, Solver, Tables};

use super::{Subject, median};
use crate::report::{self, Amount, Target};
use crate::timing::{race, seconds};

const QUERIES: usize = 100_000;
const SOURCES: usize = 500;
const TARGETS: usize = 200;
const WALLS: usize = 9;

/// As `batch` has by default.
const CACHE_BYTES: usize = 256 << 20;

pub fn on_the_way(subject: &Subject) {
    let pairs = subject.pairs(QUERIES);
    let [mut ours, mut theirs] = [(); 2].map(|()| vec![0.0; QUERIES]);
    let mut unbaked = || {
        let solver = Solver::new().cache_bytes(CACHE_BYTES);
        let mut level = subject.level(&subject.ground.map).with_solver(solver);
        level.distances(&pairs, &mut ours).unwrap();
    };
    let mut baked_first = || {
        let mut level = Level::from_tables(&Tables::from_bytes(subject.bake()).unwrap()).unwrap();
        level.distances(&pairs, &mut theirs).unwrap();
    };
    let [unbaked, baked_first] = race(3, 1, [&mut unbaked, &mut baked_first]);
    assert!(ours == theirs, "{}", subject.label);
    let row = subject.row(&format!("{QUERIES} queries, on the way / bake first"));
    report::compare(&row, unbaked, baked_first, Target::Within(3.0));
}

/// The first matrix after one wall is added, beside the same level's matrix with no edit.
pub fn matrix(subject: &Subject) {
    let (from, to) = (subject.squares(SOURCES, 9), subject.squares(TARGETS, 10));
    let from_file = Level::from_tables(&Tables::from_bytes(subject.bake()).unwrap()).unwrap();
    let mut answers = Vec::new();
    for (name, mut level) in [("baked level", subject.baked_level()), ("file", from_file)] {
        let mut out = vec![0_i32; SOURCES * TARGETS];
        let [unedited] = race(3, 2, [&mut || level.matrix(&from, &to, &mut out).unwrap()]);
        let (mut times, mut sums) = (Vec::new(), Vec::new());
        for wall in subject.squares(WALLS, 11) {
            times.push(seconds(|| {
                level.block(wall).unwrap();
                level.matrix(&from, &to, &mut out).unwrap();
            }));
            sums.push(out.iter().copied().map(i64::from).sum::<i64>());
            level.unblock(wall).unwrap();
            assert!(level.mend(None).unwrap());
        }
        answers.push(sums);
        let row = |which: &str| subject.row(&format!("{name}, matrix, {which} wall / none"));
        report::compare(&row("median"), median(&mut times), unedited, Target::Within(3.0));
        report::ratio(&row("worst"), Amount::Seconds(times[WALLS - 1]), Amount::Seconds(unedited));
    }
    assert_eq!(answers[0], answers[1]);
}
