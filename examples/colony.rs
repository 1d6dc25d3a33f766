//! A colony: each idle unit takes the nearest job and walks there, while trees fall across its way.
//!
//! Run it with `cargo run --release --example colony`.

use fastrand::Rng;
use hoptable::{Board, Level, Map, Piece, Result, Square, Targets};

const SIDE: i64 = 128;
const FRAMES: usize = 200;

struct Unit {
    at: Square,
    /// The squares still to walk, the job first.
    way: Vec<Square>,
}

fn main() -> Result<()> {
    println!("{} jobs done in {FRAMES} frames", play()?);
    Ok(())
}

fn play() -> Result<usize> {
    let mut rng = Rng::with_seed(1);
    let mut open_square = |level: &Level| loop {
        let square = Square::new(rng.i64(0..SIDE), rng.i64(0..SIDE));
        if !level.map().is_blocked(square) {
            return square;
        }
    };
    let mut level = Level::new(Piece::wazir(), Map::new(Board::square(SIDE as u64)?));
    (0..2000).try_for_each(|_| level.block(open_square(&level)))?;
    let mut jobs = Targets::from_iter((0..200).map(|_| open_square(&level)));
    let mut units =
        Vec::from_iter((0..500).map(|_| Unit { at: open_square(&level), way: Vec::new() }));

    let mut done = 0;
    for frame in 0..FRAMES {
        if frame % 5 == 0 {
            level.block(open_square(&level))?;
        }
        for unit in &mut units {
            match unit.way.pop() {
                // A tree has fallen in its way, so it gives its job up.
                Some(next) if level.map().is_blocked(next) => unit.way.clear(),
                Some(next) => {
                    unit.at = next;
                    done += usize::from(unit.way.is_empty());
                }
                None => {
                    let Some(job) = level.nearest(unit.at, &mut jobs)? else { continue };
                    let path = level.path(unit.at, job.square)?.expect("the job can be reached");
                    unit.way.extend(path.squares().iter().rev());
                    jobs.remove(job.index);
                    jobs.push(open_square(&level));
                }
            }
        }
    }
    Ok(done)
}

#[test]
fn the_colony_gets_its_work_done() {
    assert!(play().unwrap() > 1000);
}
