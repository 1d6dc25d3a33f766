//! Seeded boards with walls.

use fastrand::Rng;

use crate::reference::{Grid, Point};
use crate::support::random_square;

pub const DENSITIES: [u32; 8] = [0, 1, 10, 20, 30, 50, 60, 70];

/// Thin boards, and sides on either side of where bit rows and tiles end.
pub fn shapes() -> Vec<Point> {
    let sides = [1, 2, 3, 4, 7, 8, 9, 15, 16, 17, 31, 32, 33, 48, 63, 64, 65];
    let mut shapes: Vec<_> =
        sides.iter().flat_map(|&rows| sides.map(|cols| (rows, cols))).collect();
    for (rows, cols) in [(1, 300), (2, 257), (3, 400), (5, 255), (127, 129), (128, 256), (300, 191)]
    {
        shapes.extend([(rows, cols), (cols, rows)]);
    }
    shapes
}

pub fn scattered((rows, cols): Point, percent: u32, rng: &mut Rng) -> Grid {
    walled((rows, cols), |_| rng.u32(0..100) < percent)
}

pub fn walled((rows, cols): Point, mut is_wall: impl FnMut(Point) -> bool) -> Grid {
    let mut grid = Grid::new(rows, cols);
    grid.squares().filter(|&square| is_wall(square)).for_each(|wall| grid.block(wall));
    grid
}

/// Rooms `width` across, joined into a tree through walls two thick, which a knight cannot jump.
pub fn maze(rooms: Point, width: i64, rng: &mut Rng) -> Grid {
    let (pitch, plan) = (width + 2, Grid::new(rooms.0, rooms.1));
    let opens_down: Vec<_> = plan
        .squares()
        .map(|(row, col)| col == rooms.1 - 1 || row < rooms.0 - 1 && rng.bool())
        .collect();
    walled((rooms.0 * pitch - 2, rooms.1 * pitch - 2), |(row, col)| {
        let down = opens_down[plan.index((row / pitch, col / pitch))];
        if down { col % pitch >= width } else { row % pitch >= width }
    })
}

/// A random square, open unless nearly all are walls.
pub fn likely_open(grid: &Grid, rng: &mut Rng) -> Point {
    (0..20).map(|_| random_square(grid, rng)).find(|&at| grid.is_open(at)).unwrap_or((0, 0))
}
