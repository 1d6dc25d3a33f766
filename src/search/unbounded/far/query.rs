//! One query, turned so that the first coordinate grows from the start to the target and is the
//! one in which they differ most. Here a "row" is that coordinate and a "column" is the other.

use crate::board::formula::periodic::Periodic;
use crate::error::Result;
use crate::model::map::Map;
use crate::model::moves::{Move, Offset};
use crate::model::quadtree::Swath;
use crate::model::square::Square;
use crate::model::vector::{Vector, plus};
use crate::search::budget::Budget;
use crate::search::unbounded::nearby::Nearby;

/// A number of moves that stands for "no path". A few of them add up without overflow.
pub(super) const NEVER: i64 = i64::MAX / 8;

/// The work-limit steps of one empty-board distance, or of one look at the map.
pub(super) const LOOKUP_COST: u64 = 3;

/// The turn from the board's real coordinates to the query's.
#[derive(Clone, Copy, Default)]
pub(super) struct Orientation {
    transposed: bool,
    sign: i64,
}

impl Orientation {
    pub fn new(from: Square, to: Square) -> Self {
        let (rows, cols) = (to.row - from.row, to.col - from.col);
        let transposed = cols.abs() > rows.abs();
        let major = if transposed { cols } else { rows };
        Self { transposed, sign: if major < 0 { -1 } else { 1 } }
    }

    pub fn turned(self, (row, col): Vector) -> Vector {
        if self.transposed { (col * self.sign, row) } else { (row * self.sign, col) }
    }

    pub fn real(self, (row, col): Vector) -> Vector {
        if self.transposed { (col, row * self.sign) } else { (row * self.sign, col) }
    }

    /// The first and last row and column of the board.
    pub fn corners(self, map: &Map) -> (Vector, Vector) {
        let Some((rows, cols)) = map.board().size() else {
            return ((-NEVER, -NEVER), (NEVER, NEVER));
        };
        let (row, col) = self.turned((rows as i64 - 1, cols as i64 - 1));
        ((row.min(0), 0), (row.max(0), col))
    }

    /// Lists each landing of each move as a hop, turned.
    pub fn hops(self, moves: &[Move], out: &mut Vec<Hop>) {
        let turn = |(rows, cols): Offset| self.turned((rows.into(), cols.into()));
        out.clear();
        for m in moves {
            let (unit, legs) = (turn(m.step), m.legs.map(|leg| leg.map(turn)));
            let hop = |count| Hop { step: plus((0, 0), unit, count), unit, count, legs };
            out.extend((1..=m.range.into()).map(hop));
        }
    }
}

/// A move with a fixed landing.
#[derive(Clone, Copy)]
pub(super) struct Hop {
    pub step: Vector,
    unit: Vector,
    count: i64,
    legs: [Option<Vector>; 2],
}

impl Hop {
    /// The squares on the way that must be open.
    #[inline]
    pub fn passes(self, from: Vector) -> impl Iterator<Item = Vector> {
        let legs = self.legs.into_iter().flatten().map(move |leg| plus(from, leg, 1));
        legs.chain((1..self.count).map(move |taken| plus(from, self.unit, taken)))
    }

    /// How many squares must be open.
    pub fn cost(self) -> u64 {
        1 + self.passes((0, 0)).count() as u64
    }
}

/// All that the parts of the search share. Every square and step in it is turned.
pub(super) struct FarQuery<'a> {
    pub orientation: Orientation,
    pub periodic: &'a Periodic,
    pub map: &'a Map,
    pub budget: &'a Budget,
    pub nearby: Nearby<'a>,
    pub forward: &'a [Hop],
    /// The hops that undo the forward ones.
    pub backward: &'a [Hop],
    /// The most rows or columns that one hop covers.
    pub reach: i64,
    /// The board's first row and column, and its last.
    pub first: Vector,
    pub last: Vector,
    pub from: Vector,
    pub to: Vector,
}

impl FarQuery<'_> {
    #[inline]
    pub fn on_board(&self, p: Vector) -> bool {
        (self.first.0..=self.last.0).contains(&p.0) && (self.first.1..=self.last.1).contains(&p.1)
    }

    pub fn is_open(&self, p: Vector) -> bool {
        self.on_board(p) && !self.map.is_blocked(self.orientation.real(p))
    }

    pub fn allows(&self, from: Vector, hop: Hop) -> bool {
        self.is_open(plus(from, hop.step, 1)) && hop.passes(from).all(|p| self.is_open(p))
    }

    /// Replaces `walls` with those within `margin` rows and columns of the line between two squares.
    pub fn walls_near(
        &self,
        ends: [Vector; 2],
        margin: Vector,
        walls: &mut Vec<Vector>,
    ) -> Result<()> {
        let turn = self.orientation;
        let (rows, cols) = turn.real(margin);
        let swath =
            Swath { ends: ends.map(|end| turn.real(end)), margin: (rows.abs(), cols.abs()) };
        self.nearby.find(swath, self.budget, walls)?;
        walls.iter_mut().for_each(|wall| *wall = turn.turned(*wall));
        Ok(())
    }

    /// The distance on the empty infinite board.
    #[inline]
    pub fn free_distance(&self, from: Vector, to: Vector) -> i64 {
        let moves = self.periodic.distance(self.orientation.real(plus(to, from, -1)));
        moves.map_or(NEVER, |moves| moves as i64)
    }

    /// A lower bound on paths through `p`, and through any square of its row that lies farther
    /// from the straight line: it rounds down a convex function that is least on that line.
    pub fn bound_through(&self, p: Vector) -> i64 {
        let gauge = |a, b| self.periodic.gauge(self.orientation.real(plus(b, a, -1)));
        match (gauge(self.from, p), gauge(p, self.to)) {
            (Some(before), Some(after)) if self.on_board(p) => before + after,
            _ => NEVER,
        }
    }

    /// The column of the straight line between the ends, which must be in different rows.
    pub fn line_col(&self, row: i64) -> i64 {
        let (rows, cols) = plus(self.to, self.from, -1);
        self.from.1 + (i128::from(row - self.from.0) * i128::from(cols) / i128::from(rows)) as i64
    }
}
