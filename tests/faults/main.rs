//! Damaged, replaced and old table files. The damage is done to the files in tests/golden.
//!
//! `-- --skip heavy` leaves out the tests that are slow without optimisation.

mod allocations;
mod fresh;
mod golden;
mod image;
#[path = "../it/reference.rs"]
mod reference;
mod refused;
mod replaced;
mod resealed;
mod structure;
mod wrong_entries;
