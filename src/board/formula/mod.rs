//! Distances with no table and no search, on boards with no walls.
//!
//! | Module | Piece | Board |
//! |---|---|---|
//! | [`periodic`] | a leaper | infinite |
//! | [`finite`] | a leaper; a piece that rides like a rook or a bishop | large; any |

pub(crate) mod cone;
pub(crate) mod finite;
pub(crate) mod periodic;

/// What a method that may fail to decide has found of a distance.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    Moves(u64),
    Unreachable,
    /// Another method has to answer.
    Unknown,
}

impl Verdict {
    /// The distance, if there is known to be one.
    pub fn moves(self) -> Option<u64> {
        if let Self::Moves(moves) = self { Some(moves) } else { None }
    }
}
