//! Seeded maps of several kinds.

use fastrand::Rng;

use crate::reference::{Grid, Point};

pub fn walled(rows: i64, cols: i64, mut is_wall: impl FnMut(Point) -> bool) -> Grid {
    let mut grid = Grid::new(rows, cols);
    grid.squares().filter(|&square| is_wall(square)).for_each(|wall| grid.block(wall));
    grid
}

pub fn scattered(rows: i64, cols: i64, percent: u32, rng: &mut Rng) -> Grid {
    walled(rows, cols, |_| rng.u32(0..100) < percent)
}

/// Each square with even coordinates opens upward or to the left, which makes a tree.
pub fn maze(side: i64, rng: &mut Rng) -> Grid {
    let up: Vec<bool> = (0..(side + 1).pow(2)).map(|_| rng.bool()).collect();
    let opens_up = |row, col| row > 0 && (col == 0 || up[(row * side + col) as usize]);
    walled(side, side, |(row, col)| match (row % 2, col % 2) {
        (0, 0) => false,
        (1, 0) => !opens_up(row + 1, col),
        (0, 1) => opens_up(row, col + 1),
        _ => true,
    })
}

pub fn rooms(side: i64, rng: &mut Rng) -> Grid {
    walled(side, side, |(row, col)| (row % 7 == 6 || col % 7 == 6) && rng.u32(0..6) > 0)
}
