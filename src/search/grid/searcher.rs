//! The grid searches and their scratch space, behind one front.

use super::bfs::{Bfs, Engines};
use super::corridor::Corridor;
use super::guided::{self, Quest};
use crate::formula::cone::Cone;
use crate::formula::periodic::Periodic;
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::model::tiling::{Tiling, WallBits};
use crate::model::window::Window;
use crate::search::answer::Method;
use crate::search::field::{Field, FieldOptions};

/// Up to this many moves apart, the BFS is done before a guide would pay.
const SHORT: u64 = 12;

/// With more walls than this, A* seldom finishes early.
const MAX_PERCENT_GUIDED: u64 = 25;

/// With more walls than this, paths wander too far for a corridor to save anything.
const MAX_PERCENT_CORRIDOR: u64 = 57;

/// Bounds the guided search's memory.
const MAX_TRIES: u64 = 1 << 18;

/// A piece on a map that is small enough to be a grid, and two open squares.
#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    pub piece: &'a Piece,
    pub map: &'a Map,
    pub tiling: Tiling,
    pub ends: [Square; 2],
}

impl Query<'_> {
    /// Whether the empty-board distance is worth working out as a guide. For a long leap that
    /// takes longer than searching a small board.
    pub fn wants_guide(&self) -> bool {
        let ([from, to], reach) = (self.ends, self.piece.reach());
        from.row.abs_diff(to.row).max(from.col.abs_diff(to.col)) > SHORT * reach
            && reach.saturating_pow(5) < self.tiling.squares()
    }

    fn percent_walls(&self) -> u64 {
        self.map.wall_count() as u64 * 100 / self.tiling.squares()
    }
}

#[derive(Default)]
pub(crate) struct Searcher {
    engines: Engines,
    /// The walls of a map that has no bits of its own, or of a window of a huge one.
    stand_in: WallBits,
    stand_in_is_empty: bool,
    sources: Vec<Square>,
}

impl Searcher {
    fn with_walls<'a>(
        &'a mut self,
        map: &'a Map,
        tiling: Tiling,
    ) -> (&'a mut Engines, &'a WallBits) {
        if map.bits().is_none() && !(self.stand_in_is_empty && self.stand_in.tiling == tiling) {
            self.stand_in.reset(tiling);
            self.stand_in_is_empty = true;
        }
        (&mut self.engines, map.bits().unwrap_or(&self.stand_in))
    }

    /// The distance between different ends, by the cheapest search that finds it. `bound` is the
    /// distance on the infinite board, which `periodic` gives too.
    pub fn with_guide(
        &mut self,
        query: Query<'_>,
        periodic: &Periodic,
        bound: impl Fn(Square, Square) -> Option<u32>,
        mut path: Option<&mut Vec<Square>>,
    ) -> Option<u32> {
        let Query { piece, map, tiling, ends: ends @ [from, to] } = query;
        let (least, percent) = (u64::from(bound(from, to)?), query.percent_walls());
        let cone = periodic.reduce((to.row - from.row, to.col - from.col))?.cone;
        if percent <= MAX_PERCENT_GUIDED && guided::suits(piece) {
            // About what the corridor search costs, should this one fail.
            let tries = (12 * least + least * least / 50).min(MAX_TRIES);
            if let Some(found) = self.guided(query, Some(cone), tries, bound, path.as_deref_mut()) {
                return found;
            }
        }
        if percent <= MAX_PERCENT_CORRIDOR {
            // Scattered walls seldom lengthen a long way by more than this.
            let guess = least + 6 + least * percent.pow(3) / 700_000;
            let corridor = u32::try_from(guess).ok().map(|guess| Corridor::new(cone, ends, guess));
            let (engines, walls) = self.with_walls(map, tiling);
            if let Some(found) =
                Bfs::between(engines, piece, walls, ends, corridor, path.as_deref_mut())
            {
                return Some(found);
            }
        }
        self.breadth_first(query, path)
    }

    /// The distance between different ends, given the distances from before some walls were set.
    pub fn with_baked(
        &mut self,
        query: Query<'_>,
        bound: impl Fn(Square, Square) -> Option<u32>,
        mut path: Option<&mut Vec<Square>>,
    ) -> Option<u32> {
        let least = u64::from(bound(query.ends[0], query.ends[1])?);
        // A few walls cost a few dives. Past that, the BFS is cheaper than reading more labels.
        let tries = (8 * query.piece.moves().len() as u64 * (least + 16)).min(MAX_TRIES);
        let found = guided::suits(query.piece)
            .then(|| self.guided(query, None, tries, bound, path.as_deref_mut()));
        found.flatten().unwrap_or_else(|| self.breadth_first(query, path))
    }

    /// The distance by A* on a lower bound, or `None` if that takes more than these tries.
    fn guided(
        &mut self,
        Query { piece, map, tiling, ends }: Query<'_>,
        cone: Option<Cone>,
        tries: u64,
        bound: impl Fn(Square, Square) -> Option<u32>,
        path: Option<&mut Vec<Square>>,
    ) -> Option<Option<u32>> {
        let (engines, walls) = self.with_walls(map, tiling);
        engines.tiles.prepare(piece, tiling);
        let quest = Quest { piece, walls, ends, cone, tries };
        engines.guided.run(&quest, bound, engines.tiles.lend(), path)
    }

    /// The distance by BFS from both ends, which must differ.
    pub fn breadth_first(
        &mut self,
        query: Query<'_>,
        path: Option<&mut Vec<Square>>,
    ) -> Option<u32> {
        let Query { piece, map, tiling, ends } = query;
        let (engines, walls) = self.with_walls(map, tiling);
        Bfs::between(engines, piece, walls, ends, None, path)
    }

    /// The field over a window of a map: all of a grid, or a part of a huge board that holds
    /// everything within reach. With `until`, it may stop at the level of that square.
    pub fn field(
        &mut self,
        (piece, map): (&Piece, &Map),
        (window, tiling): (Window, Tiling),
        squares: &[Square],
        options: FieldOptions,
        until: Option<Square>,
    ) -> &Field {
        let local = |at: Square| Square::new(at.row - window.first.row, at.col - window.first.col);
        let mut sources = std::mem::take(&mut self.sources);
        sources.clear();
        sources.extend(squares.iter().filter(|&&at| map.is_open(at)).map(|&at| local(at)));
        if map.bits().is_none() && map.wall_count() > 0 {
            self.stand_in.reset(tiling);
            self.stand_in_is_empty = false;
            map.for_each_wall(|wall| {
                if window.contains(wall) {
                    self.stand_in.toggle(local(wall));
                }
            });
        } else {
            self.with_walls(map, tiling);
        }
        let (engines, walls) = (&mut self.engines, map.bits().unwrap_or(&self.stand_in));

        engines.field.reset(window, Method::Search);
        Bfs::field(engines, piece, walls, &sources, options, until);
        self.sources = sources;
        &self.engines.field
    }

    /// The field, for a caller that fills it without a search.
    pub fn field_mut(&mut self) -> &mut Field {
        &mut self.engines.field
    }
}
