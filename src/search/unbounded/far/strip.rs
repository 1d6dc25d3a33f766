//! Proof that a narrow board keeps two squares apart, as two rows do most squares for a knight.

use super::scene::Scene;
use crate::error::Result;
use crate::model::vector::{Vector, plus};
use crate::search::budget::Budget;

#[derive(Default)]
pub(super) struct Strip {
    seen: Vec<bool>,
    stack: Vec<Vector>,
}

impl Strip {
    /// Rolls a narrow board, without its walls, into rings of a few rows. Every path is a path on
    /// each ring too, so a ring that has none settles the query.
    pub fn separates(&mut self, scene: &Scene, budget: &mut Budget) -> Result<bool> {
        let width = scene.last.1 - scene.first.1 + 1;
        if width > 2 * scene.reach {
            return Ok(false);
        }
        for rows in 1..=4 * scene.reach {
            let index = |p: Vector| (p.0.rem_euclid(rows) * width + p.1) as usize;
            self.seen.clear();
            self.seen.resize((rows * width) as usize, false);
            self.seen[index(scene.from)] = true;
            self.stack.push(scene.from);
            while let Some(p) = self.stack.pop() {
                for q in scene.forward.iter().map(|hop| plus(p, hop.step, 1)) {
                    if (0..width).contains(&q.1) && !self.seen[index(q)] {
                        self.seen[index(q)] = true;
                        self.stack.push(q);
                    }
                }
            }
            if !self.seen[index(scene.to)] {
                return Ok(true);
            }
            budget.spend((self.seen.len() * scene.forward.len()) as u64)?;
        }
        Ok(false)
    }
}
