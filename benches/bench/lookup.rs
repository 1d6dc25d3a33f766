//! Lookups on random squares of a mapped file: singly and in slices.

use std::hint::black_box;

use fastrand::Rng;
use hoptable::{Board, Generator, Lookup, Piece, Tables};

use crate::baselines::{self, Bfs, KNIGHT, Query, SliceLoop};
use crate::report::{self, Amount, Target};
use crate::timing::race;

pub const LIMIT: u32 = 500;
pub const SIDES: [u32; 3] = [8, 64, LIMIT];

/// Too many for the branch predictor to learn.
const QUERIES: usize = 1 << 15;

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("knight.hop");
    let knight = Piece::knight();
    Generator::new().table(knight.clone(), LIMIT).write(&path).unwrap();
    // SAFETY: the file is ours alone, and is not written again.
    let tables = unsafe { Tables::map(&path) }.unwrap();
    let array = bare_array();

    for side in SIDES {
        let board = Board::square(side.into()).unwrap();
        let bind = || tables.lookup(&knight, black_box(board)).unwrap();
        let lookup = bind();
        let queries = random_queries(side);
        let what = format!("{board}, one lookup / bare array read");
        compare_single(&what, &lookup, &array, &queries);

        let what = format!("{board}, in a slice / closed form, default vectors");
        compare_slices(&what, &lookup, &queries, baselines::closed_form_default);
        let what = format!("{board}, in a slice / closed form, AVX2");
        match baselines::closed_form_avx2() {
            Some(closed_form) => compare_slices(&what, &lookup, &queries, closed_form),
            None => report::skipped(&what, "this processor has no AVX2"),
        }

        let [time] = race(20, 1, [&mut || drop(black_box(bind()))]);
        report::figure(&format!("{board}, binding a lookup"), Amount::Seconds(time));
    }
}

/// What the bare read reads. Its speed does not depend on the values.
pub fn bare_array() -> Vec<u16> {
    Bfs::default().run(LIMIT, &KNIGHT, (0, 0)).to_vec()
}

pub fn random_queries(side: u32) -> Vec<Query> {
    let mut rng = Rng::with_seed(side.into());
    (0..QUERIES).map(|_| [(); 4].map(|()| rng.u32(0..side))).collect()
}

pub fn compare_single(what: &str, lookup: &Lookup, array: &[u16], queries: &[Query]) {
    assert_eq!(array.len(), (LIMIT * LIMIT) as usize);
    assert!(queries.as_flattened().iter().all(|&coordinate| coordinate < LIMIT));
    // SAFETY: the array is LIMIT × LIMIT, and every coordinate is below LIMIT.
    let mut bare = || unsafe { baselines::bare_reads(array, black_box(LIMIT as usize), queries) };
    let times = race(100, 4, [&mut || single_lookups(lookup, queries), &mut bare]);
    compare_per_query(what, times, Target::Within(2.0));
}

#[inline(never)]
fn single_lookups(lookup: &Lookup, queries: &[Query]) {
    for &[a, b, c, d] in queries {
        let Ok(distance) = lookup.distance((a, b), (c, d)) else { panic!("off the board") };
        black_box(distance.unwrap_or(u32::MAX));
    }
}

fn compare_slices(what: &str, lookup: &Lookup, queries: &[Query], closed_form: SliceLoop) {
    let (mut ours, mut theirs) = (vec![0; QUERIES], vec![0; QUERIES]);
    let mut read = || lookup.distances(black_box(queries), black_box(&mut ours)).unwrap();
    let mut compute = || closed_form(black_box(queries), black_box(&mut theirs));
    let times = race(100, 4, [&mut read, &mut compute]);
    // On these boards the edges lengthen only the step between a corner and its diagonal neighbour.
    for ((&[a, b, c, d], ours), theirs) in queries.iter().zip(ours).zip(theirs) {
        assert!(ours == theirs || (a.abs_diff(c), b.abs_diff(d), ours) == (1, 1, 4));
    }
    compare_per_query(what, times, Target::Faster(1.0));
}

fn compare_per_query(what: &str, times: [f64; 2], target: Target) {
    let [ours, baseline] = times.map(|time| time / QUERIES as f64);
    report::compare(what, ours, baseline, target);
}
