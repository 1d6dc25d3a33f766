//! Accepting connections, and stopping.

use std::io;
use std::pin::pin;
use std::time::Duration;

use axum::Router;
use axum::http::StatusCode;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;

use super::reply::Refusal;
use super::socket::{MAX_HEAD, Socket};
use super::{Service, routes};

/// Reloads on SIGHUP from now on, and gives what completes on SIGTERM or SIGINT.
#[cfg(unix)]
pub fn watch_signals(service: &'static Service) -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut hangup = signal(SignalKind::hangup())?;
    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    tokio::spawn(async move {
        while hangup.recv().await.is_some() {
            _ = tokio::task::spawn_blocking(|| service.reload()).await;
        }
    });
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
pub fn watch_signals(_: &'static Service) -> io::Result<impl Future<Output = ()>> {
    Ok(async { _ = tokio::signal::ctrl_c().await })
}

pub async fn serve(
    service: &'static Service,
    listener: TcpListener,
    stop: impl Future<Output = ()>,
) {
    allow_many_files();
    let (args, open) = (&service.args, &service.metrics.connections);
    // Without the state, axum would turn each handler into a route anew for every request.
    let (router, mut stop) = (routes::router(service).with_state(()), pin!(stop));
    // Each connection holds a receiver for as long as it may have a request to answer.
    let stopping = watch::Sender::new(());
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            () = &mut stop => break,
        };
        match accepted {
            Ok((stream, _)) if open.get() >= args.max_connections.into() => {
                tokio::spawn(turn_away(stream, args.max_connections));
            }
            Ok((stream, _)) => {
                let (router, stopping) = (router.clone(), stopping.subscribe());
                open.inc();
                tokio::spawn(async move {
                    converse(stream, router, args.timeout, stopping).await;
                    open.dec();
                });
            }
            Err(cause) => {
                tracing::warn!("cannot accept a connection: {cause}");
                // Mostly the files have run out, and trying again at once would only spin.
                tokio::time::sleep(Duration::from_millis(50)).await;
            }
        }
    }
    drop(listener);
    tracing::info!("stopping once the requests in flight are answered");
    stopping.send_replace(());
    // A request may take the time limit to arrive, to be answered, and to be sent.
    _ = tokio::time::timeout(3 * args.timeout, stopping.closed()).await;
}

/// Answers one connection's requests, and closes it.
async fn converse(
    stream: TcpStream,
    router: Router,
    timeout: Duration,
    mut stopping: watch::Receiver<()>,
) {
    let mut socket = Socket::new(stream, timeout);
    let ended = {
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(timeout);
        http.half_close(true).max_buf_size(MAX_HEAD).max_header_size(MAX_HEAD);
        let (io, router) = (TokioIo::new(&mut socket), TowerToHyperService::new(router));
        let mut connection = pin!(http.serve_connection(io, router));
        tokio::select! {
            biased;
            ended = &mut connection => ended,
            _ = stopping.changed() => {
                connection.as_mut().graceful_shutdown();
                connection.await
            }
        }
    };
    drop(stopping);
    if let Err(cause) = &ended {
        tracing::debug!("a connection ended: {cause}");
    }
    // Any other connection has broken or timed out, and has no reply to wait for.
    if ended.is_ok() || socket.refusal.is_some() {
        socket.close(timeout).await;
    }
}

async fn turn_away(stream: TcpStream, most: u32) {
    // No limit counts these connections, so they must be brief.
    let limit = Duration::from_secs(1);
    let message = format!("the connections are at their limit of {most} (--max-connections)");
    let mut socket = Socket::new(stream, limit);
    socket.refusal = Some(Refusal::new(StatusCode::SERVICE_UNAVAILABLE, message));
    socket.close(limit).await;
}

/// The usual soft limit of 1,024 open files would come long before that on connections.
fn allow_many_files() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let maximum = getrlimit(Resource::Nofile).maximum;
        _ = setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum });
    }
}
