//! A problem that is kept between calls, and serves calls whose walls differ a little from its own.

use std::sync::{Mutex, MutexGuard, PoisonError};

use hoptable::Square;
use hoptable::internal::Problem;
use pyo3::prelude::*;

use crate::walls::{Marked, set_wall};

/// A call with more walls than this gets a copy of its own, which then adds little to its cost.
const MAX_WALLS_ON_A_SPARE: usize = 4096;

/// Locks a mutex. No Python code may run and the GIL must stay held until it is unlocked, so that
/// `fork` never copies a locked one.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Prepared {
    pub problem: Problem,
    /// Idle copies of the problem, without its table. A call sets its own walls on one and clears
    /// them afterwards, so that it need not copy a large map.
    spares: Mutex<Vec<Problem>>,
}

impl From<Problem> for Prepared {
    fn from(problem: Problem) -> Self {
        Self { problem, spares: Mutex::default() }
    }
}

impl Clone for Prepared {
    fn clone(&self) -> Self {
        self.problem.clone().into()
    }
}

impl Prepared {
    pub fn set_wall(&mut self, square: Square, is_wall: bool) {
        self.problem.table = None;
        let spares = self.spares.get_mut().unwrap_or_else(PoisonError::into_inner);
        for problem in spares.iter_mut().chain([&mut self.problem]) {
            set_wall(&mut problem.map, square, is_wall);
        }
    }

    /// Runs a query with the walls at `opened` taken away, and then those of `blocked` added.
    pub fn altered<T>(
        &self,
        py: Python,
        opened: &[Square],
        blocked: Marked,
        query: impl FnOnce(&Problem) -> T,
    ) -> T {
        let base = &self.problem;
        let added = match &blocked {
            Marked::Listed(added) if added.len() <= MAX_WALLS_ON_A_SPARE => added,
            _ => {
                let mut copy = base.without_table();
                opened.iter().for_each(|&square| set_wall(&mut copy.map, square, false));
                blocked.block_on(py, &mut copy.map);
                let is_same = opened.is_empty() && copy.map.wall_count() == base.map.wall_count();
                return query(if is_same { base } else { &copy });
            }
        };
        if opened.is_empty() && added.iter().all(|&square| base.map.is_blocked(square)) {
            return query(base);
        }
        let idle = lock(&self.spares).pop();
        let mut spare = idle.unwrap_or_else(|| base.without_table());
        opened.iter().for_each(|&square| set_wall(&mut spare.map, square, false));
        blocked.block_on(py, &mut spare.map);
        let result = query(&spare);
        for &square in opened.iter().chain(added) {
            set_wall(&mut spare.map, square, base.map.is_blocked(square));
        }
        lock(&self.spares).push(spare);
        result
    }
}
