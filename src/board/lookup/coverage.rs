//! Which boards a table covers, and which table a board needs.

use std::fmt;

use super::table::Table;
use crate::error::{Error, Remedy};
use crate::format::grid::{MAX_LIMIT, RIDER_RECTANGLES};
use crate::model::map::Map;
use crate::model::piece::Piece;

/// What one table of a file covers.
#[derive(Clone)]
pub struct TableInfo {
    piece: Piece,
    limit: u32,
    rectangle_limit: Option<u32>,
    byte_len: usize,
}

impl TableInfo {
    /// Describes the one or two sections of a table. The first has the higher limit.
    pub(crate) fn new(sections: &[Table]) -> Self {
        let (first, last) = (&sections[0].layout, sections[sections.len() - 1].layout.shape);
        Self {
            piece: first.piece.clone(),
            limit: first.shape.limit,
            rectangle_limit: last.rectangles.then_some(last.limit),
            byte_len: sections.iter().map(|section| section.layout.byte_len).sum(),
        }
    }

    /// The piece.
    pub fn piece(&self) -> &Piece {
        &self.piece
    }

    /// The most rows, and columns, of a board.
    pub fn limit(&self) -> u32 {
        self.limit
    }

    /// Whether it covers every rectangle up to the limit. If not, it covers the square boards, and
    /// the rectangles up to [`TableInfo::rectangle_limit`].
    pub fn covers_rectangles(&self) -> bool {
        self.rectangle_limit == Some(self.limit)
    }

    /// The most rows, and columns, of a board that is not square: the limit, and for a rider at
    /// most 32. It is `None` for a rider's table from an older release, which has no such boards.
    pub fn rectangle_limit(&self) -> Option<u32> {
        self.rectangle_limit
    }

    /// The bytes that it takes in the file.
    pub fn byte_len(&self) -> usize {
        self.byte_len
    }
}

impl fmt::Display for TableInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let boards = if self.covers_rectangles() { "all" } else { "square" };
        write!(f, "the {} on {boards} boards up to {1}x{1}", self.piece, self.limit)?;
        match self.rectangle_limit {
            Some(side) if side < self.limit => write!(f, " and all boards up to {side}x{side}"),
            _ => Ok(()),
        }
    }
}

impl fmt::Debug for TableInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TableInfo({self})")
    }
}

/// For an error, after "it needs": the table that would cover this map, or why there is none.
pub(crate) fn what_would_cover(piece: &Piece, map: &Map) -> String {
    let size = map.board().size().filter(|&(rows, cols)| rows.max(cols) <= MAX_LIMIT.into());
    match size {
        None => format!("a search, since tables end at {MAX_LIMIT}x{MAX_LIMIT}"),
        Some(_) if map.wall_count() > 0 => "a map baked with these walls".into(),
        Some((rows, cols))
            if piece.is_rider() && rows != cols && rows.max(cols) > RIDER_RECTANGLES.into() =>
        {
            let side = RIDER_RECTANGLES;
            format!("a search, since past {side}x{side} a rider's table covers only square boards")
        }
        Some((rows, cols)) => {
            format!("a new table for the {piece} with a limit of at least {}", rows.max(cols))
        }
    }
}

/// The error of a solver that may only read tables.
pub(crate) fn search_ruled_out(piece: &Piece, map: &Map, needed: &str) -> Error {
    let walls = if map.wall_count() > 0 { " with walls" } else { "" };
    Error::limit(format!(
        "no table covers the {piece} on this board{walls} (it needs {needed}), and a search is \
         ruled out"
    ))
    .avoided_by(Remedy::AllowSearch)
}
