//! Search on boards that are too large to hold as a grid.

mod dice;
pub(crate) mod far;
pub(crate) mod rays;
pub(crate) mod sparse;
