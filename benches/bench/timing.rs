//! Timing on a noisy machine.

use std::hint::black_box;
use std::time::Instant;

/// The seconds that one call takes.
pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64()
}

/// The least seconds that each contender takes.
///
/// Noise only adds time, so the least is the truest. The contenders take turns, so that a slow
/// spell hits all alike, and run `repeats` times a turn, so that each has warm caches.
pub fn race<const N: usize>(
    rounds: usize,
    repeats: usize,
    mut contenders: [&mut dyn FnMut(); N],
) -> [f64; N] {
    let mut least = [f64::INFINITY; N];
    for _ in 0..rounds {
        for (contender, least) in contenders.iter_mut().zip(&mut least) {
            for _ in 0..repeats {
                *least = least.min(seconds(&mut **contender));
            }
        }
    }
    least
}
