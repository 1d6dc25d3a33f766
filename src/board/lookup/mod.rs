//! O(1) reads of the tables for empty boards.

pub(crate) mod bound;
mod classes;
pub(crate) mod coverage;
#[cfg(target_arch = "x86_64")]
mod gather;
mod slices;
pub(crate) mod table;
#[cfg(test)]
mod tests;
