//! The least sum of two labels.
//!
//! A group's two bases add up to a lower bound on its sum, and that bound is tight. So a query adds
//! the keys of all shared groups in a vector, reads the patterns of the group with the least bound,
//! and then only those whose bounds are below what it has found. Usually there is none.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, u8x32, u16x16};

use super::record::{CHILDREN, Entry, KEYS_A_BLOCK, Record};
use super::{Labels, NO_PATH, Total, lanes};

/// The lower bounds of a block of groups, as shares of twice the largest total in 16 bits. That of a
/// group which the records do not share is all ones.
#[derive(Clone, Copy)]
struct Bounds<S: Simd>([u16x16<S>; 2]);

impl Labels {
    /// The total from the first record's vertex to the second's, or [`NO_PATH`].
    ///
    /// Only the usual query is inline: one block of groups, one of which is read. That keeps it short
    /// enough for the processor to overlap it with the next.
    #[inline(always)]
    pub fn least_sum<S: Simd>(&self, simd: S, records @ [a, b]: [Record<'_>; 2]) -> Total {
        let Some((bounds, goes_on)) = self.bounds(simd, records, 0) else { return NO_PATH };
        if goes_on || self.layout.is_wide {
            return self.least_sum_of_blocks(simd, a, b);
        }
        let likeliest = bounds.least(simd).1;
        let Some(best) = self.sum_at::<S, false>(simd, records, likeliest) else { return NO_PATH };
        match bounds.below(self.bound_of(best)) & !(1 << likeliest) {
            0 => best,
            rivals => self.least_of_rivals(simd, a, b, best, rivals),
        }
    }

    #[inline(never)]
    fn least_of_rivals<S: Simd>(
        &self,
        simd: S,
        a: Record<'_>,
        b: Record<'_>,
        best: Total,
        rivals: u32,
    ) -> Total {
        simd.vectorize(
            #[inline(always)]
            move || self.lowered::<S, false>(simd, [a, b], best, 0, rivals).unwrap_or(NO_PATH),
        )
    }

    #[inline(never)]
    fn least_sum_of_blocks<S: Simd>(&self, simd: S, a: Record<'_>, b: Record<'_>) -> Total {
        let found = if self.layout.is_wide {
            simd.vectorize(
                #[inline(always)]
                move || self.scan::<S, true>(simd, [a, b]),
            )
        } else {
            simd.vectorize(
                #[inline(always)]
                move || self.scan::<S, false>(simd, [a, b]),
            )
        };
        found.unwrap_or(NO_PATH)
    }

    /// Goes forward through the shared blocks to find the likeliest group, and then back for its rivals.
    #[inline(always)]
    fn scan<S: Simd, const WIDE: bool>(&self, simd: S, records: [Record<'_>; 2]) -> Option<Total> {
        let (mut first, mut least_bound, mut likeliest) = (0, u16::MAX, 0);
        let mut bounds = loop {
            let (bounds, goes_on) = self.bounds(simd, records, first)?;
            let (bound, lane) = bounds.least(simd);
            likeliest =
                std::hint::select_unpredictable(bound <= least_bound, first + lane, likeliest);
            least_bound = least_bound.min(bound);
            if !goes_on {
                break bounds;
            }
            first += KEYS_A_BLOCK;
        };
        let mut best = self.sum_at::<S, WIDE>(simd, records, likeliest)?;
        loop {
            let already_read = (1_u64 << likeliest.wrapping_sub(first).min(KEYS_A_BLOCK)) as u32;
            let rivals = bounds.below(self.bound_of(best)) & !already_read;
            best = self.lowered::<S, WIDE>(simd, records, best, first, rivals)?;
            if first == 0 {
                return Some(best);
            }
            first -= KEYS_A_BLOCK;
            bounds = self.add_keys(keys(simd, records, first)?);
        }
    }

    /// The least of `best` and the sums of some groups of the block that starts at `first`.
    #[inline(always)]
    fn lowered<S: Simd, const WIDE: bool>(
        &self,
        simd: S,
        records: [Record<'_>; 2],
        mut best: Total,
        first: usize,
        mut lanes: u32,
    ) -> Option<Total> {
        while lanes != 0 {
            let group = first + lanes.trailing_zeros() as usize;
            best = best.min(self.sum_at::<S, WIDE>(simd, records, group)?);
            lanes &= lanes - 1;
        }
        Some(best)
    }

    #[inline(always)]
    fn sum_at<S: Simd, const WIDE: bool>(
        &self,
        simd: S,
        [a, b]: [Record<'_>; 2],
        group: usize,
    ) -> Option<Total> {
        self.sum_of(simd, [a.entry_in::<WIDE>(group)?, b.entry_in::<WIDE>(group)?])
    }

    /// The bounds of the block that starts at this group, and whether the records share one past it.
    #[inline(always)]
    fn bounds<S: Simd>(
        &self,
        simd: S,
        records: [Record<'_>; 2],
        first: usize,
    ) -> Option<(Bounds<S>, bool)> {
        let keys @ [[a_low, a_high], [b_low, b_high]] = keys(simd, records, first)?;
        let child = CHILDREN as u16 - 1;
        let low_is_alike = ((a_low ^ b_low) & child).simd_eq(0);
        let high_is_alike = ((a_high ^ b_high) & child).simd_eq(0);
        let alike = low_is_alike.narrow(high_is_alike).to_bitmask().trailing_ones() as usize;
        let shared = (alike + 1).min(records[0].groups().min(records[1].groups()) - first);

        const ZEROS_THEN_ONES: [[u8; 2 * KEYS_A_BLOCK]; 2] =
            [[0; 2 * KEYS_A_BLOCK], [u8::MAX; 2 * KEYS_A_BLOCK]];
        let window =
            &ZEROS_THEN_ONES.as_flattened()[2 * (KEYS_A_BLOCK - shared.min(KEYS_A_BLOCK))..];
        let Bounds([low, high]) = self.add_keys(keys);
        let unshared = halves(simd, window.first_chunk()?);
        Some((Bounds([low | unshared[0], high | unshared[1]]), shared > KEYS_A_BLOCK))
    }

    #[inline(always)]
    fn add_keys<S: Simd>(&self, [a, b]: [[u16x16<S>; 2]; 2]) -> Bounds<S> {
        let base = self.layout.base_in_key;
        Bounds([
            ((a[0] & base) >> 1) + ((b[0] & base) >> 1),
            ((a[1] & base) >> 1) + ((b[1] & base) >> 1),
        ])
    }

    /// A group whose sum is less than this total has a bound that is less than this.
    #[inline(always)]
    fn bound_of(&self, total: Total) -> u16 {
        let spare_bits = self.layout.spare_bits;
        let share = total.min(u64::MAX >> spare_bits) << spare_bits;
        let dropped = u64::MAX >> u16::BITS;
        (share.saturating_add(dropped) >> (u64::BITS - u16::BITS)) as u16
    }

    /// The least total by way of one group's hubs, or [`NO_PATH`].
    #[inline(always)]
    pub fn sum_of<S: Simd>(&self, simd: S, [a, b]: [Entry; 2]) -> Option<Total> {
        let patterns = [self.pattern(a.pattern)?, self.pattern(b.pattern)?];
        let beyond = lanes::least_sum(simd, self.layout.widths.lane_bytes, patterns);
        Some(beyond.saturating_add(a.base + b.base))
    }
}

impl<S: Simd> Bounds<S> {
    /// About the least bound, and its lane. Of near equals it is the last, which suits near pairs.
    #[inline(always)]
    fn least(self, simd: S) -> (u16, usize) {
        // The lane takes the place of the bound's lowest bits, so one minimum finds both.
        const LANE: u16 = KEYS_A_BLOCK as u16 - 1;
        let (Self([low, high]), lanes) = (self, lane_numbers(simd));
        // Lane 0 is always shared, so it must win if a bound is so large that an unshared lane ties.
        let mut ceiling = [u16::MAX; KEYS_A_BLOCK / 2];
        ceiling[0] = !LANE - 1;
        let low =
            (low.min(u16x16::load_array(simd, ceiling)) | LANE) ^ lanes[0].bitcast::<u16x16<S>>();
        let high = (high | LANE) ^ lanes[1].bitcast::<u16x16<S>>();
        let least = low.min(high).reduce_min();
        (least | LANE, (!least & LANE).into())
    }

    /// A bit for each lane whose bound is less than this one.
    #[inline(always)]
    fn below(self, bound: u16) -> u32 {
        let Self([low, high]) = self;
        !(low.simd_ge(bound).narrow(high.simd_ge(bound)).to_bitmask() as u32)
    }
}

/// A block of each record's keys.
#[inline(always)]
fn keys<S: Simd>(simd: S, [a, b]: [Record<'_>; 2], first: usize) -> Option<[[u16x16<S>; 2]; 2]> {
    Some([halves(simd, a.keys(first)?), halves(simd, b.keys(first)?)])
}

#[inline(always)]
fn halves<S: Simd>(simd: S, bytes: &[u8; 2 * KEYS_A_BLOCK]) -> [u16x16<S>; 2] {
    let (low, high) = bytes.split_at(KEYS_A_BLOCK);
    [
        lanes::little_endian(u8x32::from_slice(simd, low)),
        lanes::little_endian(u8x32::from_slice(simd, high)),
    ]
}

#[inline(always)]
fn lane_numbers<S: Simd>(simd: S) -> [i16x16<S>; 2] {
    let low = i16x16::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
    [low, low + 16]
}
