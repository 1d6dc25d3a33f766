//! The library, checked through its public API against plain searches and outside answers.

#[cfg(all(feature = "bake", feature = "builtin"))]
mod api;
#[cfg(feature = "bake")]
mod bake_budget;
#[cfg(feature = "bake")]
mod baked;
mod cases;
mod costs;
#[cfg(feature = "count")]
mod counts;
mod dijkstra;
mod fallbacks;
mod files;
mod infinite;
#[cfg(feature = "bake")]
mod labels;
#[cfg(feature = "level")]
mod level;
#[cfg(feature = "bake")]
mod many;
mod maps;
mod named;
mod notation;
mod occupancy;
mod pieces;
mod reference;
mod search;
mod slices;
mod support;
mod tables;
