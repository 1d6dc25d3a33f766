//! Live search, for what no table covers.

pub(crate) mod answer;
mod bounds;
pub(crate) mod budget;
pub(crate) mod costs;
pub(crate) mod field;
pub(crate) mod grid;
pub(crate) mod meter;
pub(crate) mod straighten;
pub(crate) mod unbounded;
pub(crate) mod walk;
