//! The same calls, compiled for this checkout and for the release.

#![allow(clippy::duplicate_mod, reason = "each copy is for another crate")]

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The wazir without costs.
    Moves,
    /// The king that cuts no corners, whose diagonals cost √2.
    Sqrt2,
    /// The wazir, on squares that cost from 1 to 9.
    Random,
    /// The wazir on rows and columns of alternate directions, where the wrong way costs 3.
    Lanes,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Moves, Self::Sqrt2, Self::Random, Self::Lanes];
}

#[path = "."]
pub mod new {
    use ::hoptable as lib;
    mod calls;
    pub use calls::*;
    mod pibt {
        include!(concat!(env!("CARGO_MANIFEST_DIR"), "/target/pibt.rs"));
    }
}

#[path = "."]
pub mod old {
    use ::release as lib;
    mod calls;
    pub use calls::*;
    mod pibt {
        include!(concat!(env!("CARGO_MANIFEST_DIR"), "/target/pibt.rs"));
    }
}

impl new::Table {
    /// The release has no slice of costs.
    pub fn slice(&self, queries: &[[u32; 4]]) {
        let (moves, costs) = self.room_for(queries.len());
        self.moves
            .iter()
            .for_each(|baked| baked.distances(queries, &mut moves.borrow_mut()).unwrap());
        self.costs
            .iter()
            .for_each(|baked| baked.distances(queries, &mut costs.borrow_mut()).unwrap());
    }
}
