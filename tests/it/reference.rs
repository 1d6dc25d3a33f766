//! The plain BFS that every other answer is compared with. It uses nothing from the crate.

use std::collections::VecDeque;

/// A row and a column, or an offset in rows and columns.
pub type Point = (i64, i64);

/// The range of a rider that only walls and edges stop.
pub const UNLIMITED: u32 = u32::MAX;

/// Up to `range` equal steps in a line, at the cost of one move.
#[derive(Clone, Debug)]
pub struct Move {
    pub step: Point,
    pub range: u32,
    /// Squares that must be open for a step, as offsets from where that step starts.
    pub via: Vec<Point>,
}

/// The step in every direction that turning and mirroring the board gives.
pub fn symmetric((a, b): Point, range: u32) -> Vec<Move> {
    let mut steps = vec![(a, b), (a, -b), (-a, b), (-a, -b), (b, a), (b, -a), (-b, a), (-b, -a)];
    steps.sort_unstable();
    steps.dedup();
    steps.into_iter().map(|step| Move { step, range, via: Vec::new() }).collect()
}

/// A rectangle of squares with its walls.
#[derive(Clone, Debug)]
pub struct Grid {
    pub rows: i64,
    pub cols: i64,
    walls: Vec<bool>,
}

impl Grid {
    pub fn new(rows: i64, cols: i64) -> Self {
        Self { rows, cols, walls: vec![false; (rows * cols) as usize] }
    }

    pub fn block(&mut self, square: Point) {
        let index = self.index(square);
        self.walls[index] = true;
    }

    /// Every square, walls too, row by row.
    pub fn squares(&self) -> impl Iterator<Item = Point> + use<> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
    }

    /// The place of a square in `squares` and in `distances`.
    pub fn index(&self, (row, col): Point) -> usize {
        (row * self.cols + col) as usize
    }

    pub fn is_open(&self, (row, col): Point) -> bool {
        (0..self.rows).contains(&row)
            && (0..self.cols).contains(&col)
            && !self.walls[self.index((row, col))]
    }

    /// The least number of moves from `source` to every square, row by row.
    pub fn distances(&self, moves: &[Move], source: Point) -> Vec<Option<u32>> {
        let mut distances = vec![None; self.walls.len()];
        let mut queue = VecDeque::new();
        if self.is_open(source) {
            distances[self.index(source)] = Some(0);
            queue.push_back((source, 0));
        }
        while let Some((square, distance)) = queue.pop_front() {
            for Move { step, range, via } in moves {
                let mut at = square;
                for _ in 0..*range {
                    let way_is_open = via.iter().all(|&offset| self.is_open(add(at, offset)));
                    at = add(at, *step);
                    if !way_is_open || !self.is_open(at) {
                        break;
                    }
                    if distances[self.index(at)].is_none() {
                        distances[self.index(at)] = Some(distance + 1);
                        queue.push_back((at, distance + 1));
                    }
                }
            }
        }
        distances
    }
}

fn add(a: Point, b: Point) -> Point {
    (a.0 + b.0, a.1 + b.1)
}

#[test]
fn walls_stop_riders_and_lame_leapers_but_not_leapers() {
    let mut grid = Grid::new(1, 4);
    grid.block((0, 1));
    let reach = |step, range, via| grid.distances(&[Move { step, range, via }], (0, 0));
    assert_eq!(reach((0, 2), 1, vec![]), [Some(0), None, Some(1), None]);
    assert_eq!(reach((0, 2), 1, vec![(0, 1)]), [Some(0), None, None, None]);
    assert_eq!(reach((0, 1), UNLIMITED, vec![]), [Some(0), None, None, None]);
}

#[test]
fn a_move_covers_up_to_its_range() {
    let distances = Grid::new(1, 6).distances(&symmetric((0, 1), 2), (0, 0));
    assert_eq!(distances, [0, 1, 1, 2, 2, 3].map(Some));
}
