//! Plain BFS on a board whose blockers are the bits of an integer, as an engine holds them.

use fastrand::Rng;

use crate::reference::{Grid, Point};
use crate::support::Subject;

/// The square of an index: a1 is 0, at the bottom left.
pub fn square((rows, cols): Point, index: usize) -> Point {
    (rows - 1 - index as i64 / cols, index as i64 % cols)
}

/// The board with a wall on each occupied square but the two ends.
pub fn between(shape: Point, occupied: u128, ends: [usize; 2]) -> Grid {
    let mut grid = Grid::new(shape.0, shape.1);
    for index in 0..(shape.0 * shape.1) as usize {
        if occupied >> index & 1 == 1 && !ends.contains(&index) {
            grid.block(square(shape, index));
        }
    }
    grid
}

pub fn plain_distance(
    subject: &Subject,
    shape: Point,
    occupied: u128,
    ends: [usize; 2],
) -> Option<u32> {
    let grid = between(shape, occupied, ends);
    let [from, to] = ends.map(|end| square(shape, end));
    grid.distances(&subject.moves, from)[grid.index(to)]
}

/// From empty to half full, with stray bits past the board.
pub fn occupancy(rng: &mut Rng) -> u128 {
    (0..rng.u32(1..=5)).fold(u128::MAX, |bits, _| bits & rng.u128(..))
}
