//! Whole commands beside themselves at ten times the size, and a refused bake beside a finished one.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::report::{self, Amount, Target};
use crate::timing::race;
use crate::{maps, memory};

const PROGRAM: &str = env!("CARGO_BIN_EXE_hoptable");

/// Writes what a command of this size reads into a folder, and gives the command.
type Prepare = fn(&Path, usize) -> String;

/// Each job with its usual size, and how many times its memory may grow: half again as fast as
/// the squares, of which ten times the side has a hundred times as many. A batch's may not grow.
const JOBS: [(&str, Prepare, usize, f64); 5] = [
    ("generate, limit", |_, limit| format!("generate -o t.hop --limit {limit}"), 500, 150.0),
    ("batch, lines", batch, 200_000, 1.5),
    ("distance, side", search, 500, 150.0),
    ("field, side", field, 500, 150.0),
    ("bake, side", bake, 50, 150.0),
];

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for (name, prepare, size, most) in JOBS {
        let [usual, large] = [size, 10 * size].map(|size| prepare(folder, size));
        let what = format!("{name} {} / {size}", 10 * size);
        let times =
            race(3, 1, [&mut || finish(folder, &large, 0), &mut || finish(folder, &usual, 0)]);
        report::ratio(&what, Amount::Seconds(times[0]), Amount::Seconds(times[1]));
        match peak_bytes(folder, &large).zip(peak_bytes(folder, &usual)) {
            Some((large, usual)) => {
                report::ratio("  peak memory", Amount::Bytes(large), Amount::Bytes(usual));
                let most = Amount::Bytes((usual as f64 * most) as u64);
                report::budget("  the same, against its target", Amount::Bytes(large), most);
            }
            None => report::skipped("  peak memory", "this system has no /proc"),
        }
    }
    refusals(folder);
}

/// A bake that has too little memory must be refused early.
fn refusals(folder: &Path) {
    fs::write(folder.join("open.txt"), (".".repeat(400) + "\n").repeat(400)).unwrap();
    let rooms = bake(folder, maps::SIDE);
    let open = "generate -o t.hop --threads 2 --piece king --diagonal sqrt2 --map open.txt";
    for (name, bake, mib) in [("rooms", &*rooms, 16), ("rooms", &*rooms, 150), ("open", open, 100)]
    {
        let short = format!("{bake} --memory-mib {mib}");
        let [refused, baked] =
            race(2, 1, [&mut || finish(folder, &short, 2), &mut || finish(folder, bake, 0)]);
        let what = format!("{name}, a refusal at {mib} MiB / the bake");
        report::compare(&what, refused, baked, Target::Within(0.25));
    }
}

fn batch(folder: &Path, lines: usize) -> String {
    let line = |n: usize| format!("{} {} {} {}\n", n % 499, n % 491, n % 487, n % 479);
    let file = format!("queries{lines}.txt");
    fs::write(folder.join(&file), (0..lines).map(line).collect::<String>()).unwrap();
    format!("batch --board 500 {file}")
}

fn search(folder: &Path, side: usize) -> String {
    format!("distance 0,0 {0},{0} --piece wazir --map {1}", side - 2, rooms(folder, side))
}

fn field(_: &Path, side: usize) -> String {
    format!("field 0,0 --blocked 1,2 --format npy --board {side}")
}

fn bake(folder: &Path, side: usize) -> String {
    format!("generate -o t.hop --threads 2 --piece wazir --map {}", rooms(folder, side))
}

/// Writes rooms 15 squares wide, with a door in the middle of each wall, and names the file.
fn rooms(folder: &Path, side: usize) -> String {
    let is_wall = |across: usize, along: usize| across % 16 == 15 && along % 16 != 7;
    let sign = |row, col| if is_wall(row, col) || is_wall(col, row) { '#' } else { '.' };
    let line = |row| (0..side).map(move |col| sign(row, col)).chain(['\n']);
    let file = format!("rooms{side}.txt");
    fs::write(folder.join(&file), (0..side).flat_map(line).collect::<String>()).unwrap();
    file
}

fn program(folder: &Path, command: &str) -> Command {
    let mut program = Command::new(PROGRAM);
    program.args(command.split(' ')).current_dir(folder);
    program.stdout(Stdio::null()).stderr(Stdio::null());
    program
}

fn finish(folder: &Path, command: &str, status: i32) {
    assert_eq!(program(folder, command).status().unwrap().code(), Some(status), "{command}");
}

/// The last peak that is seen before the program ends. The one that `wait4` gives would count this
/// process's memory too.
fn peak_bytes(folder: &Path, command: &str) -> Option<u64> {
    let mut child = program(folder, command).spawn().unwrap();
    let peak = std::iter::from_fn(|| memory::status_bytes(child.id(), "VmHWM:")).last();
    assert!(child.wait().unwrap().success(), "{command}");
    peak
}
