//! What hoptable is measured against, each written to be as fast as its method allows.

use std::hint::black_box;

/// From row, from column, to row, to column.
pub type Query = [u32; 4];

pub const KNIGHT: [(i32, i32); 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

const UNREACHED: u16 = u16::MAX;

/// The textbook BFS, on a flat array, with its buffers kept between searches.
///
/// The tests' reference BFS also checks walls and follows every ray to its end, which would flatter us here.
#[derive(Default)]
pub struct Bfs {
    distances: Vec<u16>,
    queue: Vec<(i32, i32)>,
}

impl Bfs {
    /// The distance from `source` to every square of an empty square board, row by row.
    pub fn run(&mut self, side: u32, leaps: &[(i32, i32)], source: (i32, i32)) -> &[u16] {
        let Self { distances, queue } = self;
        let index = |(row, col): (i32, i32)| row as usize * side as usize + col as usize;
        distances.clear();
        distances.resize((side * side) as usize, UNREACHED);
        distances[index(source)] = 0;
        queue.clear();
        queue.push(source);
        let mut done = 0;
        while done < queue.len() {
            let from = queue[done];
            let moves = distances[index(from)] + 1;
            done += 1;
            for leap in leaps {
                let to = (from.0 + leap.0, from.1 + leap.1);
                if (to.0 as u32) < side && (to.1 as u32) < side && distances[index(to)] == UNREACHED
                {
                    distances[index(to)] = moves;
                    queue.push(to);
                }
            }
        }
        distances
    }

    /// As [`Bfs::run`], for a piece that may also ride.
    ///
    /// A ray ends at a square that is no farther than its start, since that square's own ray goes
    /// on from there. So each square is crossed once a direction. The search ends on a full board.
    pub fn run_with_rides(
        &mut self,
        side: u32,
        leaps: &[(i32, i32)],
        rides: &[(i32, i32)],
        source: (i32, i32),
    ) -> &[u16] {
        if rides.is_empty() {
            return self.run(side, leaps, source);
        }
        self.run(side, &[], source);
        let Self { distances, queue } = self;
        let index = |(row, col): (i32, i32)| row as usize * side as usize + col as usize;
        let on_board = |(row, col): (i32, i32)| (row as u32) < side && (col as u32) < side;
        let mut done = 0;
        while done < queue.len() && queue.len() < distances.len() {
            let from = queue[done];
            let moves = distances[index(from)] + 1;
            done += 1;
            for leap in leaps {
                let to = (from.0 + leap.0, from.1 + leap.1);
                if on_board(to) && distances[index(to)] == UNREACHED {
                    distances[index(to)] = moves;
                    queue.push(to);
                }
            }
            for step in rides {
                let mut to = (from.0 + step.0, from.1 + step.1);
                while on_board(to) && distances[index(to)] >= moves {
                    if distances[index(to)] == UNREACHED {
                        distances[index(to)] = moves;
                        queue.push(to);
                    }
                    to = (to.0 + step.0, to.1 + step.1);
                }
            }
        }
        distances
    }
}

#[inline(always)]
fn span(a: u32, b: u32) -> u32 {
    (a as i32).wrapping_sub(b as i32).unsigned_abs()
}

/// Reads `array[|rows| * stride + |cols|]` for each query, with no check of any kind.
///
/// # Safety
///
/// Every coordinate is below `stride`, and `array` holds `stride` × `stride` entries.
#[inline(never)]
pub unsafe fn bare_reads(array: &[u16], stride: usize, queries: &[Query]) {
    for &[a, b, c, d] in queries {
        let index = span(a, c) as usize * stride + span(b, d) as usize;
        // SAFETY: both spans are below `stride`, by the caller's promise.
        black_box(u32::from(unsafe { *array.get_unchecked(index) }));
    }
}

/// The knight's distance on a board without edges, free of branches so that it vectorises.
#[inline(always)]
#[allow(clippy::manual_div_ceil)]
fn closed_form(queries: &[Query], out: &mut [i32]) {
    for (&[a, b, c, d], out) in queries.iter().zip(out) {
        let (rows, cols) = (span(a, c), span(b, d));
        let total = rows + cols;
        // Adding before dividing is cheaper than `div_ceil`, and cannot overflow here.
        let least = ((rows.max(cols) + 1) >> 1).max((total + 2) / 3);
        let detour = u32::from(total == 1) + u32::from((rows == 2) & (cols == 2));
        *out = (least + ((least ^ total) & 1) + 2 * detour) as i32;
    }
}

/// The closed form, as the compiler vectorises it for the build's own target.
#[inline(never)]
pub fn closed_form_default(queries: &[Query], out: &mut [i32]) {
    closed_form(queries, out);
}

/// A loop that answers a slice of queries.
pub type SliceLoop = fn(&[Query], &mut [i32]);

/// The closed form compiled for AVX2, if this processor has it.
pub fn closed_form_avx2() -> Option<SliceLoop> {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn wide(queries: &[Query], out: &mut [i32]) {
            closed_form(queries, out);
        }
        // SAFETY: the processor has AVX2.
        return Some(|queries, out| unsafe { wide(queries, out) });
    }
    None
}
