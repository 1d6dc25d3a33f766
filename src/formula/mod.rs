//! Distances with no table and no search.

pub(crate) mod cone;
pub(crate) mod finite;
pub(crate) mod periodic;
