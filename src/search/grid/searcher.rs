//! The grid searches and their scratch space, behind one front.

use super::bfs::{Bfs, Engines};
use super::corridor::Corridor;
use super::guided::{self, GuidedQuery};
use crate::board::formula::Verdict;
use crate::board::formula::cone::Cone;
use crate::board::formula::periodic::{Periodic, period_setup_cost};
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::model::tiling::{Tiling, WallBits};
use crate::model::window::Window;
use crate::search::answer::Method;
use crate::search::field::{Field, FieldOptions, Until};
use crate::search::meter::Meter;
use crate::search::walk::descend;

/// Up to this many moves apart, the BFS is done before a guide would pay.
const MAX_UNGUIDED_MOVES: u64 = 12;

/// With more walls than this, A* seldom finishes early.
const MAX_PERCENT_GUIDED: u64 = 25;

/// With more walls than this, paths wander too far for a corridor to save anything.
const MAX_PERCENT_CORRIDOR: u64 = 57;

/// Bounds the guided search's memory.
const MAX_TRIES: u64 = 1 << 18;

/// The moves that scattered walls seldom add more than, to a way of `least` moves on an empty board.
///
/// It is a rule of thumb: 6, plus 2% of the way at 25% walls and 18% at 50%. Too low a guess costs
/// a second search, and too high a one a wider corridor. `cargo bench -- search` shows the effect.
fn expected_detour(least: u64, percent_walls: u64) -> u64 {
    6 + least * percent_walls.pow(3) / 700_000
}

/// About what the corridor search costs, in moves tried by A*. Giving A* that many at most doubles
/// the time of a query on which it fails.
fn corridor_cost(least: u64) -> u64 {
    12 * least + least * least / 50
}

/// A piece on a map that is small enough to be a grid, and two open squares.
#[derive(Clone, Copy)]
pub(crate) struct GridQuery<'a> {
    pub piece: &'a Piece,
    pub map: &'a Map,
    pub tiling: Tiling,
    pub ends: [Square; 2],
    pub meter: &'a Meter,
}

impl GridQuery<'_> {
    /// Whether the empty-board distance is worth working out as a guide. For a long leap that
    /// takes longer than searching a small board.
    pub fn wants_guide(&self) -> bool {
        let ([from, to], reach) = (self.ends, self.piece.reach());
        from.king_distance(to) > MAX_UNGUIDED_MOVES * reach
            && period_setup_cost(self.piece) < self.tiling.squares()
    }

    fn percent_walls(&self) -> u64 {
        self.map.wall_count() as u64 * 100 / self.tiling.squares()
    }
}

#[derive(Default)]
pub(crate) struct Searcher {
    engines: Engines,
    /// The walls of a map that has no bits of its own, or of a window of any map.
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
        query: GridQuery<'_>,
        periodic: &Periodic,
        bound: impl Fn(Square, Square) -> Option<u32>,
        mut path: Option<&mut Vec<Square>>,
    ) -> Option<u64> {
        let [from, to] = query.ends;
        let (least, percent) = (u64::from(bound(from, to)?), query.percent_walls());
        let cone = periodic.reduce((to.row - from.row, to.col - from.col))?.cone;
        if percent <= MAX_PERCENT_GUIDED {
            let tries = corridor_cost(least);
            let verdict = self.guided(query, cone, tries, bound, path.as_deref_mut());
            if verdict != Verdict::Unknown {
                return verdict.moves();
            }
        }
        if percent <= MAX_PERCENT_CORRIDOR {
            let guess = u32::try_from(least + expected_detour(least, percent)).ok();
            let corridor = guess.map(|guess| Corridor::new(cone, query.ends, guess));
            if let Some(moves) = self.breadth_first(query, corridor, path.as_deref_mut()) {
                return Some(moves);
            }
        }
        self.breadth_first(query, None, path)
    }

    /// The distance by A* on a lower bound, unless the piece does not suit that or it takes more
    /// than these tries.
    fn guided(
        &mut self,
        GridQuery { piece, map, tiling, ends, meter }: GridQuery<'_>,
        cone: Cone,
        tries: u64,
        bound: impl Fn(Square, Square) -> Option<u32>,
        path: Option<&mut Vec<Square>>,
    ) -> Verdict {
        if !guided::suits(piece) {
            return Verdict::Unknown;
        }
        let (engines, walls) = self.with_walls(map, tiling);
        engines.tiles.prepare(piece, tiling);
        let query = GuidedQuery { piece, walls, ends, cone, tries: tries.min(MAX_TRIES), meter };
        engines.guided.run(&query, bound, engines.tiles.lend(), path)
    }

    /// The distance by BFS from both ends, which must differ. Within a corridor, `None` says only
    /// that the guess was too low.
    pub fn breadth_first(
        &mut self,
        GridQuery { piece, map, tiling, ends, meter }: GridQuery<'_>,
        corridor: Option<Corridor>,
        path: Option<&mut Vec<Square>>,
    ) -> Option<u64> {
        let (engines, walls) = self.with_walls(map, tiling);
        Bfs::new(engines, piece, walls, meter).between(ends, corridor, path)
    }

    /// The distance and the path, by walking down the field toward the target. A table is walked
    /// in the same way, so on an empty board both give the same path.
    pub fn walk_field(&mut self, query: GridQuery<'_>, path: &mut Vec<Square>) -> Option<u64> {
        let GridQuery { piece, map, tiling, ends: [from, to], meter } = query;
        let toward = FieldOptions::new().toward(true);
        let field = self.field(
            (piece, map, meter),
            (tiling.whole(), tiling),
            &[to],
            toward,
            Until::All(&[from]),
        );
        let moves = field.get(from)?.into();
        path.push(from);
        let is_at = |at, left| field.get(at) == Some(left as u32);
        descend(piece.moves(), |at| map.is_open(at), (from, to), moves, is_at, path).map(|()| moves)
    }

    /// The field over a window of a map: all of a grid, or a part of any board that holds
    /// everything within reach.
    pub fn field(
        &mut self,
        (piece, map, meter): (&Piece, &Map, &Meter),
        (window, tiling): (Window, Tiling),
        squares: &[Square],
        options: FieldOptions,
        until: Until<'_>,
    ) -> &Field {
        self.sources.clear();
        let open = squares.iter().filter(|&&at| map.is_open(at));
        self.sources.extend(open.map(|&at| window.local(at)));
        let own = map.bits().filter(|bits| bits.tiling == tiling);
        if map.bits().is_none() && map.wall_count() == 0 {
            self.with_walls(map, tiling);
        } else if own.is_none() {
            self.copy_walls(map, window, tiling);
        }
        let (engines, walls) = (&mut self.engines, own.unwrap_or(&self.stand_in));

        engines.field.reset(window, Method::Search);
        Bfs::new(engines, piece, walls, meter).field(&self.sources, options, until);
        &self.engines.field
    }

    /// Makes the stand-in hold a window's walls, in no more time than its squares take.
    fn copy_walls(&mut self, map: &Map, window: Window, tiling: Tiling) {
        self.stand_in.reset(tiling);
        self.stand_in_is_empty = false;
        let mut copy = |wall| self.stand_in.toggle(window.local(wall));
        // Only a map without bits has a list of its walls.
        if map.bits().is_some() || tiling.squares() < map.wall_count() as u64 {
            window.squares().filter(|&at| map.is_blocked(at)).for_each(copy);
        } else {
            map.for_each_wall(|wall| {
                if window.contains(wall) {
                    copy(wall);
                }
            });
        }
    }

    /// The field, for a caller that fills it without a search.
    pub fn field_mut(&mut self) -> &mut Field {
        &mut self.engines.field
    }
}
