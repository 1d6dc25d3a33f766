//! Binding: turning a table and a board into three arrays that answer without a branch.
//!
//! Every query reads `cells[rows[r0, r1] + cols[c0, c1]]`. On a large board the two index arrays
//! depend on the displacement alone, and point into the table itself. On a small one, where the
//! edges matter too often for a rare slow path, they sort each (from, to) pair into a class, and
//! the cells hold the answer for each pair of classes.

use super::table::{Axis, Placement, Table};

/// Classes are made for boards whose two axes have at most this many (from, to) pairs together.
const MAX_PAIRS: u32 = 2 * 128 * 128;

/// The most answers that binding works out ahead.
const MAX_ANSWERS: usize = 5 << 20;

/// Up to this many squares each pair is its own class, so that slices need no index arrays.
const MAX_DENSE_SQUARES: u32 = 256;

/// Byte offsets into the cells, found at `start + from · stride + to`.
pub(super) struct Index {
    pub offsets: Vec<u32>,
    pub start: usize,
    pub stride: isize,
}

/// The answers of one board. The largest value of their width is "unreachable".
pub(super) struct Answers {
    /// Followed by three bytes of slack.
    pub cells: Vec<u8>,
    pub width: usize,
    /// Whether the order of the cells is (from row, to row, from column, to column).
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    pub dense: bool,
}

/// The index arrays into the table's own cells.
pub(super) fn in_place(table: &Table, sides: [u32; 2]) -> [Index; 2] {
    let width = table.layout.width as usize;
    let strides = [table.layout.shape.extent(1) * width, width];
    [0, 1].map(|axis| {
        let offset = |pair: Axis| (table.placement(axis, pair).place * strides[axis]) as u32;
        let offsets = displacements(sides[axis]).map(offset).collect();
        Index { offsets, start: sides[axis] as usize - 1, stride: -1 }
    })
}

/// One pair for each displacement along an axis, from the lowest.
fn displacements(side: u32) -> impl Iterator<Item = Axis> {
    (0..2 * side - 1).map(move |at| Axis {
        from: (side - 1).saturating_sub(at),
        to: at.saturating_sub(side - 1),
        side,
    })
}

/// The classes and their answers, if the board is small enough.
pub(super) fn classified(table: &Table, sides: [u32; 2]) -> Option<([Index; 2], Answers)> {
    if sides[0].pow(2) + sides[1].pow(2) > MAX_PAIRS {
        return None;
    }
    let (mask, dense) =
        (table.overhang_mask(sides[0], sides[1]), sides[0] * sides[1] <= MAX_DENSE_SQUARES);
    let needs = margins_that_matter(table, sides, mask);
    let [rows, cols] = [0, 1].map(|axis| Classes::new(table, axis, sides[axis], &needs[axis]));
    if rows.members.len() * cols.members.len() > MAX_ANSWERS {
        return None;
    }
    let mut found = Vec::with_capacity(rows.members.len() * cols.members.len());
    for &row in &rows.members {
        let answers = cols.members.iter().map(|&col| table.distance_with_margins(row, col, mask));
        found.extend(answers.map(|moves| moves.map_or(u16::MAX, |moves| moves as u16)));
    }
    let (mut classes, mut per_row) = ([rows.of_pair, cols.of_pair], cols.members.len());
    if dense {
        let line =
            |&row: &u32| classes[1].iter().map(move |&col| row as usize * per_row + col as usize);
        found = classes[0].iter().flat_map(line).map(|at| found[at]).collect();
        classes = sides.map(|side| (0..side * side).collect());
        per_row = classes[1].len();
    }

    let small = found.iter().all(|&moves| moves < u8::MAX.into() || moves == u16::MAX);
    let (mut cells, width): (Vec<u8>, usize) = if small {
        (found.iter().map(|&moves| moves as u8).collect(), 1)
    } else {
        (found.iter().flat_map(|moves| moves.to_le_bytes()).collect(), 2)
    };
    cells.extend([0; 3]);
    let index = [(0, per_row * width), (1, width)].map(|(axis, stride): (usize, usize)| Index {
        offsets: classes[axis].iter().map(|&class| class * stride as u32).collect(),
        start: 0,
        stride: sides[axis] as isize,
    });
    Some((index, Answers { cells, width, dense }))
}

/// For each place along each axis, the largest overhang that a list there asks for on this board.
fn margins_that_matter(table: &Table, sides: [u32; 2], mask: u16) -> [Vec<[u16; 2]>; 2] {
    let shape = table.layout.shape;
    let places = |axis: usize| {
        let (origin, side) = (shape.origin(axis), sides[axis] as usize);
        origin.saturating_sub(side - 1)..origin + side
    };
    let mut needs = [0, 1].map(|axis| vec![[0; 2]; shape.extent(axis)]);
    for row in places(0) {
        for col in places(1).filter(|&col| table.cell(row, col) & mask != 0) {
            let overhangs = table.list(row, col).0.iter().map(|&bytes| u64::from_le_bytes(bytes));
            for overhang in overhangs.take_while(|&overhang| overhang != 0) {
                for side in 0..4 {
                    let need = &mut needs[side / 2][[row, col][side / 2]][side % 2];
                    *need = (*need).max((overhang >> (16 * side)) as u16);
                }
            }
        }
    }
    needs
}

/// The (from, to) pairs of one axis, grouped by displacement and by margins up to what matters.
struct Classes {
    of_pair: Vec<u32>,
    members: Vec<Placement>,
}

impl Classes {
    fn new(table: &Table, axis: usize, side: u32, needs: &[[u16; 2]]) -> Self {
        let key = |pair: u32| {
            let Placement { place, margins } =
                table.placement(axis, Axis { from: pair / side, to: pair % side, side });
            let [before, after] = [0, 1].map(|end| margins[end].min(needs[place][end]));
            (place, before, after)
        };
        let keys: Vec<(usize, u16, u16)> = (0..side * side).map(key).collect();
        let mut distinct = keys.clone();
        distinct.sort_unstable();
        distinct.dedup();
        let class = |key: &(usize, u16, u16)| distinct.partition_point(|other| other < key) as u32;
        let member = |&(place, before, after)| Placement { place, margins: [before, after] };
        Self {
            of_pair: keys.iter().map(class).collect(),
            members: distinct.iter().map(member).collect(),
        }
    }
}
