//! Empty boards: making their tables, reading those, and the formulas that need none.

pub(crate) mod formula;
pub(crate) mod generate;
pub(crate) mod lookup;
