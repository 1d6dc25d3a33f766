//! The 256 squares of a tile as one value: portable, or in an AVX2 register.
//!
//! Making a value takes a proof that the processor can run its operations. So having one is a
//! proof too, and its methods are safe.

use crate::model::tiling::TILE;

/// One word a row.
pub(super) type Tile = [u16; TILE];

/// A tile in registers.
pub(super) trait Bits: Copy {
    /// Shows that the processor has the instructions that this form uses.
    type Cpu: Copy;

    fn new(proof: Self::Cpu, tile: &Tile) -> Self;
    fn tile(self) -> Tile;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn overlaps(self, other: Self) -> bool;

    /// The high halves of `left × factor` with the low halves of `right × factor`. With a power of
    /// two for a factor, these are 16 columns that straddle two strips.
    fn straddle(left: Self, right: Self, factor: Self) -> Self;

    #[inline(always)]
    fn load(proof: Self::Cpu, words: &[u16], at: usize) -> Self {
        Self::new(proof, words[at..at + TILE].try_into().expect("the range is a tile long"))
    }

    /// Sets these squares among the words.
    #[inline(always)]
    fn add_to(self, proof: Self::Cpu, words: &mut [u16], at: usize) {
        let merged = Self::load(proof, words, at).or(self).tile();
        words[at..at + TILE].copy_from_slice(&merged);
    }
}

impl Bits for Tile {
    type Cpu = ();

    #[inline(always)]
    fn new((): (), tile: &Tile) -> Self {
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

    /// The proof that the processor has AVX2. Only [`Avx2::detect`] makes one.
    #[derive(Clone, Copy)]
    pub struct Avx2(());

    impl Avx2 {
        #[inline]
        pub fn detect() -> Option<Self> {
            is_x86_feature_detected!("avx2").then_some(Self(()))
        }
    }

    /// Cannot be made without an [`Avx2`].
    #[derive(Clone, Copy)]
    pub struct Avx2Tile(__m256i);

    impl Bits for Avx2Tile {
        type Cpu = Avx2;

        #[inline(always)]
        fn new(_: Avx2, tile: &Tile) -> Self {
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
            // SAFETY: `self` exists, so `new` was shown that the processor has AVX2.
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
        fn all<B: Bits>(proof: B::Cpu, tiles: [Tile; 3]) -> ([Tile; 3], bool) {
            let [a, b, factor] = tiles.map(|tile| B::new(proof, &tile));
            ([a.or(b), a.without(b), B::straddle(a, b, factor)].map(B::tile), a.overlaps(b))
        }
        let Some(avx2) = Avx2::detect() else { return };
        let mut rng = fastrand::Rng::with_seed(1);
        for round in 0..1000 {
            let [a, b] =
                [(); 2].map(|()| [(); 16].map(|()| rng.u16(..) >> rng.u8(..16) << rng.u8(..16)));
            let tiles = [a, b, [1 << (round % 16); 16]];
            assert_eq!(all::<Avx2Tile>(avx2, tiles), all::<Tile>((), tiles));
        }
    }
}
