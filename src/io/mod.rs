//! Squares, boards, queries and maps from text, arrays and images; and opening and replacing files.
//! Only [`files`] and [`publish`] touch the file system.

mod access;
mod board;
#[cfg(feature = "bake")]
pub(crate) mod csv;
#[cfg(feature = "bake")]
pub(crate) mod decode;
#[cfg(feature = "bake")]
pub(crate) mod files;
pub(crate) mod line;
pub(crate) mod lines;
pub(crate) mod map;
pub(crate) mod notation;
pub(crate) mod number;
pub(crate) mod publish;
pub(crate) mod square;
#[cfg(feature = "bake")]
pub(crate) mod square_list;
