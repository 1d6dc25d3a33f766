//! Ray search among the few walls that matter.
//!
//! Leaving out walls makes no way longer. So a shortest path among some of them is the answer if it
//! comes near none of the others. If it does, those join in, and the search runs again.

use super::Rays;
use crate::error::Result;
use crate::model::board::Board;
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::quadtree::Swath;
use crate::model::square::Square;
use crate::model::vector::Vector;
use crate::search::budget::Budget;
use crate::search::unbounded::nearby::{Nearby, SORT_COST};

/// With fewer walls than this, one search among them all is quicker.
const MANY_WALLS: usize = 4_096;

/// The steps that these searches may take, for each wall of the map. It is less than sorting them
/// all would, so that a failure adds little.
const STEPS_PER_WALL: u64 = SORT_COST;

/// How far from the first path walls join in. It doubles with each search.
const FIRST_MARGIN: i64 = 4;

/// The scratch of these searches.
pub(super) struct Relaxation {
    /// The walls that have joined in.
    known: Map,
    path: Vec<Square>,
    found: Vec<Vector>,
}

impl Default for Relaxation {
    fn default() -> Self {
        Self { known: Map::new(Board::INFINITE), path: Vec::new(), found: Vec::new() }
    }
}

impl Rays {
    /// Both ends must be open squares of the board.
    pub fn distance(
        &mut self,
        piece: &Piece,
        map: &Map,
        ends: [Square; 2],
        budget: &Budget,
    ) -> Result<Option<u64>> {
        if map.wall_count() >= MANY_WALLS && map.bits().is_none() {
            let allowance = STEPS_PER_WALL * map.wall_count() as u64;
            let search = |share: &Budget| self.among_near_walls(piece, map, ends, share);
            if let Some(moves) = budget.attempt(allowance, search)? {
                return Ok(moves);
            }
        }
        self.among_all_walls(piece, map, ends, budget)
    }

    pub(super) fn among_near_walls(
        &mut self,
        piece: &Piece,
        map: &Map,
        ends: [Square; 2],
        budget: &Budget,
    ) -> Result<Option<u64>> {
        let mut scratch = std::mem::take(&mut self.relaxation);
        let moves = self.add_walls_until_clear(piece, map, ends, budget, &mut scratch);
        self.relaxation = scratch;
        moves
    }

    fn add_walls_until_clear(
        &mut self,
        piece: &Piece,
        map: &Map,
        ends: [Square; 2],
        budget: &Budget,
        Relaxation { known, path, found }: &mut Relaxation,
    ) -> Result<Option<u64>> {
        let nearby = Nearby::new(map, budget)?;
        // Legs lie between the ends of a step, so no wall farther from a move than this stops it.
        let steps = piece.moves().iter().map(|m| m.step.0.abs().max(m.step.1.abs()));
        let longest_step = i64::from(steps.max().unwrap_or(0));
        known.reset(map.board());
        let mut margin = longest_step + FIRST_MARGIN;
        loop {
            let Some(moves) = self.among_all_walls(piece, known, ends, budget)? else {
                return Ok(None);
            };
            path.clear();
            self.write_path(path);
            let before = known.wall_count();
            for margin in [longest_step, margin] {
                for hop in path.windows(2) {
                    let ends = [hop[0], hop[1]].map(|square| (square.row, square.col));
                    nearby.find(Swath { ends, margin: (margin, margin) }, budget, found)?;
                    found.iter().try_for_each(|&wall| known.block(wall))?;
                }
                if known.wall_count() == before {
                    return Ok(Some(moves));
                }
            }
            // A margin as wide as the board takes in every wall, so this cannot overflow.
            margin *= 2;
        }
    }
}
