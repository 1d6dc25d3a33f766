//! Each named piece: generating its table, the file's size, and one lookup.
//!
//! `cargo bench -- pieces=nightrider,zebra` measures only those.

use std::hint::black_box;

use fastrand::Rng;
use hoptable::{Board, Generator, Piece, Tables};

use crate::baselines::Bfs;
use crate::lookup::{self, LIMIT, SIDES};
use crate::named::named;
use crate::reference::{Grid, Move, UNLIMITED};
use crate::report::{self, Amount, Target};
use crate::timing::{race, seconds};

/// Generation that takes no longer than this needs no ratio.
const QUICK: f64 = 0.05;

const SOURCES: usize = 8;

pub fn run() {
    let (all, chosen) = (named(), std::env::args().find(|word| word.starts_with("pieces=")));
    let names: Vec<&str> = match &chosen {
        Some(word) => word["pieces=".len()..].split(',').collect(),
        None => all.iter().map(|(name, _)| *name).collect(),
    };
    let folder = tempfile::tempdir().unwrap();
    let array = lookup::bare_array();
    for name in names {
        let Some((_, moves)) = all.iter().find(|(known, _)| *known == name) else {
            report::skipped(name, "no piece has that name");
            continue;
        };
        let piece: Piece = name.parse().unwrap();
        let bytes = time_generation(name, &piece, moves);
        report::figure(&format!("{name} to {LIMIT}, file size"), Amount::Bytes(bytes.len() as u64));

        let path = folder.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        // SAFETY: the file is ours alone, and is not written again.
        let tables = unsafe { Tables::map(&path) }.unwrap();
        for side in SIDES {
            let board = Board::square(side.into()).unwrap();
            let bound = tables.lookup(&piece, black_box(board)).unwrap();
            let what = format!("{name}, {board}, one lookup / bare array read");
            lookup::compare_single(&what, &bound, &array, &lookup::random_queries(side));
        }
    }
}

/// Reports generation beside a BFS from each source, extrapolated from a few. Gives the file.
fn time_generation(name: &str, piece: &Piece, moves: &[Move]) -> Vec<u8> {
    let steps = |range: u32| -> Vec<(i32, i32)> {
        let alike = moves.iter().filter(|way| way.range == range);
        alike.map(|way| (way.step.0 as i32, way.step.1 as i32)).collect()
    };
    let (leaps, rides) = (steps(1), steps(UNLIMITED));
    let (mut bfs, mut rng) = (Bfs::default(), Rng::with_seed(1));
    let (checked, centre) = (Grid::new(40, 40), (20, 17));
    let expected = checked.distances(moves, (centre.0.into(), centre.1.into()));
    let found = bfs.run_with_rides(40, &leaps, &rides, centre).iter();
    assert!(found.zip(expected).all(|(&a, b)| a == b.map_or(u16::MAX, |b| b as u16)), "{name}");

    let sources = [(); SOURCES].map(|()| (rng.i32(0..LIMIT as i32), rng.i32(0..LIMIT as i32)));
    let mut search = || {
        for source in sources {
            black_box(bfs.run_with_rides(LIMIT, &leaps, &rides, source));
        }
    };
    let (generator, mut bytes) = (Generator::new().table(piece.clone(), LIMIT), Vec::new());
    let mut generate = || bytes = generator.generate().unwrap();
    let first = seconds(&mut generate);
    let rounds = if first < 0.3 { 4 } else { 1 };
    let [ours, sample] = race(rounds, 1, [&mut generate, &mut search]);
    let sample = sample.min(race(2, 1, [&mut search])[0]);
    let (ours, baseline) = (ours.min(first), sample / SOURCES as f64 * f64::from(LIMIT * LIMIT));

    let least = if name == "nightrider" { 500.0 } else { 1_000.0 };
    if ours <= QUICK && baseline / ours <= least {
        let what = format!("{name} to {LIMIT}, generation");
        report::budget(&what, Amount::Seconds(ours), Amount::Seconds(QUICK));
    } else {
        let what = format!("{name} to {LIMIT} / BFS from each source");
        report::compare(&what, ours, baseline, Target::Faster(least));
    }
    bytes
}
