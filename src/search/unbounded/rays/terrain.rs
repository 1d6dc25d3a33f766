//! How far a ray runs before a wall or an edge stops it.

use crate::error::Result;
use crate::model::map::Map;
use crate::model::moves::{Move, Offset, UNLIMITED, shifted};
use crate::model::square::Square;
use crate::model::vector::Vector;
use crate::search::budget::Budget;
use crate::search::unbounded::nearby::SORT_COST;

/// The length of a ray that nothing stops.
pub(super) const ENDLESS: i64 = i64::MAX;

/// No path turns farther out than this, so that a coordinate times a step fits an `i64`.
pub(super) const HORIZON: i64 = 1 << 55;

/// A square as the line that it lies on, and the steps along that line.
type Place = (Vector, i64);

/// The one of a step and its opposite that names their axis.
pub(super) fn axis_of(step: Offset) -> Offset {
    step.max(opposite(step))
}

pub(super) fn opposite(step: Offset) -> Offset {
    (-step.0, -step.1)
}

pub(super) fn place(square: Square, axis: Offset) -> Place {
    let along = match axis {
        (0, cols) => square.col.div_euclid(cols.into()),
        (rows, _) => square.row.div_euclid(rows.into()),
    };
    let base = shifted(square, axis, -along);
    ((base.row, base.col), along)
}

/// The most steps that a move may take.
pub(super) fn range(m: Move) -> i64 {
    if m.range == UNLIMITED { ENDLESS } else { m.range.into() }
}

/// The walls, sorted along each axis that the piece rides.
#[derive(Default)]
pub(super) struct WallIndex {
    pub axes: Vec<Offset>,
    /// One block of all the walls for each axis.
    places: Vec<Place>,
}

impl WallIndex {
    pub fn rebuild(&mut self, moves: &[Move], map: &Map, budget: &Budget) -> Result<()> {
        self.axes.clear();
        self.axes.extend(moves.iter().filter(|m| m.range > 1).map(|m| axis_of(m.step)));
        self.axes.sort_unstable();
        self.axes.dedup();
        let places = self.axes.len().saturating_mul(map.wall_count());
        budget.keep(places.saturating_mul(size_of::<Place>()))?;
        budget.spend(places as u64 * SORT_COST)?;
        self.places.clear();
        for &axis in &self.axes {
            let start = self.places.len();
            map.for_each_wall(|wall| self.places.push(place(wall, axis)));
            self.places[start..].sort_unstable();
        }
        Ok(())
    }
}

/// The board of one query, and the budget that work on it is charged to.
#[derive(Clone, Copy)]
pub(super) struct Terrain<'a> {
    pub map: &'a Map,
    pub walls: &'a WallIndex,
    pub budget: &'a Budget,
}

impl Terrain<'_> {
    /// How many squares the move can end on.
    pub fn landings(self, from: Square, m: Move) -> i64 {
        match m.range {
            1 => m.landings(from, |square| self.map.is_open(square)).count() as i64,
            _ => self.clearance(from, m.step).min(range(m)),
        }
    }

    /// How many open squares follow `from` on an axis that the piece rides.
    pub fn clearance(self, from: Square, step: Offset) -> i64 {
        let axis = axis_of(step);
        let count = self.map.wall_count();
        let block = self.walls.axes.partition_point(|&other| other < axis);
        let places = &self.walls.places[block * count..][..count];
        let (line, along) = place(from, axis);
        let next = places.partition_point(|&wall| wall < (line, along));
        let wall = places.get(if step == axis { next } else { next.wrapping_sub(1) });
        match wall {
            Some(&(on, at)) if on == line => (at - along).abs() - 1,
            _ => self.steps_to_edge(from, step),
        }
    }

    fn steps_to_edge(self, from: Square, step: Offset) -> i64 {
        let Some((rows, cols)) = self.map.board().size() else { return ENDLESS };
        let room = |at: i64, step: i32, side: u64| match i64::from(step) {
            0 => ENDLESS,
            step @ 1.. => (side as i64 - 1 - at) / step,
            step => at / -step,
        };
        room(from.row, step.0, rows).min(room(from.col, step.1, cols))
    }
}
