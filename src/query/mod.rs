//! The one way from a request to a problem, under the command line, batch, HTTP, Python and C.
//!
//! A front end turns its own syntax into a [`request`] and prints the answer. The [`catalog`] holds
//! the files and every default, and makes a [`problem`] of what the request says. The [`pool`] lends
//! the solver that answers it.

pub(crate) mod baked_map;
pub(crate) mod catalog;
pub(crate) mod length;
mod map_name;
pub(crate) mod marks;
pub(crate) mod matrix;
pub(crate) mod pool;
pub(crate) mod problem;
pub(crate) mod request;
pub(crate) mod shared;
pub(crate) mod shared_level;
