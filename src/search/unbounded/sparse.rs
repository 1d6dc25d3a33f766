//! Bidirectional breadth-first search over hash maps.
//!
//! It serves a leaper whose period is too long to hold. With no empty-board distance to go by, it
//! has to visit every square that is near enough, so it answers only for ends that are few moves
//! apart. The side with the smaller frontier grows by one level, until it touches the other.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::iter::successors;

use crate::error::Result;
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::search::bounds::steps_can_span;
use crate::search::budget::Budget;

/// The steps that it costs to try a move: mostly a cache miss.
const MOVE_COST: u64 = 12;

/// The steps that it costs to keep a square, and its bytes, with the spare room of a hash map.
const STORE_COST: u64 = 40;
const STORE_BYTES: usize = 96;

#[derive(Default)]
struct SparseSide {
    /// Each square reached, and the one before it.
    parents: HashMap<Square, Square>,
    frontier: Vec<Square>,
}

/// The scratch of a search, and its last path.
#[derive(Default)]
pub(super) struct Sparse {
    sides: [SparseSide; 2],
    next: Vec<Square>,
    meeting: Square,
}

impl Sparse {
    /// The ends must be different open squares.
    pub fn distance(
        &mut self,
        piece: &Piece,
        map: &Map,
        ends: [Square; 2],
        budget: &Budget,
    ) -> Result<Option<u64>> {
        if !steps_can_span(piece.moves(), ends[0], ends[1]) {
            return Ok(None);
        }
        for (side, end) in self.sides.iter_mut().zip(ends) {
            side.parents.clear();
            side.parents.insert(end, end);
            side.frontier.clear();
            side.frontier.push(end);
        }
        let mut moves = 0;
        while self.sides.iter().all(|side| !side.frontier.is_empty()) {
            let [start, target] = &mut self.sides;
            let (side, other, ways) = if start.frontier.len() <= target.frontier.len() {
                (start, target, piece.moves())
            } else {
                (target, start, piece.reversed_moves())
            };
            moves += 1;
            budget.begin_level();
            self.next.clear();
            for &from in &side.frontier {
                for way in ways {
                    budget.spend(MOVE_COST * u64::from(way.range))?;
                    for to in way.landings(from, |square| map.is_open(square)) {
                        let Entry::Vacant(new) = side.parents.entry(to) else { continue };
                        budget.spend(STORE_COST)?;
                        budget.keep(STORE_BYTES)?;
                        new.insert(from);
                        self.next.push(to);
                        if other.parents.contains_key(&to) {
                            self.meeting = to;
                            return Ok(Some(moves));
                        }
                    }
                }
            }
            std::mem::swap(&mut side.frontier, &mut self.next);
        }
        Ok(None)
    }

    /// Appends the path of the last answer, which must have been a distance, with both its ends.
    pub fn write_path(&self, out: &mut Vec<Square>) {
        let [back, onward] = self.sides.each_ref().map(|side| {
            successors(Some(self.meeting), |at| Some(side.parents[at]).filter(|next| next != at))
        });
        let start = out.len();
        out.extend(back);
        out[start..].reverse();
        out.extend(onward.skip(1));
    }
}
