//! Looks up the walls near a way, and charges for those alone.

use std::borrow::Cow;

use crate::error::Result;
use crate::model::map::Map;
use crate::model::quadtree::{Quadtree, Swath};
use crate::model::vector::Vector;
use crate::search::budget::Budget;

/// Copying one wall and sorting it in with the rest.
pub(super) const SORT_COST: u64 = 8;

/// Looking into one cell of the quadtree.
const CELL_COST: u64 = 16;

pub(super) struct Nearby<'a>(Cow<'a, Quadtree>);

impl<'a> Nearby<'a> {
    /// A map sorts its walls once for all queries, so none is charged for that. But a grid keeps
    /// only its bits.
    pub fn new(map: &'a Map, budget: &Budget) -> Result<Self> {
        if map.bits().is_some() {
            budget.spend(SORT_COST * map.wall_count() as u64)?;
            budget.keep(2 * size_of::<Vector>() * map.wall_count())?;
        }
        Ok(Self(map.quadtree()))
    }

    /// Replaces `walls` with those in a swath.
    pub fn find(&self, swath: Swath, budget: &Budget, walls: &mut Vec<Vector>) -> Result<()> {
        walls.clear();
        let cells = self.0.find(swath, walls);
        budget.spend(CELL_COST * cells + walls.len() as u64)
    }
}
