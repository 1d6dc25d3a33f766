//! A set of squares as the bits of one integer.

use std::ops::{BitAnd, BitOr, Not};

/// `u64` for a board of up to 64 squares, and `u128` for a larger one.
pub(super) trait Word:
    Copy + Default + Eq + Into<u128> + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    const EMPTY: Self;

    /// As many of the low bits as fit.
    fn truncated(squares: u128) -> Self;

    /// The set of one square.
    fn only(index: usize) -> Self;

    /// Adds to each index, modulo the word's width.
    fn rotated(self, by: i32) -> Self;

    /// Shifts toward higher indices. `by` is a number, taken modulo the word's width.
    fn up(self, by: Self) -> Self;

    /// The same, toward lower indices.
    fn down(self, by: Self) -> Self;

    /// Twice a number.
    fn doubled(self) -> Self;
}

macro_rules! impl_word {
    ($word:ty) => {
        impl Word for $word {
            const EMPTY: Self = 0;

            #[inline(always)]
            fn truncated(squares: u128) -> Self {
                squares as Self
            }

            #[inline(always)]
            fn only(index: usize) -> Self {
                Self::wrapping_shl(1, index as u32)
            }

            #[inline(always)]
            fn rotated(self, by: i32) -> Self {
                self.rotate_left(by as u32)
            }

            #[inline(always)]
            fn up(self, by: Self) -> Self {
                self << (by % Self::BITS as Self)
            }

            #[inline(always)]
            fn down(self, by: Self) -> Self {
                self >> (by % Self::BITS as Self)
            }

            #[inline(always)]
            fn doubled(self) -> Self {
                self << 1
            }
        }
    };
}

impl_word!(u64);
impl_word!(u128);
