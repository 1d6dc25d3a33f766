//! Queries from JSON, and results as JSON.

mod read;
mod write;

pub use read::*;
pub use write::*;
