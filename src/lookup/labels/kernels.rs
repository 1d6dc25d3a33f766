//! The queries of labels, compiled for each width of lane, number of sides and kind of processor.

use super::End;
use super::pairs::{BATCH, least_sum, least_sums};
use super::product::{TakeRow, product};
use super::sweep::sweep;
use crate::format::lanes::Lane;
use crate::format::weighted::Weighting;
use crate::lookup::baked::Baked;
use crate::model::square::Square;

/// The queries for one file on this processor. Their squares must be on the board.
#[derive(Clone, Copy)]
pub(in crate::lookup) struct Kernels {
    pub pair: fn(&Baked, &[Square; 2]) -> u64,
    pub batch: fn(&Baked, &[[Square; 2]]) -> [u64; BATCH],
    pub sweep: Sweep,
    pub product: fn(&Baked, [&[Square]; 2], TakeRow<'_>) -> Option<()>,
}

type Sweep = fn(&Baked, (Square, End), &[Square], &mut [u64]);

/// The kernels, each as the argument of `$run!`, which may compile it for a processor.
macro_rules! kernels {
    ($run:ident) => {
        Kernels {
            pair: |baked, ends| $run!(least_sum::<L, SIDES>(baked, *ends)),
            batch: |baked, pairs| $run!(least_sums::<L, SIDES>(baked, pairs)),
            sweep: |baked, one, others, sums| {
                _ = $run!(sweep::<L, SIDES>(baked, one, others, sums))
            },
            product: |baked, lists, take| $run!(product::<L, SIDES>(baked, lists, take)),
        }
    };
}

impl Kernels {
    pub fn new(weighting: Weighting) -> Self {
        match (weighting.lane_bytes, weighting.sides()) {
            (1, 1) => Self::fastest::<u8, 1>(),
            (1, _) => Self::fastest::<u8, 2>(),
            (2, 1) => Self::fastest::<u16, 1>(),
            (2, _) => Self::fastest::<u16, 2>(),
            (4, 1) => Self::fastest::<u32, 1>(),
            (4, _) => Self::fastest::<u32, 2>(),
            (_, 1) => Self::fastest::<u64, 1>(),
            (_, _) => Self::fastest::<u64, 2>(),
        }
    }

    /// Before AVX2, x86 has no least of unsigned lanes wider than a byte, and its shifts are slow.
    fn fastest<L: Lane, const SIDES: usize>() -> Self {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
        {
            #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
            fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            macro_rules! avx2 {
                ($work:expr) => {
                    // SAFETY: the processor has every feature that the function is compiled for.
                    unsafe {
                        with_avx2(
                            #[inline(always)]
                            move || $work,
                        )
                    }
                };
            }
            return kernels!(avx2);
        }
        macro_rules! portable {
            ($work:expr) => {
                $work
            };
        }
        kernels!(portable)
    }
}
