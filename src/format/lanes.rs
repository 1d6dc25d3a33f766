//! A pattern as one vector of 32 bytes, with a lane for each hub.

/// The bytes of the longest pattern.
pub(crate) const PATTERN_BYTES: usize = 32;

/// Each hub's distance beyond a base. A lane of all ones has no path.
pub(crate) type Pattern = [u8; PATTERN_BYTES];

/// The most that a lane of this many bytes holds, so that the sum of two is not all ones.
pub(crate) fn most_in_lane(lane_bytes: usize) -> u64 {
    u64::MAX >> (65 - 8 * lane_bytes)
}

/// The lanes of a pattern, with `None` for no path.
pub(crate) fn values(pattern: &[u8], lane_bytes: usize) -> impl Iterator<Item = Option<u64>> {
    pattern.chunks_exact(lane_bytes).map(move |lane| {
        let value = lane.iter().rfold(0, |value, &byte| value << 8 | u64::from(byte));
        (value != u64::MAX >> (64 - 8 * lane_bytes)).then_some(value)
    })
}

/// An integer type of lanes. Its methods compile to a few vector steps.
pub(crate) trait Lane: Copy + Ord + Into<u64> {
    const BYTES: usize;
    /// No path.
    const NONE: Self;

    /// Every lane, whether or not it has a hub.
    fn all(pattern: &Pattern) -> impl Iterator<Item = Self>;

    /// The sum, or no path if either has none.
    fn plus(self, other: Self) -> Self;

    /// The least `a[i] + b[i]` among the first `hubs` lanes, if any has a path.
    fn least_sum(a: &Pattern, b: &Pattern, hubs: usize) -> Option<u64>;

    /// Lowers each known lane to the offered one plus `extra`, and says whether any changed. A sum
    /// too large for a lane counts as no path.
    #[cfg(feature = "bake")]
    fn improve(known: &mut Pattern, offered: &Pattern, extra: u64) -> bool;
}

/// Zeros for this many bytes, from 1 to all, and then ones.
#[inline(always)]
pub(crate) fn ones_past(bytes: usize) -> &'static Pattern {
    const HALVES: [Pattern; 2] = [[0; PATTERN_BYTES], [u8::MAX; PATTERN_BYTES]];
    let window = &HALVES.as_flattened()[PATTERN_BYTES.wrapping_sub(bytes) % PATTERN_BYTES..];
    window.first_chunk().unwrap_or(&HALVES[1])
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

            #[inline(always)]
            fn least_sum(a: &Pattern, b: &Pattern, hubs: usize) -> Option<u64> {
                let (past, mut least) = (ones_past(hubs * Self::BYTES), Self::MAX);
                for at in 0..PATTERN_BYTES / Self::BYTES {
                    let lane = |pattern: &Pattern| Self::from_le_bytes(pattern.as_chunks().0[at]);
                    least = least.min(lane(a).saturating_add(lane(b)) | lane(past));
                }
                (least != Self::MAX).then_some(least.into())
            }

            #[cfg(feature = "bake")]
            #[inline(always)]
            fn improve(known: &mut Pattern, offered: &Pattern, extra: u64) -> bool {
                let (extra, mut changes) = (extra.min(Self::MAX.into()) as Self, 0);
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
