//! Accepting connections, and stopping.

use std::io;
use std::pin::pin;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio_io_timeout::TimeoutStream;

use super::{Service, routes};
use crate::json;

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
    let (router, graceful, mut stop) =
        (routes::router(service), GracefulShutdown::new(), pin!(stop));
    // Without this, axum would turn each handler into a route anew for every request.
    let router: axum::Router = router.with_state(());
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(args.timeout);
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            () = &mut stop => break,
        };
        match accepted {
            Ok((stream, _)) if open.get() >= args.max_connections.into() => {
                tokio::spawn(tokio::time::timeout(
                    Duration::from_secs(1),
                    turn_away(stream, args.max_connections),
                ));
            }
            Ok((stream, _)) => {
                _ = stream.set_nodelay(true);
                let mut stream = TimeoutStream::new(stream);
                stream.set_write_timeout(Some(args.timeout));
                let (stream, router) =
                    (TokioIo::new(Box::pin(stream)), TowerToHyperService::new(router.clone()));
                let connection = graceful.watch(http.serve_connection(stream, router));
                open.inc();
                tokio::spawn(async move {
                    if let Err(cause) = connection.await {
                        tracing::debug!("a connection ended: {cause}");
                    }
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
    // A request may take the time limit to arrive, to be answered, and to be sent.
    _ = tokio::time::timeout(3 * args.timeout, graceful.shutdown()).await;
}

async fn turn_away(mut stream: TcpStream, most: u32) -> io::Result<()> {
    let message = format!("the connections are at their limit of {most} (--max-connections)");
    let body = json::line(&json::error(message));
    let head =
        "HTTP/1.1 503 Service Unavailable\r\ncontent-type: application/json\r\nconnection: close";
    stream
        .write_all(format!("{head}\r\ncontent-length: {}\r\n\r\n{body}", body.len()).as_bytes())
        .await?;
    stream.shutdown().await?;
    // Closing with the request unread would reset the connection, and lose the answer.
    while stream.read(&mut [0; 1024]).await? > 0 {}
    Ok(())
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
