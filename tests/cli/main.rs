//! The hoptable program, run as a user runs it.

mod batch;
mod cases;
mod distance;
mod pictures;
mod maps;
mod export;
mod help;
mod pieces;
mod program;
mod search;
mod tables;
