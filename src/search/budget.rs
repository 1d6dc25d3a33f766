//! The limits on the work and the memory of a search.

use std::cell::Cell;
use std::fmt::Display;

use super::meter::STEPS_A_LOOK;
use crate::error::{Error, Remedy, Result};
use crate::stop::Stop;

/// The default limit, in steps. A step is about the cost of trying one move.
pub(crate) const DEFAULT_WORK_LIMIT: u64 = 100_000_000;

/// The bytes that a search may keep, whatever its work limit.
const MAX_BYTES: u64 = 1 << 30;

/// What is left of one query's limits. All parts of a search charge it through a shared reference.
#[derive(Clone)]
pub(crate) struct Budget {
    limit: u64,
    spent: Cell<u64>,
    stop: Stop,
    /// What may be spent before the next look at `stop` and `limit`.
    pause: Cell<u64>,
    /// What one of the search's own steps counts as.
    weight: u64,
    bytes: Cell<u64>,
    /// The levels that a breadth-first search has begun, and the fewest that reach its target.
    levels: Cell<u64>,
    least_levels: u64,
    /// What was kept before the first level, and does not grow with the way.
    setup_bytes: Cell<u64>,
}

impl Budget {
    pub fn new(limit: u64) -> Self {
        let (spent, stop, bytes, levels, setup_bytes) = Default::default();
        let pause = Cell::new(limit.min(STEPS_A_LOOK));
        Self { limit, spent, stop, pause, weight: 1, bytes, levels, least_levels: 0, setup_bytes }
    }

    pub fn until(self, stop: &Stop) -> Self {
        Self { stop: stop.clone(), ..self }
    }

    /// For a search whose steps take twice as long, so that it refuses as soon as the others.
    pub fn for_slow_steps(self) -> Self {
        Self { weight: 2, ..self }
    }

    /// For a search that needs at least so many levels, and reports each to [`Self::begin_level`].
    pub fn with_least_levels(self, least_levels: u64) -> Self {
        Self { least_levels, ..self }
    }

    pub fn begin_level(&self) {
        if self.levels.replace(self.levels.get() + 1) == 0 {
            self.setup_bytes.set(self.bytes.get());
        }
    }

    /// Call it before the work, so that a refusal is quick.
    #[inline]
    pub fn spend(&self, steps: u64) -> Result<()> {
        self.spent.set(self.spent.get().saturating_add(steps.saturating_mul(self.weight)));
        if self.spent.get() <= self.pause.get() { Ok(()) } else { self.look() }
    }

    #[cold]
    fn look(&self) -> Result<()> {
        if self.spent.get() > self.limit {
            return Err(self.exhausted());
        }
        self.stop.check()?;
        self.pause.set(self.limit.min(self.spent.get().saturating_add(STEPS_A_LOOK)));
        Ok(())
    }

    /// Call it before taking memory that grows with the work.
    #[inline]
    pub fn keep(&self, bytes: usize) -> Result<()> {
        self.bytes.set(self.bytes.get().saturating_add(bytes as u64));
        if self.bytes.get() <= MAX_BYTES { Ok(()) } else { Err(out_of_memory()) }
    }

    /// Gives up to `steps` to a search that may fail. If it does, it is charged them all.
    pub fn attempt<T>(
        &self,
        steps: u64,
        search: impl FnOnce(&Self) -> Result<T>,
    ) -> Result<Option<T>> {
        let limit = self.limit.min(self.spent.get().saturating_add(steps * self.weight));
        let share = Self { limit, pause: self.pause.get().min(limit).into(), ..self.clone() };
        let Ok(found) = search(&share) else {
            self.stop.check()?;
            return self.spend(steps).map(|()| None);
        };
        self.spent.set(share.spent.get());
        Ok(Some(found))
    }

    /// It suggests a higher limit, unless at this rate memory would run out before the last level.
    #[cold]
    fn exhausted(&self) -> Error {
        let limit = self.limit;
        let refusal = format!("no exact answer within the work limit of {limit} search steps");
        let grown = self.bytes.get() - self.setup_bytes.get();
        let per_level = grown.checked_div(self.levels.get()).unwrap_or(0);
        if per_level.saturating_mul(self.least_levels) > MAX_BYTES {
            Error::limit(refusal + ", and the way is too long for the 1 GiB that a search may keep")
        } else {
            Error::limit(refusal).avoided_by(Remedy::WorkLimit)
        }
    }
}

/// A refusal that no work limit avoids.
#[cold]
pub(crate) fn out_of_reach(cause: impl Display) -> Error {
    Error::limit(format!("no exact answer at any work limit: {cause}"))
}

#[cold]
fn out_of_memory() -> Error {
    out_of_reach("the search needs more than 1 GiB")
}
