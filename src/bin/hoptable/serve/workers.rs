//! Threads for long work, behind a bounded queue.

use std::time::{Duration, Instant};

use axum::http::StatusCode;
use hoptable::{Error, ErrorKind};
use tokio::sync::{Semaphore, oneshot};

use super::ServiceOptions;
use super::reply::Refusal;

pub struct Workers {
    name: &'static str,
    pool: rayon::ThreadPool,
    /// One for each job that may run or wait.
    places: Semaphore,
    max_queued: u32,
}

/// When a request runs out of time.
#[derive(Clone, Copy)]
pub struct Deadline {
    at: Instant,
    limit: Duration,
}

impl Deadline {
    pub fn after(limit: Duration) -> Self {
        Self { at: Instant::now() + limit, limit }
    }

    pub fn check(self) -> Result<(), Refusal> {
        if Instant::now() < self.at { Ok(()) } else { Err(self.missed()) }
    }

    fn missed(self) -> Refusal {
        let message = format!("no answer within the time limit of {:?} (--timeout)", self.limit);
        Refusal::new(StatusCode::SERVICE_UNAVAILABLE, message)
    }
}

impl Workers {
    pub fn new(name: &'static str, args: &ServiceOptions) -> hoptable::Result<Self> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(args.workers.map_or(0, |count| count.get().min(1024)))
            .thread_name(move |number| format!("{name}-{number}"))
            .start_handler(|_| yield_to_lookups())
            .panic_handler(move |_| tracing::error!("a {name} panicked"))
            .build()
            .map_err(|cause| Error::new(ErrorKind::Io, format!("cannot start threads: {cause}")))?;
        let places =
            Semaphore::new(pool.current_num_threads() + args.max_queued.min(1 << 24) as usize);
        Ok(Self { name, pool, places, max_queued: args.max_queued })
    }

    /// Runs a job, unless the queue is full or time runs out. A job that has started keeps its
    /// place until it ends, whether or not anyone still waits for it.
    pub async fn run<T: Send + 'static>(
        &'static self,
        deadline: Deadline,
        job: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let place = self.places.try_acquire().map_err(|_| {
            let Self { name, max_queued, .. } = self;
            let message = format!(
                "the {name} queue is at its limit of {max_queued} (--max-queued): try again"
            );
            Refusal::new(StatusCode::SERVICE_UNAVAILABLE, message)
        })?;
        let (sender, receiver) = oneshot::channel();
        self.pool.spawn_fifo(move || {
            if !sender.is_closed() {
                let result = job();
                drop(place);
                _ = sender.send(result);
            }
        });
        let result = tokio::time::timeout_at(deadline.at.into(), receiver).await;
        (result.map_err(|_| deadline.missed())?).unwrap_or_else(|_| {
            Err(Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "the query failed"))
        })
    }
}

/// On Linux each thread has a priority of its own, so request threads can get a busy core at once.
fn yield_to_lookups() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
}
