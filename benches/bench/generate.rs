//! Generating tables, beside a BFS from each source.

use std::hint::black_box;

use fastrand::Rng;
use hoptable::{Generator, Piece};

use crate::baselines::{Bfs, KNIGHT};
use crate::memory;
use crate::report::{self, Amount, Target};
use crate::timing::race;

const LIMIT: u32 = 500;

/// One board is timed for every this many sides.
const SIDE_STEP: usize = 20;

const SOURCES: usize = 4;

pub fn run() {
    let generator = Generator::new().table(Piece::knight(), LIMIT);
    let mut generate = || drop(black_box(generator.generate().unwrap()));
    let (mut bfs, mut rng) = (Bfs::default(), Rng::with_seed(1));

    // Our time, and that of a BFS from each source of one board, extrapolated from a few sources.
    let mut time_board = |side: u32| {
        let sources = [(); SOURCES].map(|()| (rng.i32(0..side as i32), rng.i32(0..side as i32)));
        let mut search = || {
            for source in sources {
                black_box(bfs.run(side, &KNIGHT, source));
            }
        };
        let [ours, sample] = race(3, 2, [&mut generate, &mut search]);
        (ours, sample / SOURCES as f64 * f64::from(side * side))
    };

    let (mut ours, largest) = time_board(LIMIT);
    let mut all = 0.0;
    for first in (1..=LIMIT).step_by(SIDE_STEP) {
        let sides = first..(first + SIDE_STEP as u32).min(LIMIT + 1);
        let middle = sides.start.midpoint(sides.end);
        let (time, board) = time_board(middle);
        ours = ours.min(time);
        // The work grows with the number of pairs: the fourth power of the side.
        all += sides.map(|side| board * (f64::from(side) / f64::from(middle)).powi(4)).sum::<f64>();
    }
    let target = Target::Faster(100_000.0);
    report::compare("knight to 500 / BFS from each source, all square boards", ours, all, target);
    report::figure("BFS from each source, 500x500 alone", Amount::Seconds(largest));

    let size = Amount::Bytes(generator.generate().unwrap().len() as u64);
    report::budget("knight to 500, file size", size, Amount::Bytes(512 * 1024));

    let bishop = Generator::new().table("bishop".parse().unwrap(), LIMIT);
    let [time] = race(5, 1, [&mut || drop(black_box(bishop.generate().unwrap()))]);
    report::figure("bishop to 500", Amount::Seconds(time));

    let (time, peak) = memory::generate_in_child("knight", 5_000);
    report::figure("knight to 5,000", Amount::Seconds(time));
    let what = "knight to 5,000, peak memory (1 GB allowed)";
    match peak {
        Some(peak) => report::budget(what, Amount::Bytes(peak), Amount::Bytes(1_000_000_000)),
        None => report::skipped(what, "it needs /proc/self/status"),
    }
}
