//! The pieces that have names.

use std::str::FromStr;

use super::moves::{Move, Offset, UNLIMITED, all_directions};
use super::piece::Piece;
use crate::error::{Error, Result, quoted};

const NAMES: [(&str, Offset, u32); 2] = [("knight", (1, 2), 1), ("bishop", (1, 1), UNLIMITED)];

impl FromStr for Piece {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Some(&(name, atom, range)) =
            NAMES.iter().find(|(name, ..)| name.eq_ignore_ascii_case(text.trim()))
        else {
            return Err(Error::input(format!(
                "unknown piece {}: try knight or bishop",
                quoted(text)
            )));
        };
        Self::new(
            name,
            all_directions(atom).into_iter().map(|step| Move::new(step, range)).collect(),
        )
    }
}
