//! The two widths of whole number that a search adds in.

use std::ops::{Add, BitXor, Mul, Shr};

/// A path's total, in the terms of a [`Scale`](crate::model::costs::scale::Scale).
pub(super) trait Total:
    Copy
    + Ord
    + Default
    + From<u64>
    + Into<u128>
    + Add<Output = Self>
    + Mul<Output = Self>
    + BitXor<Output = Self>
    + Shr<u32, Output = Self>
{
    /// Above every total.
    const UNREACHED: Self;

    /// The same number, or [`Total::UNREACHED`] if it does not fit.
    fn saturating_from(number: u128) -> Self;

    /// How many bits it takes to write.
    fn bit_length(self) -> u32;

    /// The number, or `None` for [`Total::UNREACHED`].
    #[inline(always)]
    fn reached(self) -> Option<u128> {
        (self != Self::UNREACHED).then(|| self.into())
    }
}

impl Total for u64 {
    const UNREACHED: Self = Self::MAX;

    #[inline(always)]
    fn saturating_from(number: u128) -> Self {
        number.try_into().unwrap_or(Self::MAX)
    }

    #[inline(always)]
    fn bit_length(self) -> u32 {
        Self::BITS - self.leading_zeros()
    }
}

impl Total for u128 {
    const UNREACHED: Self = Self::MAX;

    #[inline(always)]
    fn saturating_from(number: u128) -> Self {
        number
    }

    #[inline(always)]
    fn bit_length(self) -> u32 {
        Self::BITS - self.leading_zeros()
    }
}
