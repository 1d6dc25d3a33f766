//! Live search, for what no table covers.

pub(crate) mod answer;
mod bounds;
pub(crate) mod budget;
mod dice;
pub(crate) mod far;
pub(crate) mod field;
pub(crate) mod formula;
pub(crate) mod grid;
pub(crate) mod plain;
pub(crate) mod rays;
pub(crate) mod sparse;
pub(crate) mod walk;
