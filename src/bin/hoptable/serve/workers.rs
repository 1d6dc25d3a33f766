//! Threads for long work, behind bounded queues, and a way past the queues for short work.
//!
//! No request says how long it will take. So a small one that would have to wait is first tried for
//! a moment on the express threads. If that is not enough, it is stopped and joins its queue. This
//! is a multilevel feedback queue of two levels.

use std::time::Duration;

use axum::http::StatusCode;
use hoptable::{Error, ErrorKind};
use tokio::sync::{Semaphore, SemaphorePermit, oneshot};

use super::deadline::Deadline;
use super::reply::Refusal;
use super::{SMALL_BYTES, ServiceOptions};

/// How long a job may hold an express thread.
const TRIAL: Duration = Duration::from_millis(20);

/// How much a thread may do for a distance.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// Read a table, which is quick enough for any thread.
    Lookup,
    Search,
}

pub struct Workers {
    searches: Queue,
    /// Apart from the searches, so that a batch of lookups never waits behind one.
    batches: Queue,
    express: Queue,
}

/// Work that fails soon after the deadline that it is given, and may then be started again.
pub trait Job<T>: FnMut(Deadline) -> Result<T, Refusal> + Send + 'static {}

impl<T, F: FnMut(Deadline) -> Result<T, Refusal> + Send + 'static> Job<T> for F {}

enum Trial<T, J> {
    Finished(Result<T, Refusal>),
    Stopped(J),
}

/// Threads, and the jobs that wait for them.
struct Queue {
    name: &'static str,
    pool: rayon::ThreadPool,
    /// One for each job that may run or wait.
    places: Semaphore,
    max_queued: usize,
}

type Place = SemaphorePermit<'static>;

impl Workers {
    pub fn new(args: &ServiceOptions) -> hoptable::Result<Self> {
        Ok(Self {
            searches: Queue::new("search", args)?,
            batches: Queue::new("batch", args)?,
            express: Queue::new("express", args)?,
        })
    }

    /// Runs a job that reads this many bytes, unless its queue is full or time runs out.
    pub async fn run<T: Send + 'static>(
        &'static self,
        effort: Effort,
        deadline: Deadline,
        bytes: usize,
        mut job: impl Job<T>,
    ) -> Result<T, Refusal> {
        let queue = if effort == Effort::Lookup { &self.batches } else { &self.searches };
        let idle_thread = queue.idle_thread();
        // Reading cannot be stopped, so a job with much to read gets no trial.
        if idle_thread.is_none()
            && bytes <= SMALL_BYTES
            && let Ok(place) = self.express.place()
        {
            match self.express.run(place, deadline, move || try_briefly(job, deadline)).await? {
                Trial::Finished(result) => return result,
                Trial::Stopped(unfinished) => job = unfinished,
            }
        }
        let place = idle_thread.map_or_else(|| queue.place(), Ok)?;
        queue.run(place, deadline, move || job(deadline)).await?
    }
}

fn try_briefly<T, J: Job<T>>(mut job: J, deadline: Deadline) -> Trial<T, J> {
    let end = deadline.within(TRIAL);
    match job(end) {
        Err(_) if end.has_passed() => Trial::Stopped(job),
        result => Trial::Finished(result),
    }
}

impl Queue {
    fn new(name: &'static str, args: &ServiceOptions) -> hoptable::Result<Self> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(args.workers.map_or(0, |count| count.get().min(1024)))
            .thread_name(move |number| format!("{name}-{number}"))
            .start_handler(|_| yield_to_lookups())
            .panic_handler(move |_| tracing::error!("a job in the {name} queue panicked"))
            .build()
            .map_err(|cause| Error::new(ErrorKind::Io, format!("cannot start threads: {cause}")))?;
        let max_queued = args.max_queued.min(1 << 24) as usize;
        let places = Semaphore::new(pool.current_num_threads() + max_queued);
        Ok(Self { name, pool, places, max_queued })
    }

    fn place(&'static self) -> Result<Place, Refusal> {
        self.places.try_acquire().map_err(|_| {
            let Self { name, max_queued, .. } = self;
            let message = format!(
                "the {name} queue is at its limit of {max_queued} (--max-queued): try again"
            );
            Refusal::new(StatusCode::SERVICE_UNAVAILABLE, message)
        })
    }

    /// A place whose job would start at once.
    fn idle_thread(&'static self) -> Option<Place> {
        let place = self.places.try_acquire().ok()?;
        (self.places.available_permits() >= self.max_queued).then_some(place)
    }

    /// A job that has started keeps its place until it ends, whether or not anyone waits for it.
    async fn run<T: Send + 'static>(
        &self,
        place: Place,
        deadline: Deadline,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let (sender, receiver) = oneshot::channel();
        self.pool.spawn_fifo(move || {
            if !sender.is_closed() {
                let result = job();
                drop(place);
                _ = sender.send(result);
            }
        });
        let result = tokio::time::timeout_at(deadline.at.into(), receiver).await;
        (result.map_err(|_| deadline.missed())?)
            .map_err(|_| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "the query failed"))
    }
}

/// On Linux each thread has a priority of its own, so request threads can get a busy core at once.
fn yield_to_lookups() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
}
