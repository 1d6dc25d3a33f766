//! Matrices, paths and goals.

mod routes;
mod straight;
