//! Eight queries at a time, with AVX2.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::bound::{Lookup, WIDEST_READ};
use crate::model::tiling::set_bits;

const LANES: usize = 8;

/// Queries whose offsets are worked out before any is read, so that cache misses overlap.
const BLOCK: usize = 64;

/// Answers the queries up to the first block that is incomplete or has a square off the
/// board, and says how many that is.
pub(super) fn answer_leading(lookup: &Lookup, queries: &[[u32; 4]], answers: &mut [i32]) -> usize {
    if !is_x86_feature_detected!("avx2") {
        return 0;
    }
    // SAFETY: the processor has AVX2.
    unsafe { choose_cells(lookup, queries, answers) }
}

/// A row and a column value in the 16-bit halves of each lane.
#[target_feature(enable = "avx2")]
fn pairs(row: usize, col: usize) -> __m256i {
    _mm256_set1_epi32((row as u16 as u32 | (col as u32) << 16) as i32)
}

#[target_feature(enable = "avx2")]
fn choose_cells(lookup: &Lookup, queries: &[[u32; 4]], answers: &mut [i32]) -> usize {
    let (rows, cols) = (lookup.rows as usize, lookup.cols as usize);
    let table = &lookup.bound.table;
    if let Some(bound) = &lookup.bound.answers
        && bound.dense
        && bound.width == 1
        && rows * cols * cols <= i16::MAX as usize
    {
        let line = cols * cols;
        let (of_from, of_to) = (pairs(rows * line, cols), pairs(line, 1));
        let cells = Cells { bytes: &bound.cells, distance_mask: u8::MAX.into(), overhang_mask: 0 };
        return run(lookup, &cells, queries, answers, |from, to| {
            _mm256_add_epi32(_mm256_madd_epi16(from, of_from), _mm256_madd_epi16(to, of_to))
        });
    }

    let (shape, width) = (table.layout.shape, table.layout.width);
    let signs = pairs(table.signs.0 as usize, table.signs.1 as usize);
    let origin = pairs(shape.origin(0), shape.origin(1));
    let strides = pairs(shape.extent(1) * width as usize, width as usize);
    let cells = Cells {
        bytes: table.cells(),
        distance_mask: width.unreachable().into(),
        overhang_mask: table.overhang_mask(rows as u32, cols as u32).into(),
    };
    if lookup.bound.transposable {
        // Reading only the cells on one side of the diagonal halves what the cache must hold.
        return run(lookup, &cells, queries, answers, |from, to| {
            let apart = _mm256_abs_epi16(_mm256_sub_epi16(to, from));
            let least = _mm256_min_epu16(apart, _mm256_srli_epi32::<16>(apart));
            let most = _mm256_max_epu16(apart, _mm256_slli_epi32::<16>(apart));
            _mm256_madd_epi16(_mm256_blend_epi16::<0b1010_1010>(least, most), strides)
        });
    }
    run(lookup, &cells, queries, answers, |from, to| {
        let displacement = _mm256_sign_epi16(_mm256_sub_epi16(to, from), signs);
        // From an unfolded axis's origin no place is negative, so `abs` only folds.
        _mm256_madd_epi16(_mm256_abs_epi16(_mm256_add_epi16(displacement, origin)), strides)
    })
}

struct Cells<'a> {
    bytes: &'a [u8],
    distance_mask: i32,
    overhang_mask: i32,
}

#[inline]
#[target_feature(enable = "avx2")]
fn run(
    lookup: &Lookup,
    cells: &Cells<'_>,
    queries: &[[u32; 4]],
    answers: &mut [i32],
    offsets: impl Fn(__m256i, __m256i) -> __m256i,
) -> usize {
    let last_square = pairs(lookup.rows as usize - 1, lookup.cols as usize - 1);
    // Offsets are clamped to this, which keeps any read inside the cells. It moves only those of
    // squares off the board, since the cells end in slack.
    let last_offset = cells.bytes.len().checked_sub(WIDEST_READ).expect("the cells end in slack");
    let last_offset = _mm256_set1_epi32(last_offset as i32);
    // Packing works within each half of a register, which interleaves the queries.
    let in_order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
    let mut done = 0;
    for (queries, answers) in queries.as_chunks().0.iter().zip(answers.as_chunks_mut().0) {
        let (queries, answers): (&[[u32; 4]; BLOCK], &mut [i32; BLOCK]) = (queries, answers);
        let mut at = [0_u32; BLOCK];
        let mut highest = _mm256_setzero_si256();
        for (queries, at) in queries.as_chunks().0.iter().zip(at.as_chunks_mut().0) {
            // SAFETY: eight queries are the bytes of four registers, and any bits are valid there.
            let [a, b, c, d] = unsafe { transmute::<[[u32; 4]; LANES], [__m256i; 4]>(*queries) };
            // Signed saturation keeps a coordinate that is too large too large.
            let low = _mm256_castsi256_ps(_mm256_packs_epi32(a, b));
            let high = _mm256_castsi256_ps(_mm256_packs_epi32(c, d));
            let from = _mm256_castps_si256(_mm256_shuffle_ps::<0b10_00_10_00>(low, high));
            let to = _mm256_castps_si256(_mm256_shuffle_ps::<0b11_01_11_01>(low, high));
            highest = _mm256_max_epu16(highest, _mm256_max_epu16(from, to));
            let found = _mm256_permutevar8x32_epi32(offsets(from, to), in_order);
            // SAFETY: a register is eight `u32`s.
            *at =
                unsafe { transmute::<__m256i, [u32; LANES]>(_mm256_min_epu32(found, last_offset)) };
        }
        let beyond = _mm256_subs_epu16(highest, last_square);
        if _mm256_testz_si256(beyond, beyond) == 0 {
            break;
        }
        // Plain loads beat the gather instruction.
        let found = at.map(|at| {
            // SAFETY: each offset is at most `last_offset`, so `WIDEST_READ` bytes, an `i32`, follow.
            unsafe { cells.bytes.as_ptr().add(at as usize).cast::<i32>().read_unaligned() }
        });
        let mut flags = 0;
        for (answer, &cell) in answers.iter_mut().zip(&found) {
            let moves = cell & cells.distance_mask;
            *answer = if moves == cells.distance_mask { -1 } else { moves };
            flags |= cell;
        }
        if flags & cells.overhang_mask != 0 {
            answer_listed(lookup, queries, answers, &found, cells.overhang_mask);
        }
        done += BLOCK;
    }
    done
}

#[inline(never)]
#[target_feature(enable = "avx2")]
fn answer_listed(
    lookup: &Lookup,
    queries: &[[u32; 4]; BLOCK],
    answers: &mut [i32; BLOCK],
    cells: &[i32; BLOCK],
    overhang_mask: i32,
) {
    let listed =
        (0..BLOCK).fold(0, |all, at| all | u64::from(cells[at] & overhang_mask != 0) << at);
    for at in set_bits(listed) {
        // The squares have been checked, so this is never an error.
        let [a, b, c, d] = queries[at];
        answers[at] =
            lookup.distance((a, b), (c, d)).ok().flatten().map_or(-1, |moves| moves as i32);
    }
}
