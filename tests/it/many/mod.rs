//! Matrices, paths and goals.

mod goals;
mod matrices;
mod routes;
mod straight;
