//! Least costs against the reference Dijkstra search.

mod exactness;
mod official;
mod refusals;
mod scene;
mod searched;
