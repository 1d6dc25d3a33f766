//! O(1) reads over validated bytes.

pub(crate) mod baked;
pub(crate) mod baked_costs;
pub(crate) mod bound;
mod classes;
pub(crate) mod coverage;
#[cfg(target_arch = "x86_64")]
mod gather;
pub(crate) mod goal;
mod labels;
pub(crate) mod matrix;
pub(crate) mod route;
mod slices;
pub(crate) mod storage;
pub(crate) mod table;
pub(crate) mod tables;
#[cfg(test)]
mod tests;
pub(crate) mod weighted;
