//! The hoptable program, run as a user runs it.

mod baked;
mod batch;
mod batch_files;
mod cases;
mod costs;
mod csv_files;
#[cfg(unix)]
mod destinations;
mod distance;
mod export;
#[cfg(unix)]
mod faults;
mod help;
mod images;
#[cfg(unix)]
mod in_use;
mod info;
mod inputs;
mod legends;
mod maps;
mod matrix;
mod members;
mod nearest;
mod pictures;
mod pieces;
mod program;
mod ros;
mod savings;
mod search;
#[cfg(feature = "serve")]
mod serve;
mod tables;
