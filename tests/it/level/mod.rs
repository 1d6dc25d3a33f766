//! A level's every query, through edits, against the plain searches.

mod changing;
mod equal;
mod extremes;
mod mend;
mod nearest;
mod queries;
mod rent;
mod walled;
pub mod world;
