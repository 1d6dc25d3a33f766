//! Baking a map on the way, by the rule of [`cache`](super::cache): once searching it has cost as much.

use super::Solver;
use super::baked::Candidate;
use crate::baked::baker::Baker;
use crate::model::costs::Costs;
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::tiling::Tiling;
use crate::search::meter::STEPS_A_SEARCH;

/// The searches that a table of one map would have saved.
#[derive(Default)]
pub(super) struct Rent {
    /// Those of the map and the costs.
    stamps: [u64; 2],
    paid: u64,
    /// The table does not fit the cache, so it is not tried again.
    is_too_large: bool,
    /// The meter's count when rent was last paid.
    metered: u64,
}

impl Solver {
    pub(crate) fn may_bake(&self) -> bool {
        self.cache_bytes > 0
    }

    /// Counts the searches since the last call as this map's, `repeats` times over, and bakes it into the
    /// cache when they have cost as much. Only distances are read from that table, never paths.
    pub(crate) fn pay_rent(
        &mut self,
        piece: &Piece,
        map: &Map,
        costs: Option<&Costs>,
        repeats: u64,
    ) {
        let is_for_a_board = map.wall_count() == 0 && costs.is_none();
        let Some(grid) =
            Tiling::of(map.board()).filter(|_| self.cache_bytes > 0 && !is_for_a_board)
        else {
            return;
        };
        let (rent, work) = (&mut self.rent, self.searches.meter.steps());
        let due = work.saturating_sub(std::mem::replace(&mut rent.metered, work));
        let terrain = costs.and_then(|costs| costs.terrain.as_ref());
        let stamps = [map.stamp(), terrain.map_or(0, |terrain| terrain.stamp.number())];
        if rent.stamps != stamps {
            *rent = Rent { stamps, metered: work, ..Rent::default() };
        }
        rent.paid = rent.paid.saturating_add((due + STEPS_A_SEARCH).saturating_mul(repeats));
        let open = grid.squares() - map.wall_count() as u64;
        if rent.is_too_large || rent.paid < Baker::price(piece, open, costs.is_some()) {
            return;
        }
        // The table of one map is kept at a time, in the room that those of boards leave.
        let mut room = self.cache_bytes;
        for known in self.pieces.iter_mut() {
            known.made = None;
            room -= known.cached.iter().map(|table| table.layout.byte_len).sum::<usize>();
        }
        let made = Baker::in_memory((piece, map, costs), room as u64, self.stop());
        let is_too_large = made.is_err() && !self.stop().is_due();
        self.rent = Rent { stamps, is_too_large, metered: work, paid: 0 };
        self.know(piece);
        self.pieces.latest_mut().made =
            made.ok().map(|(table, bytes)| (Candidate::new(table), bytes));
    }
}
