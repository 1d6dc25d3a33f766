//! Baked maps beside those of the last release. Start it with run.sh.

#![allow(dead_code, reason = "the shared modules serve the main benchmark too")]

#[path = "../../bench/maps.rs"]
mod maps;
#[path = "../../bench/report.rs"]
mod report;
mod sides;
#[path = "../../bench/timing.rs"]
mod timing;

use std::hint::black_box;

use self::maps::{Ground, Point};
use self::report::{Amount, Case, Target};
use self::sides::{Kind, new, old};
use self::timing::race;

const PAIRS: usize = 200_000;
const PATHS: usize = 500;
const MATRIX_SIDE: usize = 1000;
const AGENTS: usize = 10_000;

fn main() {
    report::heading("against the release");
    maps::for_each_chosen("maps", |name, text, _| {
        let ground = Ground::new(text);
        for kind in Kind::ALL {
            // The larger maps take minutes with costs.
            if ground.cells.len() < 100_000 || kind == Kind::Moves {
                measure(name, text, &ground, kind);
            }
        }
    });
    pibt();
}

fn measure(name: &str, text: &str, ground: &Ground, kind: Kind) {
    let targets = match kind {
        Kind::Moves => Some([1.5, 3.0, 1.6]),
        Kind::Sqrt2 => Some([1.8, 4.0, 1.1]),
        Kind::Random | Kind::Lanes => None,
    };
    let is_judged = name.starts_with("den520d") || name.starts_with("Berlin_1_256");
    let case = Case { label: format!("{name}, {kind:?}"), judged: is_judged && targets.is_some() };
    let [far_gain, near_gain, most_size] = targets.unwrap_or_default();

    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    let rounds = if ground.cells.len() < 100_000 { 3 } else { 1 };
    let [our_time, their_time] = race(
        rounds,
        1,
        [&mut || ours = new::bake(text, kind), &mut || theirs = old::bake(text, kind)],
    );
    case.times("bake", our_time, their_time, Target::Within(1.0));
    let sizes = [&ours, &theirs].map(|file| file.len() as u64);
    report::ratio(&case.row("file"), Amount::Bytes(sizes[0]), Amount::Bytes(sizes[1]));
    if case.judged {
        let most = Amount::Bytes((sizes[1] as f64 * most_size) as u64);
        report::budget(&case.row("file"), Amount::Bytes(sizes[0]), most);
    }
    let converted = new::Table::load(&theirs);
    let (mut ours, mut theirs) = (new::Table::load(&ours), old::Table::load(&theirs));

    let (far, near) = (ground.squares(&ground.pairs(PAIRS)), ground.near_pairs(PAIRS));
    let mut their_far_time = 0.0;
    for (what, pairs, gain) in [("near pairs", &near, near_gain), ("far pairs", &far, far_gain)] {
        let sum = theirs.sum(pairs);
        assert!(ours.sum(pairs) == sum && converted.sum(pairs) == sum, "{}", case.label);
        let queries =
            Vec::from_iter(pairs.iter().map(|&((a, b), (c, d))| [a, b, c, d].map(|at| at as u32)));
        let [single, slice, theirs] = race(
            5,
            2,
            [&mut || _ = black_box(ours.sum(pairs)), &mut || ours.slice(&queries), &mut || {
                _ = black_box(theirs.sum(pairs))
            }],
        )
        .map(|time| time / pairs.len() as f64);
        case.times(what, single, theirs, Target::Faster(gain));
        report::ratio(
            &case.row(&format!("{what}, slice / our loop")),
            Amount::Seconds(slice),
            Amount::Seconds(single),
        );
        their_far_time = theirs;
    }

    let (from, to): (Vec<Point>, Vec<Point>) = far[..MATRIX_SIDE].iter().copied().unzip();
    for rows in [1, 30, MATRIX_SIDE] {
        let [our_time, their_time] = race(
            5,
            2,
            [&mut || ours.matrix(&from[..rows], &to), &mut || theirs.matrix(&from[..rows], &to)],
        )
        .map(|time| time / (rows * MATRIX_SIDE) as f64);
        case.times(
            &format!("{rows}x{MATRIX_SIDE} matrix"),
            our_time,
            their_time,
            Target::Within(1.0),
        );
        if rows == MATRIX_SIDE {
            case.times("matrix / their loop", our_time, their_far_time, Target::Faster(8.0));
        }
    }
    let [our_time, their_time] =
        race(5, 2, [&mut || ours.paths(&far[..PATHS]), &mut || theirs.paths(&far[..PATHS])])
            .map(|time| time / PATHS as f64);
    case.times("path", our_time, their_time, Target::Within(1.0));
}

fn pibt() {
    let text = maps::warehouse();
    let (mut rng, cells) = (fastrand::Rng::with_seed(AGENTS as u64), Ground::new(&text).cells);
    let [starts, goals] = [(); 2].map(|()| {
        let mut cells = cells.clone();
        rng.shuffle(&mut cells);
        cells[..AGENTS].to_vec()
    });
    let ours = new::Table::load(&new::bake(&text, Kind::Moves));
    let theirs = old::Table::load(&old::bake(&text, Kind::Moves));
    let (mut our_ticks, mut their_ticks) = (0, 0);
    let [our_time, their_time] = race(
        2,
        1,
        [&mut || our_ticks = ours.pibt(&starts, &goals), &mut || {
            their_ticks = theirs.pibt(&starts, &goals)
        }],
    );
    assert_eq!(our_ticks, their_ticks);
    report::compare(&format!("PIBT, {AGENTS} agents"), our_time, their_time, Target::Faster(1.3));
}
