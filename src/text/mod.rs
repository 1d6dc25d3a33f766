//! Squares, boards and queries from text, for every front end. Nothing here opens a file.

mod board;
#[cfg(feature = "bake")]
pub(crate) mod csv;
#[cfg(feature = "bake")]
pub(crate) mod decode;
pub(crate) mod line;
pub(crate) mod lines;
pub(crate) mod map;
pub(crate) mod notation;
pub(crate) mod number;
pub(crate) mod square;
#[cfg(feature = "bake")]
pub(crate) mod square_list;
