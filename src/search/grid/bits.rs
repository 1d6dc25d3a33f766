//! The 256 squares of a tile as one value.

use crate::model::tiling::TILE;

/// One word a row.
pub(super) type Tile = [u16; TILE];

/// A tile in registers.
pub(super) trait Bits: Copy {
    fn new(tile: &Tile) -> Self;
    fn tile(self) -> Tile;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn overlaps(self, other: Self) -> bool;

    /// The high halves of `left × factor` with the low halves of `right × factor`. With a power of
    /// two for a factor, these are 16 columns that straddle two strips.
    fn straddle(left: Self, right: Self, factor: Self) -> Self;

    #[inline(always)]
    fn load(words: &[u16], at: usize) -> Self {
        Self::new(words[at..at + TILE].try_into().expect("the range is a tile long"))
    }

    /// Sets these squares among the words.
    #[inline(always)]
    fn add_to(self, words: &mut [u16], at: usize) {
        let merged = Self::load(words, at).or(self).tile();
        words[at..at + TILE].copy_from_slice(&merged);
    }
}

impl Bits for Tile {
    #[inline(always)]
    fn new(tile: &Tile) -> Self {
        *tile
    }

    #[inline(always)]
    fn tile(self) -> Tile {
        self
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        std::array::from_fn(|row| self[row] | other[row])
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        std::array::from_fn(|row| self[row] & !other[row])
    }

    #[inline(always)]
    fn overlaps(self, other: Self) -> bool {
        (0..TILE).fold(0, |any, row| any | self[row] & other[row]) != 0
    }

    #[inline(always)]
    fn straddle(left: Self, right: Self, factor: Self) -> Self {
        let shift = factor[0].trailing_zeros();
        std::array::from_fn(|row| left[row] >> 1 >> (15 - shift) | right[row] << shift)
    }
}

/// Left to itself, the compiler does not keep a tile in one register.
#[cfg(target_arch = "x86_64")]
pub(super) mod avx2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{Bits, Tile};

    /// Named only by code that has checked for AVX2.
    #[derive(Clone, Copy)]
    pub struct Wide(__m256i);

    impl Bits for Wide {
        #[inline(always)]
        fn new(tile: &Tile) -> Self {
            // SAFETY: both are 32 bytes in which any bits are valid.
            Self(unsafe { transmute::<Tile, __m256i>(*tile) })
        }

        #[inline(always)]
        fn tile(self) -> Tile {
            // SAFETY: as in `new`.
            unsafe { transmute::<__m256i, Tile>(self.0) }
        }

        #[inline(always)]
        fn or(self, other: Self) -> Self {
            // SAFETY: the processor has AVX2 wherever this type is used.
            Self(unsafe { _mm256_or_si256(self.0, other.0) })
        }

        #[inline(always)]
        fn without(self, other: Self) -> Self {
            // SAFETY: as in `or`.
            Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
        }

        #[inline(always)]
        fn overlaps(self, other: Self) -> bool {
            // SAFETY: as in `or`.
            unsafe { _mm256_testz_si256(self.0, other.0) == 0 }
        }

        #[inline(always)]
        fn straddle(left: Self, right: Self, factor: Self) -> Self {
            // SAFETY: as in `or`.
            unsafe {
                Self(_mm256_mulhi_epu16(left.0, factor.0))
                    .or(Self(_mm256_mullo_epi16(right.0, factor.0)))
            }
        }
    }

    #[test]
    fn agrees_with_the_portable_form() {
        fn all<B: Bits>(a: &Tile, b: &Tile, factor: u16) -> ([Tile; 3], bool) {
            let (a, b, factor) = (B::new(a), B::new(b), B::new(&[factor; 16]));
            ([a.or(b), a.without(b), B::straddle(a, b, factor)].map(B::tile), a.overlaps(b))
        }
        let mut rng = fastrand::Rng::with_seed(1);
        for round in (0..1000).filter(|_| is_x86_feature_detected!("avx2")) {
            let [a, b] =
                [(); 2].map(|()| [(); 16].map(|()| rng.u16(..) >> rng.u8(..16) << rng.u8(..16)));
            assert_eq!(
                all::<Wide>(&a, &b, 1 << (round % 16)),
                all::<Tile>(&a, &b, 1 << (round % 16))
            );
        }
    }
}
