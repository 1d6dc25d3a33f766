//! `hoptable serve`

mod batch;
mod catalog;
mod connections;
mod metrics;
mod queries;
mod reply;
mod routes;
mod scan;
mod workers;

use std::net::SocketAddr;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, PoisonError, RwLock};
use std::time::Duration;

use hoptable::internal::Limits;
use hoptable::{Error, ErrorKind};
use tokio::net::TcpSocket;

use self::catalog::Catalog;
use self::metrics::Metrics;
use self::workers::Workers;
use crate::failure::Outcome;
use crate::output;

const EXAMPLES: &str = "\
Examples:
  hoptable serve
  hoptable serve --listen 0.0.0.0:8080 --tables big.hop --tables level.hop
  curl 'http://127.0.0.1:8080/v1/distance?from=a1&to=h8'

SIGHUP reloads the table files. SIGTERM finishes the requests in flight, and exits.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The address and port to listen on; port 0 picks a free one
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8080", value_parser = address)]
    listen: SocketAddr,

    /// A table file to load; may repeat. A baked map is named by its file, without the extension
    #[arg(long, value_name = "FILE")]
    tables: Vec<PathBuf>,

    /// The most bytes in a request's body
    #[arg(long, value_name = "BYTES", default_value_t = 8 << 20)]
    max_body: usize,

    /// The most queries in a batch
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    max_batch: usize,

    /// The most steps of a search on a board of over a quarter as many squares
    #[arg(long, value_name = "STEPS", default_value_t = Limits::default().work)]
    work_limit: u64,

    /// The most seconds to wait for a client, or for an answer
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,

    /// Threads for searches, and as many for batches [default: one for each core]
    #[arg(long, value_name = "N")]
    workers: Option<NonZeroUsize>,

    /// The most searches, and the most batches, that may wait for a thread
    #[arg(long, value_name = "N", default_value_t = 512)]
    max_queued: u32,

    /// The most open connections
    #[arg(long, value_name = "N", default_value_t = 8192)]
    max_connections: u32,

    /// What to log: error, warn, info, or debug for every request
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    log: tracing::Level,
}

impl Args {
    fn limits(&self) -> Limits {
        Limits {
            work: self.work_limit,
            grid_squares: self.work_limit / 4,
            field_squares: 1 << 20,
            path_moves: 1_000_000,
        }
    }
}

/// What all requests share.
struct Service {
    args: Args,
    catalog: RwLock<Arc<Catalog>>,
    searches: Workers,
    /// Apart from the searches, so that a batch of lookups never waits behind one.
    batches: Workers,
    metrics: Metrics,
}

impl Service {
    fn catalog(&self) -> Arc<Catalog> {
        Arc::clone(&self.catalog.read().unwrap_or_else(PoisonError::into_inner))
    }

    /// Requests in flight keep the catalog that they started with.
    #[cfg_attr(not(unix), allow(dead_code, reason = "only SIGHUP asks for it"))]
    fn reload(&self) {
        let (catalog, failures) = self.catalog().reloaded();
        *self.catalog.write().unwrap_or_else(PoisonError::into_inner) = Arc::new(catalog);
        self.metrics.reloaded(failures);
        tracing::info!(failures, "reloaded the table files");
    }
}

pub fn run(args: Args) -> Outcome {
    let log = tracing_subscriber::fmt().with_max_level(args.log).with_target(false);
    // A closed standard error must not take the service down with it.
    log.log_internal_errors(false).with_writer(std::io::stderr).init();
    let catalog = RwLock::new(Arc::new(Catalog::open(&args.tables, args.limits())?));
    let (searches, batches) = (Workers::new("search", &args)?, Workers::new("batch", &args)?);
    // It lives as long as the process, which spares every request a reference count.
    let service = &*Box::leak(Box::new(Service {
        args,
        catalog,
        searches,
        batches,
        metrics: Metrics::new(),
    }));

    let address = service.args.listen;
    let failed = |cause: std::io::Error| {
        let hint = match cause.kind() {
            std::io::ErrorKind::AddrInUse => "; the port is in use: choose another with --listen",
            _ => "",
        };
        Error::new(ErrorKind::Io, format!("cannot listen on {address}: {cause}{hint}"))
    };
    let runtime = tokio::runtime::Runtime::new().map_err(failed)?;
    let served = runtime.block_on(async {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // On Windows this option would let two services share a port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        let (listener, stop) = (socket.listen(4096)?, connections::watch_signals(service)?);
        output::note(format_args!("listening on http://{}", listener.local_addr()?));
        connections::serve(service, listener, stop).await;
        Ok(())
    });
    runtime.shutdown_background();
    Ok(served.map_err(failed)?)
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
