//! The nearest of many targets, and searches that stop when they have what was asked for.

use std::hint::black_box;

use fastrand::Rng;
use hoptable::{Board, Costs, Level, Map, Piece, Square, Targets};

use crate::report::{self, Amount::Seconds, Target};
use crate::timing::{race, seconds};

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/cases");
const JOBS: usize = 200;

pub fn run() {
    if let Some((map, open)) = read("changing/swampofsorrows") {
        colony(&map, &open, false);
        colony(&map, &open, true);
    }
    if let Some((map, open)) = read("maps/den520d") {
        prepared("den520d, wazir", Level::new(Piece::wazir(), map.clone()), &open);
        let level =
            Level::new(Piece::king_no_corners(), map).with_costs(Costs::new().diagonal_sqrt2());
        prepared("den520d, sqrt2", level.unwrap(), &open);
    }
    in_proportion();
}

/// A MovingAI map, and its open squares.
fn read(name: &str) -> Option<(Map, Vec<Square>)> {
    let text = std::fs::read_to_string(format!("{CASES}/{name}.map"));
    let map: Map =
        text.inspect_err(|why| report::skipped(name, &why.to_string())).ok()?.parse().unwrap();
    let (rows, cols) = map.board().size()?;
    let squares =
        (0..rows as i64).flat_map(|row| (0..cols as i64).map(move |col| Square::new(row, col)));
    let open = squares.filter(|&at| !map.is_blocked(at)).collect();
    Some((map, open))
}

/// The game of examples/colony.rs. Both contenders answer each of its questions, in turn.
fn colony(map: &Map, open: &[Square], has_table: bool) {
    const FRAMES: usize = 400;
    let mut rng = Rng::with_seed(1);
    let mut anywhere = || open[rng.usize(..open.len())];
    let mut level = Level::new(Piece::wazir(), map.clone());
    if has_table {
        level.bake(|_| false).unwrap();
    }
    let (rows, cols) = map.board().size().map(|(rows, cols)| (rows as i32, cols as i32)).unwrap();
    let index = |at: Square| (at.row * i64::from(cols) + at.col) as usize;
    let (mut is_open, mut jobs_at) =
        (vec![false; (rows * cols) as usize], vec![0; (rows * cols) as usize]);
    open.iter().for_each(|&at| is_open[index(at)] = true);
    let mut jobs = Targets::from_iter((0..JOBS).map(|_| anywhere()));
    jobs.squares().iter().for_each(|&at| jobs_at[index(at)] += 1);
    let mut units = Vec::from_iter((0..500).map(|_| (anywhere(), Vec::<Square>::new())));

    let (mut ours, mut theirs) = (0.0, 0.0);
    for frame in 0..FRAMES {
        if frame % 5 == 0 {
            let tree = anywhere();
            is_open[index(tree)] = false;
            ours += seconds(|| (level.block(tree), level.mend(None)));
        }
        for (at, way) in &mut units {
            match way.pop() {
                Some(next) if is_open[index(next)] => *at = next,
                _ if !is_open[index(*at)] => *at = anywhere(),
                _ => {
                    let (mut moves, is_open, new_job) = (None, &is_open, anywhere());
                    let next = |&(row, col): &(i32, i32)| {
                        let around =
                            [(row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)];
                        let is_free = move |&(row, col): &(i32, i32)| {
                            (0..rows).contains(&row)
                                && (0..cols).contains(&col)
                                && is_open[(row * cols + col) as usize]
                        };
                        around.into_iter().filter(is_free).map(|next| (next, 1_u32))
                    };
                    let (start, is_job) =
                        ((at.row as i32, at.col as i32), |&(row, col): &(i32, i32)| {
                            jobs_at[(row * cols + col) as usize] > 0
                        });
                    theirs += seconds(|| {
                        moves = pathfinding::prelude::dijkstra(&start, next, is_job).map(|it| it.1)
                    });
                    let mut taken = None;
                    way.clear();
                    ours += seconds(|| {
                        let job = level.nearest(*at, &mut jobs).unwrap()?;
                        way.extend(level.path(*at, job.square).unwrap()?.squares().iter().rev());
                        taken = jobs.remove(job.index);
                        jobs.push(new_job);
                        Some(())
                    });
                    assert_eq!(moves.map(|moves| moves as usize), way.len().checked_sub(1));
                    if let Some(job) = taken {
                        jobs_at[index(job)] -= 1;
                        jobs_at[index(new_job)] += 1;
                    }
                }
            }
        }
    }
    let [ours, theirs] = [ours, theirs].map(|time| time / FRAMES as f64);
    if has_table {
        report::ratio(
            "colony, a frame with a mended table, vs pathfinding",
            Seconds(ours),
            Seconds(theirs),
        );
    } else {
        report::compare(
            "colony, a frame with no table, vs pathfinding",
            ours,
            theirs,
            Target::Faster(3.0),
        );
    }
}

fn prepared(label: &str, mut level: Level, open: &[Square]) {
    const SOURCES: usize = 400;
    level.bake(|_| false).unwrap();
    let mut rng = Rng::with_seed(2);
    let [jobs, sources] = [JOBS, SOURCES]
        .map(|count| Vec::from_iter((0..count).map(|_| open[rng.usize(..open.len())])));
    let ask = |level: &mut Level, targets: &mut Targets| {
        sources.iter().for_each(|&from| _ = black_box(level.nearest(from, targets)));
    };
    let [mut a, mut b, mut c] = [(); 3].map(|()| (level.clone(), Targets::from_iter(&jobs)));
    let [rows, warm, cold, in_flux] = race(
        20,
        2,
        [
            &mut || {
                sources.iter().for_each(|&from| {
                    jobs.iter().for_each(|&to| _ = black_box(level.distance(from, to)))
                })
            },
            &mut || ask(&mut a.0, &mut a.1),
            &mut || {
                let first = b.1.remove(0).unwrap();
                b.1.push(first);
                ask(&mut b.0, &mut b.1);
            },
            &mut || {
                for &from in &sources {
                    let first = c.1.remove(0).unwrap();
                    c.1.push(first);
                    _ = black_box(c.0.nearest(from, &mut c.1));
                }
            },
        ],
    );
    let (row, each) = (rows / SOURCES as f64, |time| time / SOURCES as f64);
    report::compare(
        &format!("{label}, nearest of 200, vs a row"),
        each(warm),
        row,
        Target::Faster(20.0),
    );
    report::compare(
        &format!("{label}, preparing them, vs a row"),
        cold - warm,
        row,
        Target::Within(10.0),
    );
    report::ratio(
        &format!("{label}, remove, add and ask, vs a row"),
        Seconds(each(in_flux)),
        Seconds(row),
    );
}

/// Work that would be out of proportion if a search did not stop or share.
fn in_proportion() {
    let (mut rng, mut map) = (Rng::with_seed(3), Map::new(Board::square(1000).unwrap()));
    (0..100_000).for_each(|_| map.block((rng.i64(0..1000), rng.i64(0..1000))).unwrap());
    let mut draw = |range: std::ops::Range<i64>| {
        let squares =
            std::iter::repeat_with(|| Square::new(rng.i64(range.clone()), rng.i64(range.clone())));
        Vec::from_iter(squares.filter(|&at| !map.is_blocked(at)).take(100))
    };
    let (near, far) = (draw(490..510), draw(0..1000));
    let moves = Level::new(Piece::wazir(), map.clone());
    let costs = Level::new(Piece::king_no_corners(), map)
        .with_costs(Costs::new().diagonal_sqrt2())
        .unwrap();
    for (name, mut level) in [("moves", moves), ("sqrt2", costs)] {
        let (mut other, mut out, mut also) = (level.clone(), vec![0.0; 100 * 100], vec![0.0; 100]);
        let [matrix, singly] = race(
            3,
            1,
            [&mut || level.matrix(&near, &near, &mut out).unwrap(), &mut || {
                near.iter().for_each(|&from| {
                    near.iter().for_each(|&to| _ = black_box(other.distance(from, to)))
                });
            }],
        );
        report::compare(
            &format!("{name}, 100x100 neighbours, vs pair by pair"),
            matrix,
            singly,
            Target::Within(1.0),
        );

        let pairs = Vec::from_iter(far.iter().map(|&from| (from, near[0])));
        let [slice, matrix] = race(
            3,
            1,
            [&mut || level.distances(&pairs, &mut also).unwrap(), &mut || {
                other.matrix(&far, &near[..1], &mut out[..100]).unwrap();
            }],
        );
        report::compare(
            &format!("{name}, 100 sources to one target, vs a matrix"),
            slice,
            matrix,
            Target::Within(2.0),
        );

        let Square { row, col } = near[0];
        [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
            .into_iter()
            .try_for_each(|at| level.block(at))
            .unwrap();
        let [shut_in] = race(3, 3, [&mut || assert_eq!(level.distance(far[0], near[0]), Ok(None))]);
        report::figure(&format!("{name}, a walled-in target"), Seconds(shut_in));
    }
}
