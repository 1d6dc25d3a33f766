//! Square boards with walls.

use fastrand::Rng;
use hoptable::{Board, Map};

pub type Point = (i32, i32);

/// The thinnest wall that a knight cannot jump.
const THICK: i32 = 2;

pub struct Scene {
    pub side: i32,
    /// Row by row.
    pub walls: Vec<bool>,
}

impl Scene {
    pub fn new(side: i32, is_wall: impl FnMut(Point) -> bool) -> Self {
        Self { side, walls: squares(side).map(is_wall).collect() }
    }

    pub fn scattered(side: i32, percent: u32) -> Self {
        let mut rng = Rng::with_seed(percent.into());
        Self::new(side, |_| rng.u32(0..100) < percent)
    }

    /// A wall down the middle, open only in its last two rows.
    pub fn long_wall(side: i32) -> Self {
        Self::new(side, |square| Self::in_long_wall(side, square))
    }

    pub fn in_long_wall(side: i32, (row, col): Point) -> bool {
        row < side - 2 && (0..THICK).contains(&(col - side / 2))
    }

    /// A wall round the squares within `radius` of the centre.
    pub fn enclosure(side: i32, radius: i32) -> Self {
        let ring = |(row, col): Point| (row - side / 2).abs().max((col - side / 2).abs());
        Self::new(side, |square| (1..=THICK).contains(&(ring(square) - radius)))
    }

    /// One corridor of this width, winding from the top left corner to the centre.
    pub fn spiral(side: i32, width: i32) -> Self {
        let mut scene = Self::new(side, |_| true);
        let pitch = width + THICK;
        let longest = (side - width) / pitch;
        let legs = std::iter::once(longest).chain((1..=longest).rev().flat_map(|leg| [leg; 2]));
        let turns = [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().cycle();
        let mut at = (0, 0);
        for (leg, step) in legs.zip(turns) {
            for _ in 0..leg * pitch {
                for (row, col) in squares(width) {
                    let index = scene.index((at.0 + row, at.1 + col));
                    scene.walls[index] = false;
                }
                at = (at.0 + step.0, at.1 + step.1);
            }
        }
        scene
    }

    /// Winding corridors one square wide, dug by a random depth-first search.
    pub fn maze(side: i32) -> Self {
        let (mut scene, mut rng) = (Self::new(side, |square| square != (0, 0)), Rng::with_seed(1));
        let mut trail = vec![(0, 0)];
        while let Some(&(row, col)) = trail.last() {
            let mut rooms = [(row, col + 2), (row + 2, col), (row, col - 2), (row - 2, col)];
            rng.shuffle(&mut rooms);
            let inside = |(row, col): Point| row.min(col) >= 0 && row.max(col) < side;
            let Some(room) = rooms.into_iter().find(|&at| inside(at) && !scene.is_open(at)) else {
                trail.pop();
                continue;
            };
            for dug in [((row + room.0) / 2, (col + room.1) / 2), room] {
                let index = scene.index(dug);
                scene.walls[index] = false;
            }
            trail.push(room);
        }
        scene
    }

    #[inline]
    pub fn index(&self, (row, col): Point) -> usize {
        (row * self.side + col) as usize
    }

    #[inline]
    pub fn is_open(&self, square: Point) -> bool {
        let side = self.side as u32;
        (square.0 as u32) < side && (square.1 as u32) < side && !self.walls[self.index(square)]
    }

    /// A random open square among those wanted.
    pub fn pick(&self, rng: &mut Rng, wanted: impl Fn(Point) -> bool) -> Point {
        std::iter::repeat_with(|| (rng.i32(0..self.side), rng.i32(0..self.side)))
            .find(|&square| self.is_open(square) && wanted(square))
            .unwrap()
    }

    pub fn map(&self) -> Map {
        map(self.side, |square| !self.is_open(square))
    }
}

pub fn map(side: i32, mut is_wall: impl FnMut(Point) -> bool) -> Map {
    let mut map = Map::new(Board::square(side as u64).unwrap());
    for wall in squares(side).filter(|&square| is_wall(square)) {
        map.block(wall).unwrap();
    }
    map
}

fn squares(side: i32) -> impl Iterator<Item = Point> {
    (0..side).flat_map(move |row| (0..side).map(move |col| (row, col)))
}
