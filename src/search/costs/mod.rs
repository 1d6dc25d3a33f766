//! Search for the least cost, on a board that fits a grid.

pub(crate) mod field;
