//! Counting a solver's work, so that any search can be stopped.

use std::cell::Cell;

use crate::error::Result;
use crate::stop::{Stop, interrupted};

/// The steps between two looks at the [`Stop`]: about a millisecond's worth.
pub(super) const STEPS_A_LOOK: u64 = 1 << 18;

/// What any search costs beyond the steps that it counts.
#[cfg(feature = "level")]
pub(crate) const STEPS_A_SEARCH: u64 = 40;

/// Searches report their work to it, in steps of about the cost of trying one move.
///
/// A search that is told to stop just ends, with its scratch space in order and a result that means
/// nothing. So whoever runs one calls [`Meter::check`] before using the result.
#[derive(Default)]
pub(crate) struct Meter {
    stop: Stop,
    steps: Cell<u64>,
    next_look: Cell<u64>,
    has_stopped: Cell<bool>,
}

impl Meter {
    pub fn set_stop(&mut self, stop: Stop) {
        self.stop = stop;
        self.has_stopped.set(false);
        self.next_look.set(self.steps.get() + STEPS_A_LOOK);
    }

    pub fn stop(&self) -> &Stop {
        &self.stop
    }

    /// All the work that it has counted.
    #[cfg(feature = "level")]
    pub fn steps(&self) -> u64 {
        self.steps.get()
    }

    /// Counts work, and says whether the search may go on.
    #[inline]
    pub fn allows(&self, steps: u64) -> bool {
        self.steps.set(self.steps.get() + steps);
        self.steps.get() < self.next_look.get() || self.look()
    }

    /// As [`Meter::allows`], for work that can end with an error.
    #[inline]
    pub fn spend(&self, steps: u64) -> Result<()> {
        if self.allows(steps) { Ok(()) } else { Err(interrupted()) }
    }

    /// An error if a search has been told to stop.
    #[inline]
    pub fn check(&self) -> Result<()> {
        if self.has_stopped.get() { Err(interrupted()) } else { Ok(()) }
    }

    /// Whether work may go on. It counts none, so it suits what a solver works out only once.
    #[cold]
    pub fn look(&self) -> bool {
        if self.has_stopped.get() || self.stop.is_due() {
            self.has_stopped.set(true);
            return false;
        }
        self.next_look.set(self.steps.get() + STEPS_A_LOOK);
        true
    }
}
