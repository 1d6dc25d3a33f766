//! Baked maps: the build, the file and a query, beside BFS, a dense table and A*.
//!
//! `cargo bench -- baked=den520d,maze` measures only the maps whose names start so.

mod peers;

use std::hint::black_box;
use std::path::PathBuf;

use fastrand::Rng;
use hoptable::{Baked, Baker, Map, Piece, Tables};
use tempfile::TempDir;

use self::peers::{Dense, Searcher};
use crate::baselines::KNIGHT;
use crate::maps::{self, Ground, KING, Point, SIDE, SMALL_SIDE, WAZIR};
use crate::memory;
use crate::report::{self, Amount, Case, Target};
use crate::timing::{race, seconds};

/// Makes this program run [`child`] on the three arguments that follow.
pub const CHILD_FLAG: &str = "--bake-in-child";

const PIECES: [(&str, &[Point]); 3] = [("wazir", &WAZIR), ("king", &KING), ("knight", &KNIGHT)];

/// The map and piece that have targets. The rest give figures.
const JUDGED: (&str, &str) = ("den520d", "wazir");

const QUERIES: usize = 1_000_000;
/// A build that takes fewer seconds than this is repeated.
const QUICK: f64 = 0.3;
/// A* answers queries until it has taken this many seconds.
const A_STAR_SECONDS: f64 = 0.5;
const LEAST_SAMPLE: usize = 8;

pub fn run() {
    maps::for_each_chosen("baked", |name, text, small| {
        measure(name, &Site::new(text), small.map(Site::new).as_ref());
    });
}

/// Bakes a map file, and reports what that took. A refusal goes to stderr and leaves no file.
pub fn child(piece: &str, map: &str, output: &str) {
    let map: Map = std::fs::read_to_string(map).unwrap().parse().unwrap();
    let piece: Piece = piece.parse().unwrap();
    memory::report_from_child(|| {
        Baker::new(&piece, &map).write(output).inspect_err(|why| eprintln!("{why}"))
    });
}

/// A map, and a folder in which a child process bakes it.
struct Site {
    ground: Ground,
    folder: TempDir,
}

struct Build {
    file: PathBuf,
    seconds: f64,
    bytes: u64,
    peak: Option<u64>,
}

impl Site {
    fn new(text: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("map"), text).unwrap();
        Self { ground: Ground::new(text), folder }
    }

    /// `None` if baking fails. A quick build is timed again in memory, where no disk adds noise.
    fn bake(&self, piece: &str) -> Option<Build> {
        let [map, file] = ["map", "baked"].map(|name| self.folder.path().join(name));
        if file.exists() {
            std::fs::remove_file(&file).unwrap();
        }
        let (mut seconds, peak) =
            memory::in_child(&[CHILD_FLAG, piece, map.to_str()?, file.to_str()?]);
        let bytes = file.metadata().ok()?.len();
        if seconds < QUICK {
            let piece: Piece = piece.parse().unwrap();
            let mut bake = || _ = black_box(Baker::new(&piece, &self.ground.map).bake().unwrap());
            [seconds] = race(3, 1, [&mut bake]);
        }
        Some(Build { file, seconds, bytes, peak })
    }
}

/// Every row for one map. `small` is its like with a tenth of the cells.
fn measure(name: &str, site: &Site, small: Option<&Site>) {
    let ground = &site.ground;
    report::figure(&format!("{name}, open cells"), Amount::Count(ground.cells.len() as u64));
    let workload = Workload::new(ground);
    for (piece, leaps) in PIECES {
        let case = Case { label: format!("{name}, {piece}"), judged: (name, piece) == JUDGED };
        let Some(build) = site.bake(piece) else {
            assert!(!case.judged, "{} must bake", case.label);
            report::skipped(&case.label, "baking failed");
            continue;
        };
        let mut searcher = Searcher::new(ground, leaps);
        report_build(&case, &build, ground, &mut searcher);
        if let Some(small) = small {
            report_growth(&case, &build, small.bake(piece));
        }
        // SAFETY: the file is ours alone, and is unmapped before the next piece replaces it.
        let tables = unsafe { Tables::map(&build.file) }.unwrap();
        report_queries(&case, &tables.baked().unwrap(), &workload, &searcher);
    }
}

/// Distinct random pairs of open cells, and the dense table that they index.
struct Workload {
    numbers: Vec<(u32, u32)>,
    squares: Vec<(Point, Point)>,
    /// As many pairs that lie close together, as games and planners ask.
    near: Vec<(Point, Point)>,
    dense: Option<Dense>,
}

impl Workload {
    fn new(ground: &Ground) -> Self {
        let numbers = ground.pairs(QUERIES);
        Self {
            squares: ground.squares(&numbers),
            near: ground.near_pairs(numbers.len()),
            numbers,
            dense: Dense::new(ground.cells.len()),
        }
    }
}

fn report_build(
    case: &Case,
    build: &Build,
    Ground { cells, .. }: &Ground,
    searcher: &mut Searcher,
) {
    let mut rng = Rng::with_seed(2);
    let count = (4_000_000 / cells.len()).clamp(LEAST_SAMPLE, 256);
    let sources: Vec<_> = (0..count).map(|_| cells[rng.usize(..cells.len())]).collect();
    let [sample] = race(2, 1, [&mut || sources.iter().for_each(|&at| searcher.sweep(at))]);
    let every = sample / count as f64 * cells.len() as f64;
    case.times("build / BFS from each", build.seconds, every, Target::Faster(100.0));

    let (what, dense) = (case.row("size / dense"), Dense::bytes(cells.len()));
    report::smaller(&what, build.bytes, dense, case.judged.then_some(150.0));

    let what = case.row("peak memory");
    match build.peak.map(Amount::Bytes) {
        Some(peak) if case.judged => {
            report::budget(&what, peak, Amount::Bytes(3 * build.bytes + 100_000_000));
        }
        Some(peak) => report::figure(&what, peak),
        None => report::skipped(&what, "it needs /proc/self/status"),
    }
}

fn report_growth(case: &Case, large: &Build, small: Option<Build>) {
    let row = |what| case.row(&format!("{what} at {SIDE} / at {SMALL_SIDE}"));
    let Some(small) = small else { return report::skipped(&row("build"), "baking failed") };
    report::ratio(&row("build"), Amount::Seconds(large.seconds), Amount::Seconds(small.seconds));
    report::ratio(&row("size"), Amount::Bytes(large.bytes), Amount::Bytes(small.bytes));
}

fn report_queries(case: &Case, baked: &Baked, workload: &Workload, searcher: &Searcher) {
    let Workload { numbers, squares, near, dense } = workload;
    let mut ours = || _ = black_box(answer(baked, black_box(squares)));
    let mut nearby = || _ = black_box(answer(baked, black_box(near)));
    let mut reads = || _ = black_box(dense.as_ref().map(|dense| dense.read(black_box(numbers))));
    let rounds = if dense.is_some() { 3 } else { 2 };
    let [ours, nearby, read] = race(rounds, 1, [&mut ours, &mut nearby, &mut reads])
        .map(|time| time / squares.len() as f64);
    if dense.is_some() {
        case.times("query / dense read", ours, read, Target::Within(1.5));
        case.times("near query / dense read", nearby, read, Target::Within(1.5));
    }
    report::ratio(&case.row("near query / far"), Amount::Seconds(nearby), Amount::Seconds(ours));

    let (mut spent, mut count) = (0.0, 0);
    for &(from, to) in squares {
        let mut found = None;
        spent += seconds(|| found = searcher.a_star(from, to));
        count += 1;
        assert_eq!(baked.distance(from, to).unwrap(), found, "{}: {from:?} {to:?}", case.label);
        if spent >= A_STAR_SECONDS && count >= LEAST_SAMPLE {
            break;
        }
    }
    case.times("query / A*", ours, spent / count as f64, Target::Faster(1_000.0));
}

/// The sum of the distances, as [`Dense::read`] gives the sum of its entries.
#[inline(never)]
pub fn answer(baked: &Baked, pairs: &[(Point, Point)]) -> u64 {
    pairs.iter().map(|&(from, to)| baked.distance(from, to).unwrap().map_or(0, u64::from)).sum()
}
