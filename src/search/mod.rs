//! Live search, for what no table covers.

pub(crate) mod plain;
