//! A level's every query, through edits, against the plain searches.

mod equal;
mod mend;
mod nearest;
mod queries;
pub mod world;
