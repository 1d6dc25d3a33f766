//! The maps to bake: read from files, or generated at any size.

use std::path::Path;

use fastrand::Rng;
use hoptable::Map;

pub type Point = (i32, i32);

/// The distance between a room's walls.
const ROOM_PITCH: usize = 32;

/// Draws the text of a map with this side.
pub type Draw = fn(usize) -> String;

pub const GENERATED: [(&str, Draw); 3] =
    [("maze-1", |side| maze(side, 1)), ("maze-4", |side| maze(side, 4)), ("rooms", rooms)];

/// A map, with its open cells numbered row by row.
pub struct Terrain {
    pub map: Map,
    pub cells: Vec<Point>,
    /// The numbers of rows and columns.
    pub extent: Point,
}

impl Terrain {
    pub fn new(text: &str) -> Self {
        let map: Map = text.parse().unwrap();
        let (rows, cols) = map.board().size().unwrap();
        let (rows, cols) = (rows as i32, cols as i32);
        let squares = (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)));
        let cells = squares.filter(|&square| !map.is_blocked(square)).collect();
        Self { map, cells, extent: (rows, cols) }
    }
}

/// The name and text of each `.map` file in a folder, by name.
pub fn files(folder: &Path) -> std::io::Result<Vec<(String, String)>> {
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

fn text(side: usize, open: &[bool]) -> String {
    let mut text = format!("type octile\nheight {side}\nwidth {side}\nmap\n");
    for row in open.chunks(side) {
        text.extend(row.iter().map(|&open| if open { '.' } else { '@' }));
        text.push('\n');
    }
    text
}
