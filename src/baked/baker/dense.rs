//! A small map's table: every pair of open squares.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::graph::open_squares;
use crate::error::Result;
use crate::format::baked::dense;
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::tiling::Tiling;
use crate::search::field::{FieldOptions, Until};
use crate::search::grid::searcher::Searcher;
use crate::search::meter::Meter;
use crate::stop::Stop;

pub(super) fn file(
    piece: &Piece,
    map: &Map,
    tiling: Tiling,
    progress: &(dyn Fn(f64) + Sync),
    stop: &Stop,
) -> Result<Vec<u8>> {
    let (open, done) = (open_squares(map, tiling), AtomicUsize::new(0));
    let mut distances = vec![0; open.len() * open.len()];
    let rows = distances.par_chunks_mut(open.len().max(1)).zip(&open);
    // Each share of the rows gets a searcher, whose scratch space is as large as the board.
    rows.with_min_len(256).try_for_each_init(Searcher::default, |searcher, (row, &from)| {
        let (area, options) = ((tiling.whole(), tiling), FieldOptions::new());
        let field = searcher.field(
            (piece, map, &Meter::default()),
            area,
            &[from.into()],
            options,
            Until::End,
        );
        for (moves, &to) in row.iter_mut().zip(&open) {
            *moves = field.get(to).map_or(u16::MAX, |moves| moves as u16);
        }
        progress((done.fetch_add(1, Relaxed) + 1) as f64 / open.len() as f64);
        stop.check()
    })?;
    Ok(dense::file(piece, map, &distances))
}
