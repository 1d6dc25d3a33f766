//! The time limit of a request, which stops its searches.

use std::time::{Duration, Instant};

use axum::http::StatusCode;
use hoptable::internal::{Pool, Session, Stop};

use super::reply::Refusal;

/// When a request runs out of time.
#[derive(Clone, Copy)]
pub struct Deadline {
    pub at: Instant,
    limit: Duration,
}

impl Deadline {
    pub fn after(limit: Duration) -> Self {
        Self { at: Instant::now() + limit, limit }
    }

    /// The same, but no further than this from now.
    pub fn within(self, time: Duration) -> Self {
        Self { at: self.at.min(Instant::now() + time), ..self }
    }

    pub fn has_passed(self) -> bool {
        Instant::now() >= self.at
    }

    pub fn check(self) -> Result<(), Refusal> {
        if self.has_passed() { Err(self.missed()) } else { Ok(()) }
    }

    pub fn missed(self) -> Refusal {
        let message = format!("no answer within the time limit of {:?} (--timeout)", self.limit);
        Refusal::new(StatusCode::SERVICE_UNAVAILABLE, message)
    }

    /// Lends a session whose searches stop at this deadline.
    pub fn lend<T, E: Into<Refusal>>(
        self,
        pool: &Pool,
        work: impl FnOnce(&mut Session) -> Result<T, E>,
    ) -> Result<T, Refusal> {
        let result = pool.lend(|session| {
            session.solver().set_stop(Stop::when(move || self.has_passed()));
            work(session)
        });
        result.map_err(|error| if self.has_passed() { self.missed() } else { error.into() })
    }
}
