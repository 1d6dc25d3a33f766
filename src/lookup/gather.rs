//! Eight queries at a time, with AVX2.

use std::arch::x86_64::*;

use super::bound::Lookup;
use crate::model::map::set_bits;

const LANES: usize = 8;

/// Answers the queries up to the first group of eight that is incomplete or has a square off the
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
        && rows * cols * cols * bound.width <= i16::MAX as usize
    {
        let (line, width) = (cols * cols * bound.width, bound.width);
        let (of_from, of_to) = (pairs(rows * line, cols * width), pairs(line, width));
        let cells =
            Cells { bytes: &bound.cells, distance_mask: (1 << (8 * width)) - 1, list_mask: 0 };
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
        list_mask: table.flag(rows as u32, cols as u32).into(),
    };
    run(lookup, &cells, queries, answers, |from, to| {
        let displacement = _mm256_sign_epi16(_mm256_sub_epi16(to, from), signs);
        // From an unfolded axis's origin no place is negative, so `abs` only folds.
        _mm256_madd_epi16(_mm256_abs_epi16(_mm256_add_epi16(displacement, origin)), strides)
    })
}

struct Cells<'a> {
    bytes: &'a [u8],
    distance_mask: i32,
    list_mask: i32,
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
    let last_offset = _mm256_set1_epi32((cells.bytes.len() - 4) as i32);
    let distance_mask = _mm256_set1_epi32(cells.distance_mask);
    let list_mask = _mm256_set1_epi32(cells.list_mask);
    // Packing works within each half of a register, which interleaves the queries.
    let in_order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
    let groups = queries.as_chunks::<LANES>().0.iter().zip(answers.as_chunks_mut::<LANES>().0);
    let mut done = 0;
    for (queries, answers) in groups {
        // SAFETY: eight queries are the 128 bytes of four registers, and any bits are valid there.
        let [a, b, c, d] = unsafe { std::mem::transmute::<[[u32; 4]; 8], [__m256i; 4]>(*queries) };
        // Signed saturation keeps a coordinate that is too large too large.
        let low = _mm256_castsi256_ps(_mm256_packs_epi32(a, b));
        let high = _mm256_castsi256_ps(_mm256_packs_epi32(c, d));
        let from = _mm256_castps_si256(_mm256_shuffle_ps::<0b10_00_10_00>(low, high));
        let to = _mm256_castps_si256(_mm256_shuffle_ps::<0b11_01_11_01>(low, high));
        let beyond = _mm256_subs_epu16(_mm256_max_epu16(from, to), last_square);
        if _mm256_testz_si256(beyond, beyond) == 0 {
            break;
        }
        let at = _mm256_permutevar8x32_epi32(offsets(from, to), in_order);
        let at = _mm256_min_epu32(at, last_offset);
        // SAFETY: each offset is at most the length of the cells less the four bytes read.
        let found = unsafe { _mm256_i32gather_epi32::<1>(cells.bytes.as_ptr().cast(), at) };
        let moves = _mm256_and_si256(found, distance_mask);
        let moves = _mm256_or_si256(moves, _mm256_cmpeq_epi32(moves, distance_mask));
        // SAFETY: a register is eight `i32`s.
        *answers = unsafe { std::mem::transmute::<__m256i, [i32; 8]>(moves) };
        if _mm256_testz_si256(found, list_mask) == 0 {
            let listed = _mm256_cmpeq_epi32(_mm256_and_si256(found, list_mask), list_mask);
            answer_listed(
                lookup,
                queries,
                answers,
                _mm256_movemask_ps(_mm256_castsi256_ps(listed)),
            );
        }
        done += LANES;
    }
    done
}

#[cold]
fn answer_listed(lookup: &Lookup, queries: &[[u32; 4]; 8], answers: &mut [i32; 8], lanes: i32) {
    for lane in set_bits(lanes as u64) {
        // The squares have been checked, so this is never an error.
        answers[lane] = lookup.signed(queries[lane]).unwrap_or(-1);
    }
}
