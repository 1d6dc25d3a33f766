//! Finding wrong answers in a file whose checksums are right.

mod costs;
mod dijkstra;
mod labels;
mod plain;

use crate::baked::table::MapTable;
use crate::board::generate::cost::{self, Cost};
use crate::board::generate::generator;
use crate::board::lookup::bound::Lookup;
use crate::board::lookup::table::Table;
use crate::error::{Error, Result};
use crate::model::board::{Board, OffBoard};
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::tables::Tables;

/// Every pair of squares is compared on boards up to this side.
const EXHAUSTIVE_SIDE: u32 = 10;

/// The sources that are tried on a map with labels.
const BAKED_SOURCES: usize = 8;

impl Tables {
    /// Checks that every entry is right, and says how many distances it compared. Opening the file
    /// has already checked its checksums and structure.
    ///
    /// A table for empty boards is generated again and compared, which takes as long as it did
    /// the first time. A baked map's labels are proved against the map. Each is also compared with
    /// a plain search: every pair on small boards and in dense tables, and from a few squares otherwise.
    pub fn verify(&self) -> Result<u64> {
        let grids = self.grids.iter().map(verify_grid);
        grids.chain(self.baked.as_deref().map(verify_baked)).sum()
    }
}

fn verify_grid(table: &Table) -> Result<u64> {
    let limit = table.layout.shape.limit;
    compare_with_a_fresh_one(table)?;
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
        let (piece, map) = (&table.layout.piece, Map::new(board));
        for from in sources {
            compared += compare(piece, &map, from.into(), |to| lookup.distance(from, to))?;
        }
    }
    Ok(compared)
}

fn compare_with_a_fresh_one(table: &Table) -> Result<()> {
    let (piece, stored) = (&table.layout.piece, table.layout.shape);
    let shape = generator::shape(piece, stored.limit, stored.rectangles);
    if shape.folded != stored.folded {
        return Err(Error::damaged(format_args!(
            "the {piece}'s table is folded along the wrong axes"
        )));
    }
    let generate = |_| Table::generated(piece, shape.limit, shape.rectangles, Cost::CEILING);
    let fresh = cost::estimate(piece, shape).ok().and_then(generate).ok_or_else(|| {
        Error::damaged(format_args!("the {piece}'s table is too costly to have been generated"))
    })?;
    let Some((rows, cols)) = table.first_difference(&fresh) else { return Ok(()) };
    Err(Error::damaged(format_args!(
        "the {piece}'s entry for {rows} rows down and {cols} columns right is wrong"
    )))
}

fn verify_baked(table: &MapTable) -> Result<u64> {
    let (ground, map) = (&table.ground, table.walls());
    let open = Vec::from_iter(ground.grid.whole().squares().filter(|&at| map.is_open(at)));
    if let Some(costs) = &ground.costs {
        return costs::verify(table, costs, &open);
    }
    let mut checked = labels::prove(table, &open)?;
    for from in sources(table, &open) {
        checked += compare(&ground.piece, map, from, |to| Ok(table.moves(from, to)))?;
    }
    Ok(checked)
}

/// The open squares from which a baked map is compared with a search.
fn sources(table: &MapTable, open: &[Square]) -> impl Iterator<Item = Square> {
    let apart = if table.labelled().is_some() { open.len() / BAKED_SOURCES + 1 } else { 1 };
    open.iter().copied().step_by(apart)
}

/// Compares the distances from one square, and says how many those are.
fn compare(
    piece: &Piece,
    map: &Map,
    from: Square,
    distance: impl Fn(Square) -> Result<Option<u32>, OffBoard>,
) -> Result<u64> {
    let (board, expected) = (map.board(), plain::distances(piece, map, from));
    let cols = board.size().map_or(1, |(_, cols)| cols as i64);
    for (at, &expected) in (0..).zip(&expected) {
        let to = Square::new(at / cols, at % cols);
        let found = distance(to)?;
        if found != expected {
            let [found, expected] = [found, expected].map(|moves| moves.map_or(-1, i64::from));
            return Err(Error::damaged(format_args!(
                "for the {piece} from {from} to {to} on the {board} board it gives {found}, and a \
                 search gives {expected}"
            )));
        }
    }
    Ok(expected.len() as u64)
}
