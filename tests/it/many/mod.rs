//! Matrices, paths and goals.
