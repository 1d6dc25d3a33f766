//! A pattern as one vector of 32 bytes, with a lane for each hub.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x16, u32x8, u64x4};

use super::{NO_PATH, Total};

pub(crate) const PATTERN_BYTES: usize = 32;

/// Each hub's total beyond a base. A lane of all ones has no path, or no hub.
pub(crate) type Pattern = [u8; PATTERN_BYTES];

pub(crate) const PATHLESS: Pattern = [u8::MAX; PATTERN_BYTES];

/// The most that a lane of this many bytes holds, so that the sum of two is not all ones.
pub(crate) fn most_in_lane(lane_bytes: usize) -> u64 {
    u64::MAX >> (65 - 8 * lane_bytes)
}

/// The least sum of a lane of one pattern and the same lane of the other, or [`NO_PATH`].
#[inline(always)]
pub(super) fn least_sum<S: Simd>(simd: S, lane_bytes: u8, [a, b]: [&Pattern; 2]) -> Total {
    let (a, b) = (u8x32::load_array_ref(simd, a), u8x32::load_array_ref(simd, b));
    match lane_bytes {
        1 => a.saturating_add(b).reduce_min().total(),
        2 => least_sum_in::<S, u16x16<S>>(a, b).total(),
        4 => least_sum_in::<S, u32x8<S>>(a, b).total(),
        _ => least_sum_in::<S, u64x4<S>>(a, b),
    }
}

#[inline(always)]
fn least_sum_in<S: Simd, V: SimdInt<S, ByteVector = u8x32<S>>>(
    a: u8x32<S>,
    b: u8x32<S>,
) -> V::Element {
    little_endian::<S, V>(a).saturating_add(little_endian::<S, V>(b)).reduce_min()
}

#[inline(always)]
pub(super) fn little_endian<S: Simd, V: SimdInt<S, ByteVector = u8x32<S>>>(bytes: u8x32<S>) -> V {
    let lanes = V::from_bytes(bytes);
    if cfg!(target_endian = "big") { lanes.swap_bytes() } else { lanes }
}

/// An integer type of lanes. Its methods compile to a few vector steps.
pub(crate) trait Lane:
    Copy + Ord + Default + Into<u64> + std::ops::Sub<Output = Self>
{
    const BYTES: usize;
    /// No path.
    const NONE: Self;

    /// Every lane, whether or not it has a hub.
    fn all(pattern: &Pattern) -> impl Iterator<Item = Self>;

    /// The sum, or no path if either has none.
    fn plus(self, other: Self) -> Self;

    /// Its value, or [`NO_PATH`].
    #[inline(always)]
    fn total(self) -> Total {
        if self == Self::NONE { NO_PATH } else { self.into() }
    }

    /// A total as a lane. One that is too large counts as no path.
    #[cfg(feature = "level")]
    fn capped(total: Total) -> Self;

    /// What `combine` makes of each lane of one pattern and the same lane of the other.
    #[cfg(feature = "level")]
    fn zip(a: &Pattern, b: &Pattern, combine: impl Fn(Self, Self) -> Self) -> Pattern;

    /// Lowers each known lane to the offered one plus `extra`, and says whether any changed. A sum
    /// too large for a lane counts as no path.
    #[cfg(feature = "level")]
    fn improve(known: &mut Pattern, offered: &Pattern, extra: u64) -> bool;
}

/// Evaluates `$work` with `$lane` as the type of lanes of this many bytes.
macro_rules! with_lane {
    ($bytes:expr, $lane:ident => $work:expr) => {
        match $bytes {
            1 => {
                type $lane = u8;
                $work
            }
            2 => {
                type $lane = u16;
                $work
            }
            4 => {
                type $lane = u32;
                $work
            }
            _ => {
                type $lane = u64;
                $work
            }
        }
    };
}
pub(crate) use with_lane;

/// The largest value of a pattern's lanes that have a path, or 0 if none has.
#[inline]
pub(crate) fn largest<L: Lane>(pattern: &Pattern) -> u64 {
    let with_path = |lane| if lane == L::NONE { L::default() } else { lane };
    L::all(pattern).map(with_path).fold(L::default(), L::max).into()
}

macro_rules! lanes {
    ($($lane:ty),*) => {$(
        impl Lane for $lane {
            const BYTES: usize = size_of::<Self>();
            const NONE: Self = Self::MAX;

            #[inline(always)]
            fn all(pattern: &Pattern) -> impl Iterator<Item = Self> {
                pattern.as_chunks().0.iter().map(|&lane| Self::from_le_bytes(lane))
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.saturating_add(other)
            }

            #[cfg(feature = "level")]
            #[inline(always)]
            fn capped(total: Total) -> Self {
                total.min(Self::MAX.into()) as Self
            }

            #[cfg(feature = "level")]
            #[inline(always)]
            fn zip(a: &Pattern, b: &Pattern, combine: impl Fn(Self, Self) -> Self) -> Pattern {
                let mut both = *a;
                for (own, &other) in both.as_chunks_mut().0.iter_mut().zip(b.as_chunks().0) {
                    *own = combine(Self::from_le_bytes(*own), Self::from_le_bytes(other)).to_le_bytes();
                }
                both
            }

            #[cfg(feature = "level")]
            #[inline(always)]
            fn improve(known: &mut Pattern, offered: &Pattern, extra: u64) -> bool {
                let (extra, mut changes) = (Self::capped(extra), 0);
                for (known, &offered) in known.as_chunks_mut().0.iter_mut().zip(offered.as_chunks().0) {
                    let old = Self::from_le_bytes(*known);
                    let least = old.min(Self::from_le_bytes(offered).saturating_add(extra));
                    changes |= old ^ least;
                    *known = least.to_le_bytes();
                }
                changes != 0
            }
        }
    )*};
}

lanes!(u8, u16, u32, u64);
