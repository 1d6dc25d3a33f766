//! Ending a long job from another thread.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::error::{Error, Result};

/// Once it is requested, the job that holds it soon ends with an error, and writes no file.
#[derive(Debug, Default)]
pub struct Stop(AtomicBool);

impl Stop {
    /// Asks the job to end.
    pub fn request(&self) {
        self.0.store(true, Relaxed);
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.0.load(Relaxed) { Err(Error::input("interrupted")) } else { Ok(()) }
    }
}
