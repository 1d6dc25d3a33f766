//! A small map's table: every pair of open squares.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::assemble::write_squares;
use super::region::open_squares;
use crate::error::Result;
use crate::format::baked::{self, Sizes};
use crate::generate::stop::Stop;
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::tiling::Tiling;
use crate::search::field::FieldOptions;
use crate::search::grid::searcher::Searcher;
use crate::search::meter::Meter;

/// The bytes of the table and its file, at two for a pair in each. And those of one thread's
/// searcher: a field at four a square, and grids of bits within two more.
pub(super) fn memory_usage(area: u64, open: u64) -> (u64, u64) {
    (2 * 2 * open * open, (4 + 2) * area)
}

pub(super) fn file(
    piece: &Piece,
    map: &Map,
    tiling: Tiling,
    sizes: Sizes,
    progress: &(dyn Fn(f64) + Sync),
    stop: &Stop,
) -> Result<Vec<u8>> {
    let (open, done) = (open_squares(map, tiling), AtomicUsize::new(0));
    let mut distances = vec![0; open.len() * open.len()];
    let rows = distances.par_chunks_mut(open.len().max(1)).zip(&open);
    // Each share of the rows gets a searcher, whose scratch space is as large as the board.
    rows.with_min_len(256).try_for_each_init(Searcher::default, |searcher, (row, &from)| {
        let (area, options) = ((tiling.whole(), tiling), FieldOptions::new());
        let field =
            searcher.field((piece, map, &Meter::default()), area, &[from.into()], options, None);
        for (moves, &to) in row.iter_mut().zip(&open) {
            *moves = field.get(to).map_or(u16::MAX, |moves| moves as u16);
        }
        progress((done.fetch_add(1, Relaxed) + 1) as f64 / open.len() as f64);
        stop.check()
    })?;

    let is_small = distances.iter().all(|&moves| moves < u8::MAX.into() || moves == u16::MAX);
    let width = if is_small { 1 } else { 2 };
    let sizes =
        Sizes { dense_width: width as u8, record_bytes: sizes.open * width as u32, ..sizes };
    Ok(baked::file(piece, sizes, |[squares, records, ..]| {
        write_squares(map, sizes, squares);
        for (bytes, moves) in records.chunks_exact_mut(width).zip(&distances) {
            bytes.copy_from_slice(&moves.to_le_bytes()[..width]);
        }
    }))
}
