//! The maps to bake and search: read from files, or generated at any size.

use std::collections::HashSet;
use std::path::Path;

use fastrand::Rng;
use hoptable::Map;

use crate::report;

pub type Point = (i32, i32);

/// Steps, in order of row and then column.
pub const WAZIR: [Point; 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
pub const KING: [Point; 8] = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// From the top of the checkout, where the benchmarks run.
pub const FOLDER: &str = "../shared/cases/maps";

/// The side of a generated map.
pub const SIDE: usize = 1_024;
/// The side of a map with a tenth of the cells.
pub const SMALL_SIDE: usize = 324;

/// The most rows and columns between the squares of a near pair.
const NEAR: i32 = 8;

/// The distance between a room's walls.
const ROOM_PITCH: usize = 32;

/// Draws the text of a map with this side.
type Draw = fn(usize) -> String;

const GENERATED: [(&str, Draw); 3] =
    [("maze-1", |side| maze(side, 1)), ("maze-4", |side| maze(side, 4)), ("rooms", rooms)];

/// A map, with its open cells numbered row by row.
pub struct Ground {
    pub map: Map,
    pub cells: Vec<Point>,
    /// The numbers of rows and columns.
    pub extent: Point,
}

impl Ground {
    pub fn new(text: &str) -> Self {
        let map: Map = text.parse().unwrap();
        let (rows, cols) = map.board().size().unwrap();
        let (rows, cols) = (rows as i32, cols as i32);
        let squares = (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)));
        let cells = squares.filter(|&square| !map.is_blocked(square)).collect();
        Self { map, cells, extent: (rows, cols) }
    }

    /// Distinct random pairs of cell numbers: this many, or all that there are.
    pub fn pairs(&self, count: usize) -> Vec<(u32, u32)> {
        let (mut rng, mut seen) = (Rng::with_seed(1), HashSet::new());
        let mut number = || rng.u32(..self.cells.len() as u32);
        std::iter::repeat_with(|| (number(), number()))
            .filter(|&pair| seen.insert(pair))
            .take(count.min(self.cells.len().pow(2)))
            .collect()
    }

    /// Random pairs of open cells that lie within [`NEAR`] rows and columns of each other.
    pub fn near_pairs(&self, count: usize) -> Vec<(Point, Point)> {
        let mut rng = Rng::with_seed(1);
        let pair = || {
            let from = self.cells[rng.usize(..self.cells.len())];
            (from, (from.0 + rng.i32(-NEAR..=NEAR), from.1 + rng.i32(-NEAR..=NEAR)))
        };
        let is_open = |&(_, to): &_| self.map.board().contains(to) && !self.map.is_blocked(to);
        std::iter::repeat_with(pair).filter(is_open).take(count).collect()
    }

    /// The squares that pairs of cell numbers stand for.
    pub fn squares(&self, pairs: &[(u32, u32)]) -> Vec<(Point, Point)> {
        pairs.iter().map(|&(a, b)| (self.cells[a as usize], self.cells[b as usize])).collect()
    }
}

/// Visits each map that the argument `GROUP=START,START` picks, or all without it. A visit is given
/// the name, the text, and for a generated map the text of its like with a tenth of the cells.
pub fn for_each_chosen(group: &str, mut visit: impl FnMut(&str, &str, Option<&str>)) {
    let prefix = format!("{group}=");
    let choice = std::env::args().find_map(|word| word.strip_prefix(&prefix).map(str::to_owned));
    let starts: Vec<_> = choice.as_deref().unwrap_or("").split(',').collect();
    let chosen = |name: &str| starts.iter().any(|start| name.starts_with(start));
    let files = files(Path::new(FOLDER));
    let files =
        files.inspect_err(|why| report::skipped(FOLDER, &why.to_string())).unwrap_or_default();

    let names = files.iter().map(|(name, _)| &name[..]).chain(GENERATED.map(|map| map.0));
    for start in starts.iter().filter(|&start| !names.clone().any(|name| name.starts_with(start))) {
        report::skipped(start, "no map's name starts so");
    }
    for (name, text) in files.iter().filter(|(name, _)| chosen(name)) {
        visit(name, text, None);
    }
    for (name, draw) in GENERATED.into_iter().filter(|(name, _)| chosen(name)) {
        visit(name, &draw(SIDE), Some(&draw(SMALL_SIDE)));
    }
}

/// The name and text of each `.map` file in a folder, by name.
fn files(folder: &Path) -> std::io::Result<Vec<(String, String)>> {
    let mut found = Vec::new();
    for entry in folder.read_dir()? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "map") {
            let name = path.file_stem().unwrap().to_string_lossy().into_owned();
            found.push((name, std::fs::read_to_string(path)?));
        }
    }
    found.sort();
    Ok(found)
}

/// A maze without loops, dug depth first, whose walls are one cell thick.
fn maze(side: usize, width: usize) -> String {
    let pitch = width + 1;
    let count = (side + 1) / pitch;
    let (mut open, mut rng) = (vec![false; side * side], Rng::with_seed(1));
    let mut stack = vec![(0_usize, 0_usize)];
    while let Some(&(row, col)) = stack.last() {
        let (up, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
        let undug: Vec<_> = [(up, col), (row + 1, col), (row, left), (row, col + 1)]
            .into_iter()
            .filter(|&(row, col)| row < count && col < count && !open[(row * side + col) * pitch])
            .collect();
        let Some(next) = rng.choice(undug) else {
            stack.pop();
            continue;
        };
        let both = |a: usize, b: usize| a.min(b) * pitch..a.max(b) * pitch + width;
        for row in both(row, next.0) {
            open[row * side..][both(col, next.1)].fill(true);
        }
        stack.push(next);
    }
    text(side, &open)
}

/// Square rooms, with a door of one cell somewhere in each wall.
fn rooms(side: usize) -> String {
    let inside = |at: usize| !at.is_multiple_of(ROOM_PITCH);
    let mut open: Vec<_> =
        (0..side * side).map(|at| inside(at / side) && inside(at % side)).collect();
    let mut rng = Rng::with_seed(1);
    for wall in (ROOM_PITCH..side).step_by(ROOM_PITCH) {
        for start in (0..side - 1).step_by(ROOM_PITCH) {
            let mut door = || rng.usize(start + 1..side.min(start + ROOM_PITCH));
            open[wall * side + door()] = true;
            open[door() * side + wall] = true;
        }
    }
    text(side, &open)
}

/// Shelves of 2×10 squares with aisles two wide between them, and open floor to their left and right.
/// Its sides are those of the largest warehouse of the Moving AI benchmarks.
pub fn warehouse() -> String {
    const ROWS: usize = 164;
    const COLS: usize = 340;
    const MARGIN: usize = 50;
    let square = |row: usize, col: usize| {
        let is_inside = row < ROWS - 2 && (MARGIN..COLS - MARGIN).contains(&col);
        if is_inside && row % 4 >= 2 && (col - MARGIN) % 12 < 10 { '#' } else { '.' }
    };
    (0..ROWS).flat_map(|row| (0..COLS).map(move |col| square(row, col)).chain(['\n'])).collect()
}

fn text(side: usize, open: &[bool]) -> String {
    let mut text = format!("type octile\nheight {side}\nwidth {side}\nmap\n");
    for row in open.chunks(side) {
        text.extend(row.iter().map(|&open| if open { '.' } else { '@' }));
        text.push('\n');
    }
    text
}
