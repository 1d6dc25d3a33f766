//! BFS square by square, for riders: their moves are too long for tiles.

use super::End;
use crate::model::moves::Move;
use crate::model::square::Square;
use crate::model::tiling::WallBits;
use crate::search::field::{Field, UNREACHED};

#[derive(Default)]
pub(super) struct RideSearch {
    /// Squares, as their places in the field.
    frontiers: [Vec<u32>; 2],
    next: Vec<u32>,
    levels: [u32; 2],
}

impl RideSearch {
    /// Starts one end's BFS from these squares, which the field has marked.
    pub fn seed(&mut self, end: End, field: &Field, squares: &[Square]) {
        self.levels[end as usize] = 0;
        self.frontiers[end as usize].clear();
        self.frontiers[end as usize]
            .extend(squares.iter().map(|&square| field.index(square) as u32));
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
        let (mark, cols) = (end.mark(self.levels[end as usize]), field.cols() as u32);
        let frontier = &mut self.frontiers[end as usize];
        self.next.clear();
        for &at in &*frontier {
            let from = Square::from((at / cols, at % cols));
            for way in ways {
                for to in way.landings(from, |square| walls.is_open(square)) {
                    let index = field.index(to);
                    let value = &mut field.values_mut()[index];
                    if *value == UNREACHED {
                        *value = mark;
                        self.next.push(index as u32);
                    } else if (*value < 0) != (mark < 0) {
                        return Some(to);
                    } else if *value != mark {
                        // Whatever lies farther on, that earlier square reaches it as soon.
                        break;
                    }
                }
            }
        }
        // A copy, unlike a swap, lets each list keep the capacity that it needs.
        frontier.clone_from(&self.next);
        None
    }
}
