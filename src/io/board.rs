//! Boards: `8`, `6x9` or `infinite`.

use std::str::FromStr;

use super::number::{integer, is_integer};
use crate::error::{Error, Result, quoted};
use crate::model::board::Board;

/// Reads a side (`8`), rows × columns (`6x9`) or `infinite`.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Ok(side) = text.parse() {
            return with_sides(side, side);
        }
        let text = text.trim();
        if text.eq_ignore_ascii_case("infinite") {
            return Ok(Self::INFINITE);
        }
        let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let (rows, cols) = (rows.trim(), cols.trim());
        if !is_integer(rows) || !is_integer(cols) {
            return Err(Error::input(format!(
                "{} is not a board: write a side such as 8, rows x columns such as 6x9, or infinite",
                quoted(text)
            )));
        }
        with_sides(integer(rows)?, integer(cols)?)
    }
}

/// The board with sides as they were written, sign and all.
#[inline]
pub(super) fn with_sides(rows: i64, cols: i64) -> Result<Board> {
    match (u64::try_from(rows), u64::try_from(cols)) {
        (Ok(rows), Ok(cols)) => Board::new(rows, cols),
        _ => Err(negative_side(rows, cols)),
    }
}

#[cold]
fn negative_side(rows: i64, cols: i64) -> Error {
    Error::input(format!("a {rows}x{cols} board has a negative side: each must be at least 1"))
}
