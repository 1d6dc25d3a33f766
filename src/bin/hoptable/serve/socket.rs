//! A client's socket, which sees to it that a refusal arrives, and arrives as JSON.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use axum::http::StatusCode;
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt, ReadBuf};
use tokio::net::TcpStream;
use tokio_io_timeout::TimeoutStream;

use super::reply::Refusal;

/// The most bytes of a request's line and headers, and of a connection's buffer for reading.
pub const MAX_HEAD: usize = 408 << 10;

/// The most bytes of a URL, which hyper fixes.
const MAX_URL: usize = 65_534;

/// A client that sends nothing for this long is taken to have sent all.
const QUIET: Duration = Duration::from_secs(2);

pub struct Socket {
    stream: Pin<Box<TimeoutStream<TcpStream>>>,
    /// What is to be sent before closing.
    pub refusal: Option<Refusal>,
}

impl Socket {
    /// A socket on which a write fails once the client has read nothing for `timeout`.
    pub fn new(stream: TcpStream, timeout: Duration) -> Self {
        _ = stream.set_nodelay(true);
        let mut stream = TimeoutStream::new(stream);
        stream.set_write_timeout(Some(timeout));
        Self { stream: Box::pin(stream), refusal: None }
    }

    /// Sends any refusal, and then discards what the client still sends, all within `limit`. To
    /// close with a request unread would reset the connection, and lose the reply (RFC 9112, 9.6).
    pub async fn close(self, limit: Duration) {
        let Self { mut stream, refusal } = self;
        let linger = async {
            if let Some(refusal) = refusal {
                stream.write_all(refusal.into_last_message().as_bytes()).await?;
            }
            stream.shutdown().await?;
            stream.as_mut().set_read_timeout_pinned(Some(QUIET));
            tokio::io::copy(&mut stream, &mut tokio::io::sink()).await
        };
        _ = tokio::time::timeout(limit, linger).await;
    }
}

/// The refusal to send in place of these bytes, if they are hyper's own reply to a request that it
/// cannot parse. That reply has no body, and hyper has no hook for giving it one. Every error of
/// the routes has a body, and no JSON holds a line break, so nothing else looks like it.
fn replacement(bytes: &[u8]) -> Option<Refusal> {
    let status = StatusCode::from_bytes(bytes.strip_prefix(b"HTTP/1.")?.get(2..5)?).ok()?;
    let advice = "send a long query as the body of a POST";
    let message = match status {
        StatusCode::BAD_REQUEST => "the request's line or headers are not valid HTTP/1.1".into(),
        StatusCode::URI_TOO_LONG => {
            format!("the URL is past the limit of {MAX_URL} bytes: {advice}")
        }
        StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE => format!(
            "the URL and headers are past the limit of {MAX_HEAD} bytes or 100 headers: {advice}"
        ),
        _ => return None,
    };
    let has_no_body = str::from_utf8(bytes).ok()?.contains("\r\ncontent-length: 0\r\n");
    has_no_body.then(|| Refusal::new(status, message))
}

impl AsyncRead for Socket {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        self.stream.as_mut().poll_read(context, buffer)
    }
}

impl AsyncWrite for Socket {
    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        if let [only] = slices
            && let Some(refusal) = replacement(only)
        {
            self.refusal = Some(refusal);
            return Poll::Ready(Ok(only.len()));
        }
        self.stream.as_mut().poll_write_vectored(context, slices)
    }

    /// Otherwise hyper would copy each reply to a buffer of its own, outside the budget.
    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.stream.as_mut().poll_flush(context)
    }

    /// Left to [`Socket::close`], which may have a refusal to send first.
    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
