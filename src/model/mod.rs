//! The domain: squares, boards, walls and pieces.

pub(crate) mod board;
pub(crate) mod costs;
pub(crate) mod lists;
pub(crate) mod map;
pub(crate) mod moves;
pub(crate) mod number;
pub(crate) mod piece;
pub(crate) mod quadtree;
pub(crate) mod square;
pub(crate) mod stamp;
pub(crate) mod tiling;
pub(crate) mod vector;
pub(crate) mod window;
