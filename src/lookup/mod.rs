//! O(1) reads of the tables for empty boards.

pub(crate) mod bound;
mod classes;
pub(crate) mod coverage;
#[cfg(target_arch = "x86_64")]
mod gather;
mod slices;
pub(crate) mod table;
pub(crate) mod tables;
#[cfg(test)]
mod tests;
