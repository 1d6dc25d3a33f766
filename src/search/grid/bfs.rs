//! Breadth-first search, on tiles for a leaper and on blocks for a rider.
//!
//! Between two squares it is bidirectional: the end with the smaller frontier grows by a level,
//! until the two meet or one runs out. It needs no bound, and so answers what the others give up.

use super::corridor::Corridor;
use super::crossing::within_two_moves;
use super::guided::GuidedSearch;
use super::rides::RideSearch;
use super::tiles::TileSearch;
use super::{End, cheaper_end};
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::model::tiling::WallBits;
use crate::search::bounds::steps_can_span;
use crate::search::field::{Field, FieldOptions, Until};
use crate::search::meter::Meter;
use crate::search::walk::descend;

/// The squares that can be looked up in the time that one tile of a frontier takes to grow.
const SQUARES_A_GROWTH: usize = 16;

pub(super) struct Engines {
    pub guided: GuidedSearch,
    pub tiles: TileSearch,
    rides: RideSearch,
    /// The last field.
    pub field: Field,
}

impl Default for Engines {
    fn default() -> Self {
        let (guided, tiles, rides) = Default::default();
        Self { guided, tiles, rides, field: Field::empty() }
    }
}

pub(super) struct Bfs<'a> {
    engines: &'a mut Engines,
    piece: &'a Piece,
    walls: &'a WallBits,
    meter: &'a Meter,
    /// Whether the engine is to keep each square's level.
    record: bool,
    /// Whose moves each end makes.
    ways_of: [End; 2],
}

impl<'a> Bfs<'a> {
    pub fn new(
        engines: &'a mut Engines,
        piece: &'a Piece,
        walls: &'a WallBits,
        meter: &'a Meter,
    ) -> Self {
        Self { engines, piece, walls, meter, record: true, ways_of: End::BOTH }
    }

    /// The distance between two different open squares, from both ends. Within a corridor, `None`
    /// says only that the distance is more than the corridor's moves.
    pub fn between(
        mut self,
        ends: [Square; 2],
        corridor: Option<Corridor>,
        mut path: Option<&mut Vec<Square>>,
    ) -> Option<u64> {
        if self.piece.is_rider() {
            let ways = self.piece.moves();
            if let Some(moves) = within_two_moves(ways, self.walls, ends, path.as_deref_mut()) {
                return Some(moves);
            }
            // Otherwise a bishop would flood the board in search of the other colour.
            if !steps_can_span(ways, ends[0], ends[1]) {
                return None;
            }
        }
        self.record = path.is_some();
        End::BOTH.into_iter().for_each(|end| self.seed(end, &[ends[end as usize]]));
        self.engines.tiles.corridor = corridor;
        let (mut meeting, mut moves) = (None, 0);
        while meeting.is_none()
            && !self.frontiers().contains(&0)
            && corridor.is_none_or(|corridor| moves <= corridor.moves)
            && self.may_grow(cheaper_end(self.frontiers()))
        {
            moves += 1;
            meeting = self.grow(cheaper_end(self.frontiers()));
        }
        if let (Some(meeting), Some(path)) = (meeting, path) {
            path.push(meeting);
            self.trace(End::Start, (meeting, ends[0]), path);
            path.reverse();
            self.trace(End::Target, (meeting, ends[1]), path);
        }
        self.engines.tiles.clear();
        self.engines.rides.clear();
        meeting.map(|_| moves.into())
    }

    /// Fills the engines' field, which has been reset, from these open squares.
    pub fn field(mut self, sources: &[Square], options: FieldOptions, mut until: Until<'_>) {
        self.ways_of = [if options.toward { End::Target } else { End::Start }; 2];
        // A rider's levels go straight into the field, and a leaper's all at the end.
        self.record = !self.piece.is_rider();
        self.seed(End::Start, sources);
        let mut work_to_look = 0;
        while self.frontiers()[0] > 0 {
            if self.piece.is_rider() {
                self.engines.rides.write_frontier(&mut self.engines.field);
            }
            // Looking through many squares must not cost more than the levels in between.
            work_to_look += SQUARES_A_GROWTH * self.frontiers()[0];
            let looks = work_to_look >= until.cost();
            work_to_look *= usize::from(!looks);
            let is_reached = |at| match self.piece.is_rider() {
                true => self.engines.field.get(at).is_some(),
                false => self.level_of(End::Start, at).is_some(),
            };
            if options.max_moves == Some(self.levels()[0])
                || looks && until.is_met(|at| self.walls.is_open(at), is_reached)
                || !self.may_grow(End::Start)
            {
                break;
            }
            self.grow(End::Start);
        }
        let farthest = u64::from(self.levels()[0]).saturating_mul(self.piece.reach());
        let engines = self.engines;
        engines.field.wrote_around(sources, farthest);
        engines.tiles.write(&mut engines.field);
        engines.tiles.clear();
        engines.rides.clear();
    }

    /// Appends the way from the square where the ends met back to one of them.
    fn trace(&self, end: End, way: (Square, Square), path: &mut Vec<Square>) {
        let (ways, moves) = (end.other().ways(self.piece), self.levels()[end as usize].into());
        let is_at = |at, left| self.level_of(end, at) == Some(left as u32);
        descend(ways, |at| self.walls.is_open(at), way, moves, is_at, path)
            .expect("a square of each level follows one of the level before");
    }

    fn seed(&mut self, end: End, squares: &[Square]) {
        let Engines { tiles, rides, .. } = self.engines;
        let ways = self.ways_of[end as usize].ways(self.piece);
        if self.piece.is_rider() {
            rides.seed(end, ways, self.walls.tiling, squares);
        } else {
            tiles.prepare(self.piece, self.walls.tiling);
            tiles.seed(end, ways, squares);
        }
    }

    /// Reports the work of an end's next level: each move from each tile or block of its frontier.
    fn may_grow(&self, end: End) -> bool {
        self.meter.allows((self.frontiers()[end as usize] * self.piece.moves().len()) as u64)
    }

    fn grow(&mut self, end: End) -> Option<Square> {
        let Engines { tiles, rides, .. } = self.engines;
        if self.piece.is_rider() {
            rides.grow(end, self.walls, self.record)
        } else {
            tiles.grow(end, self.walls, self.record)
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

    fn level_of(&self, end: End, square: Square) -> Option<u32> {
        let Engines { tiles, rides, .. } = &self.engines;
        if self.piece.is_rider() {
            rides.level_of(end, square)
        } else {
            tiles.level_of(end, square)
        }
    }
}
