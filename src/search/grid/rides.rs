//! Plain BFS, square by square, for riders: their moves are too long for tiles.
//!
//! A ride stops at the first square of an earlier level. Both ends keep their levels in one field:
//! the start's count up from 0, and the target's down from -2.

use super::End;
use crate::model::moves::Move;
use crate::model::square::Square;
use crate::model::tiling::WallBits;
use crate::search::field::{Field, UNREACHED};

/// With more than one square in this many marked, the whole field is cleared instead of each mark:
/// 16 values share a 64-byte cache line.
const SQUARES_A_MARK: usize = 16;

#[derive(Default)]
pub(super) struct RideSearch {
    /// Squares, as their places in the field.
    frontiers: [Vec<u32>; 2],
    /// Every square marked, as long as clearing those one by one beats clearing the field.
    marked: Vec<u32>,
    has_all_marked: bool,
    levels: [u32; 2],
}

impl RideSearch {
    /// Starts one end's BFS from these squares.
    pub fn seed(&mut self, end: End, field: &mut Field, squares: &[Square]) {
        self.levels[end as usize] = 0;
        if end == End::Start {
            self.marked.clear();
            self.has_all_marked = true;
        }
        let frontier = &mut self.frontiers[end as usize];
        frontier.clear();
        frontier.extend(squares.iter().map(|&square| field.index(square) as u32));
        frontier.iter().for_each(|&at| field.values_mut()[at as usize] = mark(end, 0));
        self.marked.extend(&*frontier);
    }

    /// Leaves the field as it was before the search, or makes it so at its next use.
    pub fn unmark(&self, field: &mut Field) {
        if self.has_all_marked {
            self.marked.iter().for_each(|&at| field.values_mut()[at as usize] = UNREACHED);
        } else {
            field.wrote_around(&[Square::default()], u64::MAX);
        }
    }

    pub fn frontiers(&self) -> [usize; 2] {
        self.frontiers.each_ref().map(Vec::len)
    }

    pub fn levels(&self) -> [u32; 2] {
        self.levels
    }

    /// Grows one end by a level. Stops at the first square that the other end has marked, and
    /// gives it.
    pub fn grow(
        &mut self,
        end: End,
        ways: &[Move],
        walls: &WallBits,
        field: &mut Field,
    ) -> Option<Square> {
        self.levels[end as usize] += 1;
        let (mark, cols) = (mark(end, self.levels[end as usize]), field.cols() as u32);
        let frontier = &mut self.frontiers[end as usize];
        if self.marked.len() > field.as_slice().len() / SQUARES_A_MARK {
            self.marked.clear();
            self.has_all_marked = false;
        }
        let first = self.marked.len();
        for &at in &*frontier {
            let from = Square::from((at / cols, at % cols));
            for way in ways {
                for to in way.landings(from, |square| walls.is_open(square)) {
                    let index = field.index(to);
                    let value = &mut field.values_mut()[index];
                    if *value == UNREACHED {
                        *value = mark;
                        self.marked.push(index as u32);
                    } else if (*value < 0) != (mark < 0) {
                        return Some(to);
                    } else if *value != mark {
                        // Whatever lies farther on, that earlier square reaches it as soon.
                        break;
                    }
                }
            }
        }
        frontier.clear();
        frontier.extend(&self.marked[first..]);
        None
    }
}

/// How a level from one end stands in the field that both share. It is its own inverse.
fn mark(end: End, level: u32) -> i32 {
    if end == End::Start { level as i32 } else { -2 - level as i32 }
}

/// The level at which an end reached a square.
pub(super) fn level_of(field: &Field, end: End, square: Square) -> Option<u32> {
    u32::try_from(mark(end, field.as_slice()[field.index(square)] as u32)).ok()
}
