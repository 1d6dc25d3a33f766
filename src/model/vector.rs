//! Arithmetic on displacements.

use std::ops::{Mul, Sub};

/// Rows and columns. Coordinates stay below 2^53 and steps below 2^6, so no product overflows.
pub(crate) type Vector = (i64, i64);

#[inline]
pub(crate) fn cross<T: Mul<Output = T> + Sub<Output = T>>(a: (T, T), b: (T, T)) -> T {
    a.0 * b.1 - a.1 * b.0
}

#[inline]
pub(crate) fn plus(a: Vector, b: Vector, times: i64) -> Vector {
    (a.0 + b.0 * times, a.1 + b.1 * times)
}

/// The larger of a vector's rows and columns.
#[inline]
pub(crate) fn extent(a: Vector) -> i64 {
    a.0.abs().max(a.1.abs())
}
