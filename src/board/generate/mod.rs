//! Making tables for empty boards.
//!
//! Build scripts run this code unoptimised, so its inner loops index slices and inline by force
//! where iterators would read better.

mod clearance;
pub(crate) mod cost;
pub(crate) mod generator;
mod labels;
mod pack;
