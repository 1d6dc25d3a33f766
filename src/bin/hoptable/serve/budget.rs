//! One budget for the bytes of all bodies and replies in flight.
//!
//! A request is refused while the others hold the whole budget. So a request on its own is always
//! served, and the total passes the budget by no more than what one request holds. A small body or
//! reply is not counted, and so is never refused: a connection's buffers may be larger anyway.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use axum::body::Bytes;
use axum::http::StatusCode;

use super::SMALL_BYTES;
use super::reply::{Refusal, Reply, json_reply};

pub struct Budget {
    limit: usize,
    held: AtomicUsize,
}

/// The bytes that one body or reply holds of the budget, until this is dropped.
pub struct Share {
    budget: &'static Budget,
    bytes: usize,
}

/// A reply's bytes, which hyper drops when it has sent the last or the connection ends.
struct CountedReply {
    body: Vec<u8>,
    _share: Share,
}

impl Budget {
    pub fn new(limit: usize) -> Self {
        Self { limit, held: AtomicUsize::new(0) }
    }

    /// A share of no bytes yet.
    pub fn share(&'static self) -> Share {
        Share { budget: self, bytes: 0 }
    }

    fn spent(&self) -> Refusal {
        let message = format!(
            "the bodies and replies in flight are at their limit of {} bytes (--max-in-flight): try again",
            self.limit
        );
        Refusal::new(StatusCode::SERVICE_UNAVAILABLE, message)
    }
}

impl Share {
    /// Gives up what it holds, and answers with JSON that counts against the budget until it is sent.
    pub fn reply(self, body: impl Into<Vec<u8>>) -> Reply {
        let (mut body, mut share) = (body.into(), self.budget.share());
        drop(self);
        share.grow_to(body.len())?;
        body.shrink_to_fit();
        Ok(json_reply(Bytes::from_owner(CountedReply { body, _share: share })))
    }

    /// Holds at least this many bytes from now on, unless the others hold the whole budget.
    pub fn grow_to(&mut self, bytes: usize) -> Result<(), Refusal> {
        if bytes > self.bytes.max(SMALL_BYTES) {
            let grown = |held| self.has_room(held).then(|| held - self.bytes + bytes);
            let updated = self.budget.held.fetch_update(Relaxed, Relaxed, grown);
            updated.map_err(|_| self.budget.spent())?;
            self.bytes = bytes;
        }
        Ok(())
    }

    fn has_room(&self, held_by_all: usize) -> bool {
        held_by_all - self.bytes < self.budget.limit
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        if self.bytes > 0 {
            self.budget.held.fetch_sub(self.bytes, Relaxed);
        }
    }
}

impl AsRef<[u8]> for CountedReply {
    fn as_ref(&self) -> &[u8] {
        &self.body
    }
}
