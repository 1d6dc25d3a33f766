//! The library, checked through its public API against a plain BFS and outside answers.

#[cfg(all(feature = "bake", feature = "builtin"))]
mod api;
#[cfg(feature = "bake")]
mod baked;
mod cases;
mod fallbacks;
mod files;
mod infinite;
mod named;
mod notation;
mod pieces;
mod reference;
mod search;
mod slices;
mod support;
mod tables;
