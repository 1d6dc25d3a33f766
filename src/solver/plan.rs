//! The choice of method, made once for each query.
//!
//! The first that applies wins:
//!
//! | Plan | Applies when | A distance is | A path is |
//! |---|---|---|---|
//! | baked | the map is a baked one, with no wall added | read | walked down the distances |
//! | table | the board is empty, and a table covers it | read | walked down the distances |
//! | formula | a formula proves the answer | worked out | walked, or else searched for |
//! | bitboard | the board has up to 128 squares | flooded for | as on a grid |
//! | grid | the board fits a grid | searched for | traced by the search |
//! | unbounded | always | searched for | traced by the search |
//!
//! A query with costs is baked, or else searched for on a grid. On a baked map that has gained walls,
//! [`walled`](super::walled) is tried before any search.
//!
//! No limit has a say in the choice, so a limit can refuse a query but cannot change its path.

use super::known::{Known, Purpose};
use crate::baked::table::MapTable;
use crate::board::formula::Verdict;
use crate::board::lookup::table::Table;
use crate::model::map::Map;
use crate::model::square::Square;
use crate::model::tiling::Tiling;
use crate::search::answer::{Answer, Method};
use crate::search::meter::Meter;

#[derive(Clone, Copy)]
pub(super) enum Plan<'a> {
    Baked(&'a MapTable),
    /// With the board's rows and columns.
    Table(&'a Table, (u32, u32)),
    /// With the distance, since only working it out shows that a formula applies.
    Formula(Option<u64>),
    /// Only for a distance.
    Bitboard,
    Grid(Tiling),
    Unbounded,
}

impl<'a> Plan<'a> {
    /// The plan for a distance between two squares of the board.
    #[inline(always)]
    pub fn for_distance(known: &'a Known, map: &Map, ends: [Square; 2], meter: &Meter) -> Self {
        match Self::without_search(known, map, ends, Purpose::Distances, meter) {
            Some(plan) => plan,
            None if map.board().squares_in_word().is_some() => Self::Bitboard,
            None => Self::search(map),
        }
    }

    /// The plan for a path between two squares of the board.
    #[inline(always)]
    pub fn for_path(known: &'a Known, map: &Map, ends: [Square; 2], meter: &Meter) -> Self {
        Self::without_search(known, map, ends, Purpose::Paths, meter)
            .unwrap_or_else(|| Self::search(map))
    }

    #[inline(always)]
    fn without_search(
        known: &'a Known,
        map: &Map,
        [from, to]: [Square; 2],
        purpose: Purpose,
        meter: &Meter,
    ) -> Option<Self> {
        if let stored @ Some(_) = Self::stored(known, map, purpose) {
            return stored;
        }
        let verdict = match map.wall_count() {
            0 => known.formula(map.board(), [from, to], meter),
            _ if map.blocks_either([from, to]) => Verdict::Unreachable,
            _ => Verdict::Unknown,
        };
        match verdict {
            Verdict::Unknown if from == to => Some(Self::Formula(Some(0))),
            Verdict::Unknown => None,
            proved => Some(Self::Formula(proved.moves())),
        }
    }

    /// The plan for a field from this many squares.
    ///
    /// A search takes all the squares at once and a table one after the other, and a baked map is
    /// slower to read square by square than to search. So those are read only if nothing else may be.
    pub fn for_field(known: &'a Known, map: &Map, sources: usize, table_only: bool) -> Self {
        let table = Self::table(known, map).filter(|_| sources == 1 || table_only);
        let baked =
            known.exact(map, None, Purpose::Paths).filter(|_| table_only).map(|it| Self::Baked(it));
        table.or(baked).unwrap_or_else(|| Self::search(map))
    }

    /// The plan that reads every distance on this map, if there is one.
    #[inline(always)]
    pub fn stored(known: &'a Known, map: &Map, purpose: Purpose) -> Option<Self> {
        if let Some(baked) = known.exact(map, None, purpose) {
            return Some(Self::Baked(baked));
        }
        Self::table(known, map)
    }

    /// The search that suits the board.
    pub fn search(map: &Map) -> Self {
        Tiling::of(map.board()).map_or(Self::Unbounded, Self::Grid)
    }

    /// A distance that was found by this plan.
    #[inline(always)]
    pub fn answer(self, distance: Option<u64>) -> Answer {
        let method = match self {
            Self::Baked(_) | Self::Table(..) => Method::Table,
            Self::Formula(_) => Method::Formula,
            Self::Bitboard | Self::Grid(_) | Self::Unbounded => Method::Search,
        };
        Answer { distance, method, on_wall: [false; 2] }
    }

    #[inline(always)]
    fn table(known: &'a Known, map: &Map) -> Option<Self> {
        if map.wall_count() > 0 {
            return None;
        }
        known.table(map.board()).map(|(table, size)| Self::Table(table, size))
    }
}
