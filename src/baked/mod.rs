//! Maps with tables: squares as the vertices of labels, and totals as moves or costs.
//!
//! [`table::MapTable`] answers in totals, from labels or from a dense table. [`moves::Baked`] and
//! [`costs::BakedCosts`] are its two public faces.

#[cfg(feature = "level")]
pub(crate) mod baker;
mod bulk;
pub(crate) mod costs;
#[cfg(feature = "level")]
pub(crate) mod editable;
pub(crate) mod goal;
pub(crate) mod moves;
pub(crate) mod route;
pub(crate) mod table;
#[cfg(feature = "level")]
pub(crate) mod targets;
