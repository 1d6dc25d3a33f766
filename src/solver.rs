//! Picks table, formula or search.

use crate::error::{Error, Result};
use crate::generate::periodic::Periodic;
use crate::lookup::table::{Axis, Table};
use crate::lookup::tables::Tables;
use crate::model::map::{MAX_GRID_SQUARES, Map};
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::search::plain;

/// Answers any query, from a table where one covers it and otherwise by formula or search.
///
/// Keep one for many queries, and one for each thread: it reuses what it has worked out.
#[derive(Default)]
pub struct Solver {
    tables: Vec<Tables>,
    table_only: bool,
    current: Option<Prepared>,
}

/// What is known about the piece of the last query.
struct Prepared {
    piece: Piece,
    tables: Vec<Table>,
    has_builtin: bool,
    periodic: Option<Periodic>,
}

/// A distance, and how it was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    distance: Option<u64>,
    method: Method,
}

/// How an answer was found. Every method is exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Read from a table.
    Table,
    /// Worked out in O(1).
    Formula,
    /// Searched for.
    Search,
}

impl Answer {
    /// The least number of moves, or `None` if the target cannot be reached.
    pub fn distance(&self) -> Option<u64> {
        self.distance
    }

    /// How it was found.
    pub fn method(&self) -> Method {
        self.method
    }
}

impl Method {
    /// `table`, `formula` or `search`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Table => "table",
            Self::Formula => "formula",
            Self::Search => "search",
        }
    }
}

impl Solver {
    /// A solver over the built-in tables, if the crate has them.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds tables. They are tried in the order given, before the built-in ones.
    #[must_use]
    pub fn with_tables(mut self, tables: Tables) -> Self {
        self.tables.push(tables);
        self.current = None;
        self
    }

    /// Whether to refuse a query that would need a search.
    #[must_use]
    pub fn table_only(mut self, table_only: bool) -> Self {
        self.table_only = table_only;
        self
    }

    /// The least number of moves between two squares.
    pub fn distance(
        &mut self,
        piece: &Piece,
        map: &Map,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<Answer> {
        let (board, from, to) = (map.board(), from.into(), to.into());
        board.check(from)?;
        board.check(to)?;
        if map.is_blocked(from) || map.is_blocked(to) {
            return Ok(Answer { distance: None, method: Method::Formula });
        }
        let prepared = match &mut self.current {
            Some(prepared) if prepared.piece == *piece => prepared,
            other => other.insert(Prepared {
                piece: piece.clone(),
                tables: self.tables.iter().flat_map(|tables| tables.serving(piece)).collect(),
                has_builtin: false,
                periodic: None,
            }),
        };
        if map.wall_count() == 0 {
            loop {
                for table in &prepared.tables {
                    if let Some((rows, cols)) = table.covers(board) {
                        let moves = table.distance(
                            Axis { from: from.row as u32, to: to.row as u32, side: rows },
                            Axis { from: from.col as u32, to: to.col as u32, side: cols },
                        );
                        return Ok(Answer {
                            distance: moves.map(u64::from),
                            method: Method::Table,
                        });
                    }
                }
                if std::mem::replace(&mut prepared.has_builtin, true) {
                    break;
                }
                #[cfg(feature = "builtin")]
                prepared.tables.extend(Tables::builtin().serving(piece));
            }
            if board.size().is_none() {
                let displacement = (to.row - from.row, to.col - from.col);
                if piece.is_rider() {
                    let (rows, cols) = (displacement.0.abs(), displacement.1.abs());
                    let moves = if rows == cols { u64::from(rows != 0) } else { 2 };
                    let distance = ((rows + cols) % 2 == 0).then_some(moves);
                    return Ok(Answer { distance, method: Method::Formula });
                }
                if prepared.periodic.is_none() {
                    prepared.periodic = Periodic::new(&piece.hops(u32::MAX));
                }
                if let Some(periodic) = &prepared.periodic {
                    let distance = periodic.distance(displacement);
                    return Ok(Answer { distance, method: Method::Formula });
                }
            }
        }
        if self.table_only {
            return Err(Error::limit(format!(
                "no table covers this query for the {piece} on the {board} board, and a search is ruled out (--table-only)"
            )));
        }
        let Some((_, cols)) = map.grid_size() else {
            return Err(Error::limit(format!(
                "the {board} board is too large to search: the limit is {MAX_GRID_SQUARES} squares"
            )));
        };
        let moves = plain::distances(piece, map, from)[to.row as usize * cols + to.col as usize];
        Ok(Answer { distance: moves.map(u64::from), method: Method::Search })
    }
}
