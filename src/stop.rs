//! Ending a long job early.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use crate::error::{Error, Result};

type Condition = dyn Fn() -> bool + Send + Sync;

/// Once its condition holds, the job that has it soon ends with an error, and writes no file. The
/// default never stops anything.
#[derive(Clone, Default)]
pub struct Stop(Option<Arc<AssertUnwindSafe<Box<Condition>>>>);

impl Stop {
    /// A search asks about once a millisecond. Making a table asks more often, on any thread.
    pub fn when(condition: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(AssertUnwindSafe(Box::new(condition)))))
    }

    pub(crate) fn is_due(&self) -> bool {
        self.0.as_ref().is_some_and(|condition| (condition.0)())
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.is_due() { Err(interrupted()) } else { Ok(()) }
    }
}

#[cold]
pub(crate) fn interrupted() -> Error {
    Error::limit("interrupted")
}
