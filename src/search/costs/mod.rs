//! Search for the least cost, on a board that fits a grid.
//!
//! There is one search, [`best_first`]. With a [`bound`] on what is left it is A*, and with none
//! Dijkstra's algorithm. It runs over a [`graph`], on a [`queue`] of buckets, in whole numbers of the
//! narrowest [`total`] type that is proved to fit. The [`searcher`] makes those choices, and [`trace`]
//! reads a path off the totals.

mod best_first;
mod bound;
pub(crate) mod field;
pub(crate) mod graph;
mod queue;
pub(crate) mod searcher;
mod steps;
mod total;
pub(crate) mod trace;
