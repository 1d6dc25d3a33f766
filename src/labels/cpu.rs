//! Compiling vector code twice on x86-64, for AVX2 and for any processor, and once elsewhere.

/// What this processor can do.
pub(crate) use fearless_simd::Level as Cpu;

/// Evaluates `$work` with `$simd` as the processor's token. Only what is inlined into it gains.
///
/// On x86-64 the library's own dispatch would compile it four times.
macro_rules! vectorised {
    ($cpu:expr, $simd:ident => $work:expr) => {{
        #[cfg(target_arch = "x86_64")]
        let result = match $cpu.as_avx2() {
            Some($simd) => fearless_simd::Simd::vectorize(
                $simd,
                #[inline(always)]
                move || $work,
            ),
            None => $crate::labels::cpu::out_of_line(move || {
                let $simd = $cpu.as_sse2().expect("every x86-64 processor has SSE2");
                $work
            }),
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!($cpu, $simd => $work);
        result
    }};
}
pub(crate) use vectorised;

#[cfg(target_arch = "x86_64")]
#[inline(never)]
pub(crate) fn out_of_line<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Starts to bring a byte into the cache.
#[inline(always)]
pub(super) fn prefetch(byte: &u8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(byte).cast());
    }
    // Stable Rust has no prefetch elsewhere, but nothing waits for this read.
    #[cfg(not(target_arch = "x86_64"))]
    std::hint::black_box(*byte);
}
