//! The grid searches and their scratch space, behind one front.

use super::guided::{self, GuidedSearch, Quest};
use super::rides::RideSearch;
use super::tiles::TileSearch;
use super::{End, cheaper_end};
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::model::tiling::{Tiling, WallBits, Window};
use crate::search::answer::Method;
use crate::search::field::{Field, FieldOptions};
use crate::search::walk::descend;

/// Up to this many moves apart, the BFS is done before a guide would pay.
const SHORT: u64 = 12;

/// Bounds the guided search's memory.
const MAX_EXPANSIONS: u64 = 1 << 17;

/// A piece on a map that is small enough to be a grid, and two open squares.
#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    pub piece: &'a Piece,
    pub map: &'a Map,
    pub tiling: Tiling,
    pub ends: [Square; 2],
}

impl Query<'_> {
    /// How many squares a guided search may expand, if one is worth trying: a fraction of what the
    /// BFS that follows its failure costs.
    pub fn guided_expansions(&self) -> Option<u64> {
        let ([from, to], reach) = (self.ends, self.piece.reach());
        let moves = from.row.abs_diff(to.row).max(from.col.abs_diff(to.col)) / reach;
        let squares = self.tiling.rows * self.tiling.cols;
        let crowded = self.map.wall_count() * 4 > squares;
        // Working out the guide of a long leap takes longer than searching a small board.
        (moves > SHORT && !crowded && guided::suits(self.piece) && reach.pow(5) < squares as u64)
            .then(|| (2 * moves + moves * moves / 12).min(MAX_EXPANSIONS))
    }
}

pub(crate) struct Searcher {
    engines: Engines,
    /// The walls of a map that has no bits of its own, or of a window of a huge one.
    stand_in: WallBits,
    stand_in_is_empty: bool,
    sources: Vec<Square>,
}

struct Engines {
    guided: GuidedSearch,
    tiles: TileSearch,
    rides: RideSearch,
    /// The last field, and the levels of a search that needs them.
    field: Field,
}

impl Default for Searcher {
    fn default() -> Self {
        let (guided, tiles, rides) = Default::default();
        let engines = Engines { guided, tiles, rides, field: Field::empty() };
        Self {
            engines,
            stand_in: WallBits::default(),
            stand_in_is_empty: false,
            sources: Vec::new(),
        }
    }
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

    /// The distance by A* on a lower bound, or `None` if that takes more than these expansions.
    pub fn guided(
        &mut self,
        Query { piece, map, tiling, ends }: Query<'_>,
        expansions: u64,
        bound: impl Fn(Square, Square) -> Option<u32>,
        path: Option<&mut Vec<Square>>,
    ) -> Option<Option<u32>> {
        let (engines, walls) = self.with_walls(map, tiling);
        engines.tiles.prepare(piece, tiling);
        let quest = Quest { piece, walls, ends, expansions };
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
        let marks = path.is_some() || piece.is_rider();
        if marks {
            engines.field.reset(tiling.whole(), Method::Search);
        }
        let mut bfs = Bfs { engines, piece, walls, marks, ways_of: End::BOTH };
        End::BOTH.into_iter().for_each(|end| bfs.seed(end, &ends[end as usize..][..1]));
        let mut meeting = None;
        while meeting.is_none() && !bfs.frontiers().contains(&0) {
            meeting = bfs.grow(cheaper_end(bfs.frontiers()));
        }
        let levels = bfs.levels();
        End::BOTH.into_iter().for_each(|end| bfs.finish(end, &ends[end as usize..][..1]));
        if marks {
            let farthest = u64::from(levels[0].max(levels[1])).saturating_mul(piece.reach());
            engines.field.wrote_around(&ends, farthest);
        }

        let meeting = meeting?;
        if let Some(path) = path {
            path.push(meeting);
            for end in End::BOTH {
                let field = &engines.field;
                let is_at = |at, left| field.as_slice()[field.index(at)] == end.mark(left as u32);
                let (ways, way) = (end.other().ways(piece), (meeting, ends[end as usize]));
                descend(
                    ways,
                    |at| walls.is_open(at),
                    way,
                    levels[end as usize].into(),
                    is_at,
                    path,
                )?;
                if end == End::Start {
                    path.reverse();
                }
            }
        }
        Some(levels[0] + levels[1])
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
        let ways_of = [if options.toward { End::Target } else { End::Start }; 2];
        let mut bfs = Bfs { engines, piece, walls, marks: true, ways_of };
        bfs.seed(End::Start, &sources);
        while bfs.frontiers()[0] > 0
            && options.max_moves.is_none_or(|most| bfs.levels()[0] < most)
            && until.is_none_or(|square| bfs.engines.field.get(square).is_none())
        {
            bfs.grow(End::Start);
        }
        let farthest = u64::from(bfs.levels()[0]).saturating_mul(piece.reach());
        bfs.finish(End::Start, &sources);
        self.engines.field.wrote_around(&sources, farthest);
        self.sources = sources;
        &self.engines.field
    }

    /// The field, for a caller that fills it without a search.
    pub fn field_mut(&mut self) -> &mut Field {
        &mut self.engines.field
    }
}

/// One BFS, on the engine that suits its piece.
struct Bfs<'a> {
    engines: &'a mut Engines,
    piece: &'a Piece,
    walls: &'a WallBits,
    /// Whether levels are written into the field.
    marks: bool,
    /// Whose moves each end makes.
    ways_of: [End; 2],
}

impl Bfs<'_> {
    fn seed(&mut self, end: End, squares: &[Square]) {
        let Engines { tiles, rides, field, .. } = self.engines;
        for &square in squares.iter().filter(|_| self.marks) {
            let index = field.index(square);
            field.values_mut()[index] = end.mark(0);
        }
        if self.piece.is_rider() {
            rides.seed(end, field, squares);
        } else {
            tiles.prepare(self.piece, self.walls.tiling);
            tiles.seed(end, self.ways_of[end as usize].ways(self.piece), squares);
        }
    }

    fn grow(&mut self, end: End) -> Option<Square> {
        let Engines { tiles, rides, field, .. } = self.engines;
        if self.piece.is_rider() {
            rides.grow(end, self.ways_of[end as usize].ways(self.piece), self.walls, field)
        } else {
            tiles.grow(end, self.walls, self.marks.then_some(field))
        }
    }

    fn frontiers(&self) -> [usize; 2] {
        let Engines { tiles, rides, .. } = &self.engines;
        if self.piece.is_rider() { rides.frontiers() } else { tiles.frontiers() }
    }

    fn levels(&self) -> [u32; 2] {
        let Engines { tiles, rides, .. } = &self.engines;
        if self.piece.is_rider() { rides.levels() } else { tiles.levels() }
    }

    fn finish(&mut self, end: End, squares: &[Square]) {
        if !self.piece.is_rider() {
            self.engines.tiles.clear(end, squares);
        }
    }
}
