//! The service's options.

use std::net::SocketAddr;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use hoptable::internal::{Limits, Settings};

/// The most squares of a field, and of a map that is read for a client.
pub const FIELD_SQUARES: u64 = 1 << 20;

const EXAMPLES: &str = "\
Examples:
  hoptable serve
  hoptable serve --listen 0.0.0.0:8080 --tables big.hop --tables level.hop
  curl 'http://127.0.0.1:8080/v1/distance?from=a1&to=h8'

SIGHUP reloads the table files. SIGTERM finishes the requests in flight, and exits.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ServiceOptions {
    /// The address and port to listen on; port 0 picks a free one
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8080", value_parser = address)]
    pub listen: SocketAddr,

    /// A table file to load; may repeat. A baked map is named by its file, without the extension
    #[arg(long, value_name = "FILE")]
    pub tables: Vec<PathBuf>,

    /// The most bytes in a request's body
    #[arg(long, value_name = "BYTES", default_value_t = 8 << 20)]
    pub max_body: usize,

    /// The most bytes of bodies and replies in flight, over all requests
    #[arg(long, value_name = "BYTES", default_value = "268435456")]
    pub max_in_flight: NonZeroUsize,

    /// The most queries in a batch
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    pub max_batch: usize,

    /// The most steps of a search on a board of over a quarter as many squares
    #[arg(long, value_name = "STEPS", default_value_t = Limits::default().work)]
    pub work_limit: u64,

    /// The most seconds to wait for a client, or for an answer
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub timeout: Duration,

    /// Threads for searches, and as many each for batches and for short work [default: one for each core]
    #[arg(long, value_name = "N")]
    pub workers: Option<NonZeroUsize>,

    /// The most searches, and the most batches, that may wait for a thread
    #[arg(long, value_name = "N", default_value_t = 512)]
    pub max_queued: u32,

    /// The most open connections
    #[arg(long, value_name = "N", default_value_t = 8192)]
    pub max_connections: u32,

    /// What to log: error, warn, info, or debug for every request
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    pub log: tracing::Level,
}

impl ServiceOptions {
    pub fn settings(&self) -> Settings {
        let mut settings = Settings { maps_by_name: true, ..Settings::default() };
        settings.solver.limits = Limits {
            work: self.work_limit,
            grid_squares: self.work_limit / 4,
            field_squares: FIELD_SQUARES,
            path_moves: 1_000_000,
        };
        settings
    }
}

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let text =
        text.strip_prefix("localhost:").map_or(text.into(), |port| format!("127.0.0.1:{port}"));
    text.parse().map_err(|_| "write an address and a port, such as 127.0.0.1:8080")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("write a number of seconds from 0.001 to 86400")
}
