//! Live search, for what no table covers.

pub(crate) mod budget;
pub(crate) mod plain;
