//! Walls in an order that finds those near a line segment without a look at the rest.
//!
//! In Z-order, each cell of a quadtree is one range of a sorted set. So the tree needs no nodes.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::board::Board;
use super::square::Square;
use super::vector::{Vector, cross, plus};

/// Added to a wall's coordinates, so that none is negative.
const BIAS: i64 = Board::MAX_SIDE.next_power_of_two() as i64;

/// A cell with up to this many walls is read and not divided.
const LEAF_WALLS: usize = 16;

/// Cleared squares are dropped once they outnumber both this and the walls.
const KEPT_CLEARED: usize = 1_024;

/// A square with [`BIAS`] added, ordered as if the bits of its coordinates were interleaved.
#[derive(Clone, Copy, PartialEq, Eq)]
struct ZOrder(Vector);

impl ZOrder {
    fn of(square: Square) -> Self {
        Self((square.row + BIAS, square.col + BIAS))
    }

    fn square(self) -> Vector {
        plus(self.0, (BIAS, BIAS), -1)
    }
}

impl Ord for ZOrder {
    fn cmp(&self, other: &Self) -> Ordering {
        let (a, b) = (self.0, other.0);
        let rows_decide = (a.0 ^ b.0).leading_zeros() <= (a.1 ^ b.1).leading_zeros();
        if rows_decide { a.0.cmp(&b.0) } else { a.1.cmp(&b.1) }
    }
}

impl PartialOrd for ZOrder {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The squares within `margin` rows and columns of some point between two ends.
#[derive(Clone, Copy)]
pub(crate) struct Swath {
    pub ends: [Vector; 2],
    pub margin: Vector,
}

impl Swath {
    /// Whether it overlaps the rectangle between a top left and a bottom right square.
    fn overlaps(self, low: Vector, high: Vector) -> bool {
        let (low, high) = (plus(low, self.margin, -1), plus(high, self.margin, 1));
        let [a, b] = self.ends;
        let from_a = |p: Vector| (i128::from(p.0 - a.0), i128::from(p.1 - a.1));
        let side = |corner| cross(from_a(b), from_a(corner)).signum();
        let corners = [low, (low.0, high.1), (high.0, low.1), high];
        a.0.min(b.0) <= high.0
            && a.0.max(b.0) >= low.0
            && a.1.min(b.1) <= high.1
            && a.1.max(b.1) >= low.1
            && corners.into_iter().map(side).sum::<i128>().abs() < 4
    }
}

/// A set of squares that a query may name.
#[derive(Clone)]
pub(crate) struct Quadtree {
    /// Whether each square has its wall still. A cleared one keeps its place for a while, so that
    /// a door that opens and shuts allocates nothing.
    squares: BTreeMap<ZOrder, bool>,
    cleared: usize,
}

impl Quadtree {
    pub fn new(walls: Vec<Square>) -> Self {
        let squares = walls.into_iter().map(|wall| (ZOrder::of(wall), true)).collect();
        Self { squares, cleared: 0 }
    }

    pub fn set(&mut self, square: Square, blocked: bool) {
        let was_blocked = self.squares.insert(ZOrder::of(square), blocked);
        self.cleared += usize::from(!blocked);
        self.cleared -= usize::from(was_blocked == Some(false));
        if self.cleared > KEPT_CLEARED.max(self.squares.len() / 2) {
            self.squares.retain(|_, blocked| *blocked);
            self.cleared = 0;
        }
    }

    /// Appends the walls in a swath, and gives the number of cells that it looked into.
    pub fn find(&self, swath: Swath, found: &mut Vec<Vector>) -> u64 {
        self.find_in_cell((0, 0), 2 * BIAS, swath, found)
    }

    fn find_in_cell(&self, corner: Vector, side: i64, swath: Swath, out: &mut Vec<Vector>) -> u64 {
        let (low, high) = (ZOrder(corner), ZOrder(plus(corner, (1, 1), side - 1)));
        if !swath.overlaps(low.square(), high.square()) {
            return 0;
        }
        let squares = self.squares.range(low..=high);
        let mut rest = squares.clone().map(|(square, _)| square);
        let (Some(&ZOrder(first)), Some(&ZOrder(last)), Some(_)) =
            (rest.next(), rest.next_back(), rest.nth(LEAF_WALLS - 2))
        else {
            let walls = squares.filter(|(_, blocked)| **blocked).map(|(wall, _)| wall.square());
            out.extend(walls.filter(|&at| swath.overlaps(at, at)));
            return 1;
        };
        // Divide the least cell that holds them all.
        let half = 1 << ((first.0 ^ last.0) | (first.1 ^ last.1)).ilog2();
        let corner = (first.0 & -(2 * half), first.1 & -(2 * half));
        let quarters = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|which| plus(corner, which, half));
        1 + quarters.into_iter().map(|at| self.find_in_cell(at, half, swath, out)).sum::<u64>()
    }
}

#[test]
fn finds_what_a_look_at_every_wall_does() {
    let mut rng = fastrand::Rng::with_seed(1);
    for span in [3, 40, 5_000, Board::MAX_SIDE as i64] {
        let mut point = || (rng.i64(-span..=span), rng.i64(-span..=span));
        let mut walls: std::collections::BTreeSet<Vector> = (0..2_000).map(|_| point()).collect();
        walls.extend([(span, span), (-span, -span)]);
        let mut tree = Quadtree::new(walls.iter().map(|&wall| wall.into()).collect());
        for part in 0..50 {
            // Over the rounds, enough walls move for the cleared squares to be dropped.
            for _ in 0..100 {
                let old = walls.range(point()..).chain(&walls).next().copied().unwrap();
                let new = point();
                walls.remove(&old);
                walls.insert(new);
                tree.set(old.into(), false);
                tree.set(new.into(), true);
            }
            assert!(tree.squares.len() <= walls.len() + KEPT_CLEARED.max(walls.len()));
            let swath = Swath { ends: [point(), point()], margin: (span / 60 * part, span / 9) };
            let mut found = Vec::new();
            tree.find(swath, &mut found);
            found.sort_unstable();
            assert!(found.iter().eq(walls.iter().filter(|&&wall| swath.overlaps(wall, wall))));
        }
    }
}
