//! Maps that change: mending beside baking again, and a table that is behind beside no table.

mod bulk;
mod edits;
mod walled;

use std::hint::black_box;

use fastrand::Rng;
use hoptable::{Baker, Costs, Level, Map, Piece, Square};

use crate::maps::{FOLDER, Ground};
use crate::report;
use crate::timing::race;

type Pair = (Square, Square);

pub fn run() {
    if let Some(text) = read("den520d") {
        let ground = Ground::new(&text);
        let sqrt2 = Some(Costs::new().diagonal_sqrt2());
        for (name, piece, costs) in [("wazir", "wazir", None), ("sqrt2", "king-no-corners", sqrt2)]
        {
            let (label, piece) = (format!("den520d, {name}"), piece.parse().unwrap());
            let subject = Subject { label, ground: &ground, piece, costs };
            let [a_bake] = race(3, 1, [&mut || drop(black_box(subject.bake()))]);
            edits::measure(&subject, a_bake);
            walled::measure(&subject);
            bulk::on_the_way(&subject);
        }
    }
    if let Some(text) = read("Berlin_1_256") {
        let (label, ground) = ("Berlin at 512".to_owned(), doubled(&Ground::new(&text)));
        bulk::matrix(&Subject { label, ground: &ground, piece: Piece::wazir(), costs: None });
    }
}

fn read(name: &str) -> Option<String> {
    let text = std::fs::read_to_string(format!("{FOLDER}/{name}.map"));
    text.inspect_err(|why| report::skipped(name, &why.to_string())).ok()
}

/// The same map with four squares for each.
fn doubled(ground: &Ground) -> Ground {
    let (rows, cols) = ground.extent;
    let square = |row, col| if ground.map.is_blocked((row / 2, col / 2)) { '#' } else { '.' };
    let line = |row: i32| (0..2 * cols).map(move |col: i32| square(row, col)).chain(['\n']);
    Ground::new(&String::from_iter((0..2 * rows).flat_map(line)))
}

/// One piece and its costs on one map.
struct Subject<'a> {
    label: String,
    ground: &'a Ground,
    piece: Piece,
    costs: Option<Costs>,
}

impl Subject<'_> {
    fn row(&self, what: &str) -> String {
        format!("{}, {what}", self.label)
    }

    /// A table file, made on one thread.
    fn bake(&self) -> Vec<u8> {
        let baker = Baker::new(&self.piece, &self.ground.map).threads(1);
        self.costs.iter().fold(baker, Baker::costs).bake().unwrap()
    }

    /// A level with no table.
    fn level(&self, map: &Map) -> Level {
        let level = Level::new(self.piece.clone(), map.clone());
        self.costs.iter().cloned().try_fold(level, Level::with_costs).unwrap()
    }

    fn baked_level(&self) -> Level {
        let mut level = self.level(&self.ground.map);
        level.bake(|_| false).unwrap();
        level
    }

    /// Distinct random open squares.
    fn squares(&self, count: usize, seed: u64) -> Vec<Square> {
        let mut cells = self.ground.cells.clone();
        Rng::with_seed(seed).shuffle(&mut cells);
        cells[..count].iter().map(|&cell| cell.into()).collect()
    }

    fn pairs(&self, count: usize) -> Vec<Pair> {
        let pairs = self.ground.squares(&self.ground.pairs(count));
        pairs.into_iter().map(|(from, to)| (from.into(), to.into())).collect()
    }
}

fn ask(level: &mut Level, pairs: &[Pair]) {
    for &(from, to) in pairs {
        black_box(level.distance(from, to).unwrap());
    }
}

/// The middle one, after sorting them.
fn median(times: &mut [f64]) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
