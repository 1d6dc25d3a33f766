//! The work limit of a search.

use std::cell::Cell;

use crate::error::{Error, Remedy, Result};

/// The default limit, in steps. A step is about the cost of trying one move.
pub(crate) const DEFAULT_WORK_LIMIT: u64 = 100_000_000;

/// What is left of one query's work limit. All parts of a search charge it through a shared
/// reference.
pub(crate) struct Budget {
    limit: u64,
    spent: Cell<u64>,
    /// What one of the search's own steps counts as.
    weight: u64,
}

impl Budget {
    pub fn new(limit: u64) -> Self {
        Self { limit, spent: Cell::new(0), weight: 1 }
    }

    /// For a search whose steps take twice as long, so that it refuses as soon as the others.
    pub fn for_slow_steps(limit: u64) -> Self {
        Self { weight: 2, ..Self::new(limit) }
    }

    /// Call it before the work, so that a refusal is quick.
    #[inline]
    pub fn spend(&self, steps: u64) -> Result<()> {
        self.spent.set(self.spent.get().saturating_add(steps.saturating_mul(self.weight)));
        if self.spent.get() <= self.limit { Ok(()) } else { Err(self.exhausted()) }
    }

    #[cold]
    pub fn exhausted(&self) -> Error {
        let limit = self.limit;
        Error::limit(format!("no exact answer within the work limit of {limit} search steps"))
            .avoided_by(Remedy::WorkLimit)
    }
}
