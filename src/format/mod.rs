//! The bytes of a table file, as docs/format.md describes them.

pub(crate) mod baked;
pub(crate) mod container;
pub(crate) mod grid;
pub(crate) mod storage;
mod wire;
