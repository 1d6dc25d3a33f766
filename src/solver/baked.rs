//! Whether a baked table serves a query's map and costs, wherever those came from.
//!
//! A map that came from the table counts its own changes. Any other is compared with the baked one,
//! and the verdict is remembered: by the map's stamp if they are equal, and otherwise by a square in which
//! they differ. So it is compared again only when that no longer tells.

use std::cell::Cell;
use std::sync::Arc;

use crate::baked::table::MapTable;
use crate::model::costs::Costs;
use crate::model::costs::terrain::Terrain;
use crate::model::map::Map;
use crate::model::square::Square;

pub(super) struct Candidate {
    pub table: Arc<MapTable>,
    walls: Verdicts,
    costs: Verdicts,
}

/// What comparing has shown.
#[derive(Default)]
struct Verdicts {
    /// The stamps of the latest values that were equal to the baked one.
    equal: Cell<[[u64; 2]; 4]>,
    /// Where the latest one that was not differed.
    difference: Cell<Option<Square>>,
}

impl Candidate {
    pub fn new(table: Arc<MapTable>) -> Self {
        Self { table, walls: Verdicts::default(), costs: Verdicts::default() }
    }

    /// How many walls the map has beyond the baked ones, if it has all of those and the baked costs. A map
    /// that did not come from the table is recognised only if it has none.
    #[inline]
    pub fn added_walls(&self, map: &Map, costs: Option<&Costs>) -> Option<usize> {
        let ground = &self.table.ground;
        if ground.board != map.board() || ground.costs.is_some() != costs.is_some() {
            return None;
        }
        let terrain = costs.and_then(|costs| costs.terrain.as_deref());
        let added =
            self.table.extra_walls(map).or_else(|| self.has_walls(map, terrain).then_some(0))?;
        let has_costs =
            |(own, given): (&Costs, &Costs)| own.is_clone_of(given) || self.has_costs(own, given);
        ground.costs.as_ref().zip(costs).is_none_or(has_costs).then_some(added)
    }

    /// Whether the walls of the map and of the terrain together are the baked ones.
    fn has_walls(&self, map: &Map, terrain: Option<&Terrain>) -> bool {
        let also = terrain.map(|terrain| &terrain.walls).filter(|walls| walls.wall_count() > 0);
        let baked_walls = self.table.ground.grid.squares() as usize - self.table.open_squares;
        let lacking = baked_walls.checked_sub(map.wall_count());
        if lacking.is_none_or(|lacking| lacking > also.map_or(0, Map::wall_count))
            || also.is_some_and(|walls| walls.board() != map.board())
        {
            return false;
        }
        self.walls.is_equal(
            [map.stamp(), also.map_or(0, Map::stamp)],
            |at| {
                self.table.is_open(at)
                    == (map.is_blocked(at) || also.is_some_and(|it| it.is_blocked(at)))
            },
            || self.table.walls().first_difference(map, also),
        )
    }

    /// Whether every move between the baked open squares costs the same with both.
    fn has_costs(&self, own: &Costs, given: &Costs) -> bool {
        let grid = self.table.ground.grid;
        let differs = |at: Square| self.table.is_open(at) && !own.agree_at(given, grid.index(at));
        own.has_form_of(given, self.table.ground.board)
            && self.costs.is_equal(
                [given.terrain.as_ref().map_or(u64::MAX, |terrain| terrain.stamp.number()), 0],
                differs,
                || grid.whole().squares().find(|&at| differs(at)),
            )
    }
}

impl Verdicts {
    fn is_equal(
        &self,
        stamps: [u64; 2],
        differs_at: impl Fn(Square) -> bool,
        compare: impl Fn() -> Option<Square>,
    ) -> bool {
        let equal @ [latest, second, third, _] = self.equal.get();
        if equal.contains(&stamps) {
            return true;
        }
        if self.difference.get().is_some_and(differs_at) {
            return false;
        }
        let difference = compare();
        match difference {
            Some(_) => self.difference.set(difference),
            None => self.equal.set([stamps, latest, second, third]),
        }
        difference.is_none()
    }
}
