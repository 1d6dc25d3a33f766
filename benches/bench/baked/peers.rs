//! What a user would do instead of baking: search, or keep every distance.

use std::hint::black_box;

use pathfinding::prelude::astar;

use crate::baselines::Bfs;
use crate::maps::{Ground, Point};

/// Wider than any leap, so that no move needs a check against the edge.
const MARGIN: i32 = 3;
const WALL: u32 = 0;
const UNREACHED: u32 = u32::MAX;

/// One piece's searches on one map.
pub struct Searcher<'a> {
    leaps: &'a [Point],
    stride: i32,
    /// The map inside a margin of walls, as a BFS starts from it: a wall looks already reached.
    blank: Vec<u32>,
    distances: Vec<u32>,
    queue: Vec<u32>,
    /// Distances without walls by displacement, which never overestimate.
    unwalled: Vec<u16>,
    unwalled_side: i32,
}

impl<'a> Searcher<'a> {
    pub fn new(ground: &Ground, leaps: &'a [Point]) -> Self {
        let (rows, stride) = (ground.extent.0 + 2 * MARGIN, ground.extent.1 + 2 * MARGIN);
        let side = rows.max(stride);
        let mut searcher = Self {
            leaps,
            stride,
            blank: vec![WALL; (rows * stride) as usize],
            distances: Vec::new(),
            queue: Vec::new(),
            unwalled: Bfs::default().run(side as u32, leaps, (MARGIN, MARGIN)).to_vec(),
            unwalled_side: side,
        };
        for &cell in &ground.cells {
            let index = searcher.index(cell);
            searcher.blank[index] = UNREACHED;
        }
        searcher
    }

    /// The textbook BFS, to every cell that it can reach.
    pub fn sweep(&mut self, source: Point) {
        let source = self.index(source);
        let steps: Vec<_> = self.leaps.iter().map(|leap| leap.0 * self.stride + leap.1).collect();
        self.distances.clone_from(&self.blank);
        let (distances, queue) = (&mut self.distances[..], &mut self.queue);
        distances[source] = 0;
        queue.clear();
        queue.push(source as u32);
        let mut done = 0;
        while let Some(&from) = queue.get(done) {
            let moves = distances[from as usize] + 1;
            done += 1;
            for &step in &steps {
                let to = from.wrapping_add_signed(step);
                if distances[to as usize] == UNREACHED {
                    distances[to as usize] = moves;
                    queue.push(to);
                }
            }
        }
        black_box(distances);
    }

    pub fn a_star(&self, from: Point, to: Point) -> Option<u32> {
        let next = |&(row, col): &Point| {
            let squares = self.leaps.iter().map(move |leap| (row + leap.0, col + leap.1));
            squares.filter(|&at| self.blank[self.index(at)] != WALL).map(|at| (at, 1))
        };
        let estimate = |at: &Point| {
            let (rows, cols) = ((at.0 - to.0).abs() + MARGIN, (at.1 - to.1).abs() + MARGIN);
            u32::from(self.unwalled[(rows * self.unwalled_side + cols) as usize])
        };
        astar(&from, next, estimate, |&at| at == to).map(|(_, moves)| moves)
    }

    fn index(&self, (row, col): Point) -> usize {
        ((row + MARGIN) * self.stride + col + MARGIN) as usize
    }
}

/// A two-byte entry for each pair of cells. A read costs the same whatever the entries hold.
pub struct Dense {
    cells: usize,
    entries: Vec<u16>,
}

impl Dense {
    pub fn bytes(cells: usize) -> u64 {
        2 * (cells as u64).pow(2)
    }

    /// Writes every entry, so that every page is real. `None` from 2 GB up.
    pub fn new(cells: usize) -> Option<Self> {
        (Self::bytes(cells) < 2_000_000_000)
            .then(|| Self { cells, entries: (0..cells * cells).map(|at| at as u16).collect() })
    }

    /// The sum of the entries for these pairs of cell numbers.
    #[inline(never)]
    pub fn read(&self, pairs: &[(u32, u32)]) -> u64 {
        let entry =
            |&(from, to): &(u32, u32)| self.entries[from as usize * self.cells + to as usize];
        pairs.iter().map(entry).map(u64::from).sum()
    }
}
