//! A level's own table: what an edit costs, and what many edits leave behind.

use fastrand::Rng;
use hoptable::{Level, Square};

use super::{Pair, Subject, ask, median};
use crate::report::{self, Amount, Target};
use crate::timing::{race, seconds};

/// The edits of each kind that are timed, and the most walls that stand at once as a table ages.
const EDITS: usize = 300;
const LONGEST_WALL: usize = 30;
const AGEING_EDITS: usize = 10_000;

/// How many times as fast as a bake the mean and the median edit must be.
const AT_RANDOM: [f64; 2] = [150.0, 500.0];
const IN_LONG_WALLS: [f64; 2] = [40.0, 150.0];

/// Under constant edits: so many edits, and then so many queries, over and over.
const RHYTHMS: [(usize, usize); 4] = [(20, 1), (1, 1), (1, 4), (1, 16)];

pub fn measure(subject: &Subject, a_bake: f64) {
    let mut level = subject.level(&subject.ground.map);
    let own_bake = seconds(|| level.bake(|_| false).unwrap());
    let [own_bake, file_bake] = [own_bake, a_bake].map(Amount::Seconds);
    report::ratio(&subject.row("Level::bake / bake"), own_bake, file_bake);
    let file_bytes = Amount::Bytes(subject.bake().len() as u64);
    report::ratio(&subject.row("editable table / file"), bytes(&level), file_bytes);

    let (scattered, long) = (subject.squares(EDITS, 2), long_walls(subject));
    let mut time = |what: &str, squares: &[Square], targets: [f64; 2]| {
        let times = squares.iter().map(|&at| seconds(|| toggle_and_mend(&mut level, at)));
        report_edits(&subject.row(what), times.collect(), a_bake, targets)
    };
    let a_close = time("close", &scattered, AT_RANDOM);
    let an_open = time("open", &scattered, AT_RANDOM);
    time("long walls", &long, IN_LONG_WALLS);
    long.iter().for_each(|&at| toggle(&mut level, at));
    assert!(level.mend(None).unwrap());

    break_even(subject, &mut level, a_close.midpoint(an_open));
    age(subject, level);
    constant_edits(subject);
}

fn bytes(level: &Level) -> Amount {
    Amount::Bytes(level.table_bytes() as u64)
}

fn toggle(level: &mut Level, at: Square) {
    if level.map().is_blocked(at) { level.unblock(at) } else { level.block(at) }.unwrap();
}

fn toggle_and_mend(level: &mut Level, at: Square) {
    toggle(level, at);
    assert!(level.mend(None).unwrap());
}

/// Rows and columns of squares, each from a random square until it meets a wall.
fn long_walls(subject: &Subject) -> Vec<Square> {
    let (mut map, mut rng, mut walls) = (subject.ground.map.clone(), Rng::with_seed(3), Vec::new());
    for start in subject.squares(EDITS, 3) {
        let (down, right) = if rng.bool() { (1, 0) } else { (0, 1) };
        for steps in 0..LONGEST_WALL as i64 {
            let at = Square::new(start.row + down * steps, start.col + right * steps);
            if !map.board().contains(at) || map.is_blocked(at) {
                break;
            }
            map.block(at).unwrap();
            walls.push(at);
        }
    }
    walls.truncate(EDITS);
    walls
}

/// Gives the mean.
fn report_edits(row: &str, mut times: Vec<f64>, a_bake: f64, targets: [f64; 2]) -> f64 {
    let mean = times.iter().sum::<f64>() / times.len() as f64;
    report::compare(&format!("{row}, mean / bake"), mean, a_bake, Target::Faster(targets[0]));
    let middle = median(&mut times);
    report::compare(&format!("{row}, median / bake"), middle, a_bake, Target::Faster(targets[1]));
    let [worst, a_bake] = [times[times.len() - 1], a_bake].map(Amount::Seconds);
    report::ratio(&format!("{row}, worst / bake"), worst, a_bake);
    mean
}

/// The queries after each edit that it takes for the table to save what the mean edit costs.
fn break_even(subject: &Subject, level: &mut Level, an_edit: f64) {
    let (mut plain, pairs) = (subject.level(level.map()), subject.pairs(300));
    let [read, searched] =
        race(3, 1, [&mut || ask(level, &pairs), &mut || ask(&mut plain, &pairs)]);
    let queries = an_edit * pairs.len() as f64 / (searched - read);
    let row = subject.row("search wins below, queries an edit");
    report::figure(&row, Amount::Count(queries.ceil() as u64));
}

/// Closes random squares, and opens each again later, with a mend after every edit.
fn age(subject: &Subject, mut level: Level) {
    let squares = subject.squares((AGEING_EDITS + EDITS) / 2, 4);
    let mut most_bytes = 0;
    for (count, &at) in squares.iter().enumerate() {
        toggle_and_mend(&mut level, at);
        if let Some(oldest) = count.checked_sub(EDITS) {
            toggle_and_mend(&mut level, squares[oldest]);
        }
        most_bytes = most_bytes.max(level.table_bytes() as u64);
    }
    let mut fresh = subject.level(level.map());
    fresh.bake(|wall| !subject.ground.map.is_blocked(wall)).unwrap();

    let pairs = subject.pairs(100_000);
    let [aged, new] =
        race(5, 2, [&mut || ask(&mut level, &pairs), &mut || ask(&mut fresh, &pairs)])
            .map(|time| time / pairs.len() as f64);
    for &(from, to) in &pairs {
        assert_eq!(level.distance(from, to).unwrap(), fresh.distance(from, to).unwrap());
    }
    let row = |what: &str| subject.row(&format!("{AGEING_EDITS} edits, {what} / fresh"));
    report::compare(&row("query"), aged, new, Target::Within(1.5));
    report::ratio(&row("memory"), bytes(&level), bytes(&fresh));
    report::ratio(&row("most memory"), Amount::Bytes(most_bytes), bytes(&fresh));
}

/// Nothing calls `mend`, so the queries do all the mending.
fn constant_edits(subject: &Subject) {
    let (pairs, doors) = (subject.pairs(192), subject.squares(EDITS, 5));
    let (mut level, mut plain) = (subject.baked_level(), subject.level(&subject.ground.map));
    for (edits, queries) in RHYTHMS {
        let play = |level: &mut Level, rng: &mut Rng, pairs: &[Pair]| {
            for turn in pairs.chunks(queries) {
                (0..edits).for_each(|_| toggle(level, doors[rng.usize(..doors.len())]));
                ask(level, turn);
            }
        };
        assert!(level.mend(None).unwrap());
        let [mut our_rng, mut their_rng] = [6, 6].map(Rng::with_seed);
        // The rounds differ, so their sum counts and not the least.
        let (mut ours, mut theirs) = (0.0, 0.0);
        for _ in 0..3 {
            ours += seconds(|| play(&mut level, &mut our_rng, &pairs));
            theirs += seconds(|| play(&mut plain, &mut their_rng, &pairs));
        }
        let [ours, theirs] = [ours, theirs].map(|time| time / (3 * pairs.len()) as f64);
        let row = subject.row(&format!("edits:queries {edits}:{queries} / no table"));
        report::compare(&row, ours, theirs, Target::Within(2.5));
    }
}
