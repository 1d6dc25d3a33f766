//! From labels to the arrays of a table.

use std::collections::HashMap;

use super::labels::{Labels, Reach};
use crate::format::grid::{Grid, NO_PATH, Overhang, Span, Width};
use crate::model::moves::Offset;
use crate::model::piece::Piece;

type OverhangList = Vec<(Overhang, u16)>;

const FITS_ANYWHERE: Overhang = [0; 4];

pub(super) fn pack(piece: &Piece, mut labels: Labels) -> Grid {
    let shape = labels.shape;
    let small = labels.first.iter().all(|&first| first <= Width::One.unreachable());
    let width = if small { Width::One } else { Width::Two };
    let mut cells: Box<[u8]> = vec![0; shape.cell_count() * width as usize].into();
    let (mut spans, mut heads) = (Vec::new(), Vec::new());
    // The unlisted cells inside a span point at this first list.
    let mut entries: OverhangList = vec![(FITS_ANYWHERE, 0)];
    let mut known: HashMap<OverhangList, u32> = HashMap::new();

    let cols = shape.extent(1);
    for row in 0..shape.extent(0) {
        let mut span = Span { first_col: 0, cols: 0, start: heads.len() as u32 };
        for col in 0..cols {
            let index = row * cols + col;
            let first = labels.first[index];
            let mut cell = if first == 0 { width.unreachable() } else { first - 1 };
            if labels.newest[index] != 0 {
                let at = (row as i32 - shape.origin(0) as i32, col as i32 - shape.origin(1) as i32);
                if !labels.covers(index, Reach::NONE.including(at), first - 1, true) {
                    cell |= width.listed() | width.listed_on_squares();
                } else if shape.rectangles {
                    cell |= width.listed();
                }
                if cell & width.listed() != 0 {
                    if span.cols == 0 {
                        span.first_col = col as u16;
                    }
                    span.cols = col as u16 - span.first_col + 1;
                    heads.resize(span.start as usize + usize::from(span.cols) - 1, 0);
                    heads.push(*known.entry(list(&labels, index, at)).or_insert_with_key(|list| {
                        entries.extend(list);
                        (entries.len() - list.len()) as u32
                    }));
                }
            }
            cells[index * width as usize] = cell as u8;
            if !small {
                cells[index * 2 + 1] = (cell >> 8) as u8;
            }
        }
        spans.push(span);
    }
    Grid { piece: piece.clone(), shape, width, cells: cells.into(), spans, heads, entries }
}

/// A displacement's overhangs and extra moves, fewest moves first, closed by one that always fits.
fn list(labels: &Labels, index: usize, at: Offset) -> OverhangList {
    let base = labels.first[index] - 1;
    let mut all: OverhangList =
        labels.stored(index).map(|label| (label.reach.overhang(at), label.level - base)).collect();
    all.push((FITS_ANYWHERE, NO_PATH));
    all.sort_unstable_by_key(|&(overhang, extra)| (extra, overhang.iter().sum::<u16>(), overhang));
    let mut list = OverhangList::new();
    for (overhang, extra) in all {
        if !list.iter().any(|(earlier, _)| (0..4).all(|side| earlier[side] <= overhang[side])) {
            list.push((overhang, extra));
        }
    }
    list
}
