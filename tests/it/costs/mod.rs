//! Least costs against the reference Dijkstra search.

#[cfg(feature = "bake")]
mod baked;
mod exactness;
#[cfg(feature = "level")]
mod floats;
mod official;
mod refusals;
pub mod scene;
mod searched;
