//! Making the labels of a graph.
//!
//! [`cut`] splits a [`region`] by a few hubs, and [`hubs`] sorts those into groups. Neither reads a
//! weight: with costs or one-way moves, they cut the graph that joins two vertices if a move leads either
//! way. Then [`unweighted`] or [`weighted`] labels the region for each group. [`tree`] does that for all
//! regions on all cores, and [`survey`] for a few, to judge the memory that it will take.

pub(crate) mod cut;
pub(crate) mod hubs;
pub(crate) mod region;
pub(crate) mod survey;
pub(crate) mod tree;
mod unweighted;
mod weighted;
pub(crate) mod weights;
