//! The HTTP service.

mod asked;
mod batch;
mod budget;
mod connections;
mod deadline;
mod maps;
mod memory;
mod metrics;
mod options;
mod queries;
mod read_map;
mod reply;
mod routes;
mod socket;
mod workers;

use std::path::PathBuf;
use std::sync::{Arc, PoisonError, RwLock};

use hoptable::internal::{Catalog, Choices, Pool};
use hoptable::{Error, ErrorKind, Tables};
use tokio::net::TcpSocket;

use self::budget::Budget;
use self::metrics::Metrics;
pub use self::options::ServiceOptions;
use self::workers::Workers;
use crate::failure::Outcome;
use crate::notes;

/// A request or a reply of up to this many bytes is small, and large ones never hold it up.
const SMALL_BYTES: usize = 64 << 10;

/// What all requests share.
struct Service {
    args: ServiceOptions,
    loaded: RwLock<Arc<Loaded>>,
    workers: Workers,
    budget: Budget,
    metrics: Metrics,
}

/// The table files, and the sessions that answer from them.
struct Loaded {
    catalog: Catalog,
    pool: Pool,
}

impl Loaded {
    fn new(files: Vec<(PathBuf, Tables)>, args: &ServiceOptions) -> hoptable::Result<Arc<Self>> {
        let catalog = Catalog::new(files, args.settings(), Choices::default())?;
        Ok(Arc::new(Self { pool: Pool::of(&catalog), catalog }))
    }
}

impl Service {
    fn loaded(&self) -> Arc<Loaded> {
        Arc::clone(&self.loaded.read().unwrap_or_else(PoisonError::into_inner))
    }

    /// Loads the files again. One that cannot be read stays as it was, and requests in flight keep
    /// the catalog that they started with.
    #[cfg_attr(not(unix), allow(dead_code, reason = "only SIGHUP asks for it"))]
    fn reload(&self) {
        let mut failures = 0;
        let mut keep_old = |error: Error| {
            tracing::error!("keeping the old tables: {error}");
            failures += 1;
        };
        let mut files = self.loaded().catalog.files.clone();
        for (path, tables) in &mut files {
            Tables::load(path).map_or_else(&mut keep_old, |new| *tables = new);
        }
        match Loaded::new(files, &self.args) {
            Ok(new) => *self.loaded.write().unwrap_or_else(PoisonError::into_inner) = new,
            Err(error) => keep_old(error),
        }
        self.metrics.reloaded(failures);
        tracing::info!(failures, "reloaded the table files");
    }
}

pub fn run(args: ServiceOptions) -> Outcome {
    let log = tracing_subscriber::fmt().with_max_level(args.log).with_target(false);
    // A closed standard error must not take the service down with it.
    log.log_internal_errors(false).with_writer(std::io::stderr).init();
    // Files are loaded, not mapped, so that overwriting one cannot harm the service.
    let files = args.tables.iter().map(|path| Ok((path.clone(), Tables::load(path)?)));
    let loaded = RwLock::new(Loaded::new(files.collect::<hoptable::Result<_>>()?, &args)?);
    let workers = Workers::new(&args)?;
    // It lives as long as the process, which spares every request a reference count.
    let service = &*Box::leak(Box::new(Service {
        budget: Budget::new(args.max_in_flight.get()),
        args,
        loaded,
        workers,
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
    memory::keep_releasing(service).map_err(failed)?;
    let runtime = tokio::runtime::Runtime::new().map_err(failed)?;
    let served = runtime.block_on(async {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // On Windows this option would let two services share a port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        let (listener, stop) = (socket.listen(4096)?, connections::watch_signals(service)?);
        notes::note(format_args!("listening on http://{}", listener.local_addr()?));
        connections::serve(service, listener, stop).await;
        Ok(())
    });
    runtime.shutdown_background();
    Ok(served.map_err(failed)?)
}
