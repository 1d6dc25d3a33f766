//! Proof that a narrow board keeps two squares apart, as two rows do most squares for a knight.

use super::query::FarQuery;
use crate::error::Result;
use crate::model::vector::{Vector, plus};

/// The widest board that is tested, and the longest ring, in multiples of the piece's reach. On a
/// wider board the middle column has room for every hop. A longer ring may prove more, at more
/// cost.
const MAX_WIDTH: i64 = 2;
const MAX_RING: i64 = 4;

#[derive(Default)]
pub(super) struct Strip {
    seen: Vec<bool>,
    stack: Vec<Vector>,
}

impl Strip {
    /// Rolls a narrow board, without its walls, into rings of a few rows. Every path is a path on
    /// each ring too, so a ring that has none settles the query.
    pub fn separates(&mut self, query: &FarQuery) -> Result<bool> {
        let width = query.last.1 - query.first.1 + 1;
        if width > MAX_WIDTH * query.reach {
            return Ok(false);
        }
        for rows in 1..=MAX_RING * query.reach {
            let index = |p: Vector| (p.0.rem_euclid(rows) * width + p.1) as usize;
            self.seen.clear();
            self.seen.resize((rows * width) as usize, false);
            self.seen[index(query.from)] = true;
            self.stack.push(query.from);
            while let Some(p) = self.stack.pop() {
                for q in query.forward.iter().map(|hop| plus(p, hop.step, 1)) {
                    if (0..width).contains(&q.1) && !self.seen[index(q)] {
                        self.seen[index(q)] = true;
                        self.stack.push(q);
                    }
                }
            }
            if !self.seen[index(query.to)] {
                return Ok(true);
            }
            query.budget.spend((self.seen.len() * query.forward.len()) as u64)?;
        }
        Ok(false)
    }
}
