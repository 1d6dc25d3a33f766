//! The domain: squares, boards, walls and pieces.

pub(crate) mod board;
pub(crate) mod map;
pub(crate) mod moves;
mod names;
pub(crate) mod piece;
pub(crate) mod square;
pub(crate) mod tiling;
