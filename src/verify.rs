//! A table against plain BFS.

use crate::error::{Error, Result};
use crate::lookup::bound::Lookup;
use crate::lookup::table::Table;
use crate::lookup::tables::Tables;
use crate::model::board::Board;
use crate::model::map::Map;
use crate::model::square::Square;
use crate::search::plain;

/// Every pair of squares is compared on boards up to this side.
const EXHAUSTIVE_SIDE: u32 = 10;

impl Tables {
    /// Checks the answers against plain BFS, and says how many it compared. Opening the file has
    /// already checked its checksums and structure.
    ///
    /// It compares every pair of squares on small boards, and every target from the corners and
    /// the centre of the largest and of thin boards.
    pub fn verify(&self) -> Result<u64> {
        self.grids.iter().map(verify_grid).sum()
    }
}

fn verify_grid(table: &Table) -> Result<u64> {
    let limit = table.layout.shape.limit;
    let mut sides: Vec<u32> = (1..=EXHAUSTIVE_SIDE.min(limit)).chain([limit]).collect();
    sides.dedup();
    let mut compared = 0;
    for (rows, cols) in sides.iter().flat_map(|&rows| sides.iter().map(move |&cols| (rows, cols))) {
        let board = Board::new(rows.into(), cols.into())?;
        let Some(size) = table.covers(board) else { continue };
        let lookup = Lookup::new(size, table.clone());
        let sources: Vec<(u32, u32)> = if rows.max(cols) <= EXHAUSTIVE_SIDE {
            (0..rows * cols).map(|at| (at / cols, at % cols)).collect()
        } else {
            vec![(0, 0), (0, cols - 1), (rows - 1, 0), (rows - 1, cols - 1), (rows / 2, cols / 2)]
        };
        for from in sources {
            let expected = plain::distances(&table.layout.piece, &Map::new(board), from.into());
            for (at, &expected) in (0..).zip(&expected) {
                let to = (at / cols, at % cols);
                let found = lookup.distance(from, to)?;
                if found != expected {
                    let [found, expected] = [found, expected].map(|d| d.map_or(-1, i64::from));
                    let (piece, from, to) =
                        (&table.layout.piece, Square::from(from), Square::from(to));
                    return Err(Error::damaged(format_args!(
                        "for the {piece} from {from} to {to} on the {board} board it gives \
                         {found}, and a search gives {expected}"
                    )));
                }
            }
            compared += expected.len() as u64;
        }
    }
    Ok(compared)
}
