//! Matrices, paths and goals.

mod routes;
