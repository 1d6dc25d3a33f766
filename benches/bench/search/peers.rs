//! What a user would search with instead. Each reads walls from a flat array.

use pathfinding::prelude::{astar, bfs_bidirectional};

use super::scenes::{Point, Scene};
use crate::baselines::{KNIGHT, closed_form_default};

/// The knight's exact distance on a board without edges or walls, by displacement.
pub struct Heuristic {
    side: i32,
    moves: Vec<u16>,
}

impl Heuristic {
    pub fn new(side: i32) -> Self {
        let spans = 0..side as u32;
        let queries: Vec<_> =
            spans.clone().flat_map(|row| spans.clone().map(move |col| [0, 0, row, col])).collect();
        let mut moves = vec![0; queries.len()];
        closed_form_default(&queries, &mut moves);
        Self { side, moves: moves.into_iter().map(|moves| moves as u16).collect() }
    }

    #[inline]
    fn between(&self, a: Point, b: Point) -> u32 {
        self.moves[((a.0 - b.0).abs() * self.side + (a.1 - b.1).abs()) as usize].into()
    }
}

pub fn a_star(scene: &Scene, heuristic: &Heuristic, from: Point, to: Point) -> Option<u64> {
    let next = |&at: &Point| neighbours(scene, at).map(|square| (square, 1));
    astar(&from, next, |&at| heuristic.between(at, to), |&at| at == to)
        .map(|(_, moves)| moves.into())
}

pub fn bidirectional(scene: &Scene, from: Point, to: Point) -> Option<u64> {
    let next = |&at: &Point| neighbours(scene, at);
    bfs_bidirectional(&from, &to, next, next).map(|path| path.len() as u64 - 1)
}

#[inline]
fn neighbours(scene: &Scene, (row, col): Point) -> impl Iterator<Item = Point> {
    KNIGHT.iter().map(move |leap| (row + leap.0, col + leap.1)).filter(|&to| scene.is_open(to))
}

/// The textbook BFS for the knight among walls, with its buffers kept between searches.
#[derive(Default)]
pub struct PlainBfs {
    distances: Vec<u16>,
    queue: Vec<Point>,
}

impl PlainBfs {
    pub const UNREACHED: u16 = u16::MAX;

    /// Stops as soon as the target has a distance.
    pub fn distance(&mut self, scene: &Scene, from: Point, to: Point) -> Option<u64> {
        let moves = self.run(scene, from, |square| square == to)[scene.index(to)];
        (moves != Self::UNREACHED).then_some(moves.into())
    }

    pub fn field(&mut self, scene: &Scene, from: Point) -> &[u16] {
        self.run(scene, from, |_| false)
    }

    fn run(&mut self, scene: &Scene, source: Point, is_target: impl Fn(Point) -> bool) -> &[u16] {
        let Self { distances, queue } = self;
        let (side, walls) = (scene.side, &scene.walls[..]);
        distances.clear();
        distances.resize(walls.len(), Self::UNREACHED);
        let distances = &mut distances[..];
        distances[scene.index(source)] = 0;
        queue.clear();
        queue.push(source);
        let mut done = 0;
        while let Some(&from) = queue.get(done) {
            let moves = distances[(from.0 * side + from.1) as usize] + 1;
            done += 1;
            for leap in KNIGHT {
                let to = (from.0 + leap.0, from.1 + leap.1);
                if (to.0 as u32) < side as u32 && (to.1 as u32) < side as u32 {
                    let index = (to.0 * side + to.1) as usize;
                    if distances[index] == Self::UNREACHED && !walls[index] {
                        distances[index] = moves;
                        if is_target(to) {
                            return distances;
                        }
                        queue.push(to);
                    }
                }
            }
        }
        distances
    }
}
