//! Damaged, replaced and old table files. The damage is done to the files in tests/golden.
//!
//! `-- --skip heavy` leaves out the tests that are slow without optimisation.

mod allocations;
#[path = "../it/dijkstra.rs"]
#[allow(dead_code, reason = "tests/it uses all of it")]
mod dijkstra;
mod fresh;
mod golden;
mod golden_costs;
mod image;
#[path = "../it/reference.rs"]
mod reference;
mod refused;
mod replaced;
mod resealed;
mod structure;
mod wrong_entries;
