//! From named fields and defaults to a [`Level`](crate::level::Level).
//!
//! A front end turns its own syntax into a [`request`] and prints the answer. The [`catalog`] holds
//! the files and every default. A [`session`] makes its level what the request says, and the [`pool`]
//! lends sessions.

pub(crate) mod catalog;
mod ground;
mod map_name;
pub(crate) mod marks;
pub(crate) mod matrix;
pub(crate) mod pool;
pub(crate) mod request;
pub(crate) mod session;
pub(crate) mod shared_level;
