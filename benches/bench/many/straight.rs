//! The shape of searched paths over a map's scenario, and the time that it takes.
//!
//! Straightening cannot be turned off, so a path is timed beside the search for its distance alone.
//! The difference is mostly the tracing of the path, so it is only an upper bound, and has no target.

use std::hint::black_box;
use std::path::Path;

use hoptable::{Costs, Map, Piece, Solver, Square};

use super::JUDGED;
use crate::maps::FOLDER;
use crate::report::{self, Amount, Case};
use crate::timing::race;

const MOST_PERCENT_LONGER: u64 = 21;

/// Queries are raced this many at a time, so that a slow spell spoils few of them.
const QUERIES_A_RACE: usize = 10;

struct Trip {
    from: Square,
    to: Square,
    /// The least length on the ground.
    official: f64,
}

pub fn measure(name: &str, text: &str) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(FOLDER).join(format!("{name}.scen"));
    let Ok(scenario) = std::fs::read_to_string(file) else {
        return report::skipped(&format!("{name}, straight paths"), "it has no scenario");
    };
    let trips: Vec<_> = scenario.lines().skip(1).map(trip).collect();
    let (piece, map): (Piece, Map) = ("king-no-corners".parse().unwrap(), text.parse().unwrap());
    let case = Case { label: format!("{name}, searched"), judged: name == JUDGED };
    let (mut walker, mut measurer) = (Solver::new(), Solver::new());

    report_shape(&case, &trips, |trip| {
        walker.path(&piece, &map, trip.from, trip.to).unwrap().squares().unwrap().to_vec()
    });
    let [path, distance] = times(
        &trips,
        |trip| _ = black_box(walker.path(&piece, &map, trip.from, trip.to)),
        |trip| _ = black_box(measurer.distance(&piece, &map, trip.from, trip.to)),
    );
    report::ratio(&case.row("path / distance"), Amount::Seconds(path), Amount::Seconds(distance));

    let costs = Costs::new().diagonal_sqrt2();
    let [path, cost] = times(
        &trips,
        |trip| _ = black_box(walker.cheapest_path(&piece, &map, &costs, trip.from, trip.to)),
        |trip| _ = black_box(measurer.cost(&piece, &map, &costs, trip.from, trip.to)),
    );
    report::ratio(&case.row("cheapest path / cost"), Amount::Seconds(path), Amount::Seconds(cost));
}

fn trip(line: &str) -> Trip {
    let numbers: Vec<f64> = line.split('\t').skip(4).map(|cell| cell.parse().unwrap()).collect();
    let [x0, y0, x1, y1, official] = numbers[..] else { panic!("not nine fields: {line}") };
    let [from, to] = [(y0, x0), (y1, x1)].map(|(row, col)| Square::new(row as i64, col as i64));
    Trip { from, to, official }
}

fn report_shape(case: &Case, trips: &[Trip], mut path: impl FnMut(&Trip) -> Vec<Square>) {
    let (mut worst, mut turns) = (1.0_f64, 0);
    for trip in trips.iter().filter(|trip| trip.official > 0.0) {
        let step = |two: &[Square]| (two[1].row - two[0].row, two[1].col - two[0].col);
        let steps: Vec<_> = path(trip).windows(2).map(step).collect();
        let ground: f64 = steps.iter().map(|&(rows, cols)| (rows as f64).hypot(cols as f64)).sum();
        worst = worst.max(ground / trip.official);
        turns += steps.windows(2).filter(|two| two[0] != two[1]).count();
    }
    let (row, percent) = (case.row("worst detour in %"), (100.0 * (worst - 1.0)).ceil() as u64);
    if case.judged {
        report::budget(&row, Amount::Count(percent), Amount::Count(MOST_PERCENT_LONGER));
    } else {
        report::figure(&row, Amount::Count(percent));
    }
    report::figure(&case.row("turns a path"), Amount::Count(turns.div_ceil(trips.len()) as u64));
}

/// The mean seconds that each of two queries takes.
fn times(trips: &[Trip], mut first: impl FnMut(&Trip), mut second: impl FnMut(&Trip)) -> [f64; 2] {
    let races = trips.chunks(QUERIES_A_RACE).map(|some| {
        race(
            3,
            1,
            [&mut || some.iter().for_each(&mut first), &mut || some.iter().for_each(&mut second)],
        )
    });
    races.fold([0.0; 2], |sum, one| [0, 1].map(|at| sum[at] + one[at] / trips.len() as f64))
}
