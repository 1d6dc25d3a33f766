//! Tables for maps with fixed walls.
//!
//! A small map gets a dense table. A larger one is cut in two by a few squares, the hubs, and each
//! part is cut again. A square's label is its distances to the hubs of every region that holds it.
//! This is hierarchical cut labelling (Farhan, Koehler and others).
//!
//! Seen from most squares, a stretch of hubs looks as it does from a neighbour, only farther off.
//! So a label stores the distance to the nearest hub, and the number of a shared pattern that
//! gives the rest.
//!
//! With costs or one-way moves, the same cuts are made in the graph that joins two squares if a
//! move leads either way. Only the labels differ: see `weighted`.

mod assemble;
pub(crate) mod baker;
mod cut;
mod dense;
mod hubs;
mod region;
mod survey;
mod tree;
mod weighted;
mod weights;
