//! Matrices, paths and goals.

mod goals;
mod routes;
mod straight;
