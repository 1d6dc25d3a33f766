//! Costs as whole numbers that order paths exactly.
//!
//! A move's *weight* is its units of terrain times one factor for a diagonal step and another for any
//! other. A path's *total* is the sum of its weights. For a decimal diagonal the factors are that
//! fraction's numerator and denominator.
//!
//! For √2 they are a convergent p/q of its continued fraction, so a path of a + b√2 units has the total
//! aq + bp. No fraction with a denominator below q lies between p/q and √2, so two paths whose b's
//! differ by less than q have totals in the order of their true costs. And b is the total divided
//! by p, modulo q.

use super::cost::Cost;
use crate::model::moves::Offset;

/// The factor for a diagonal step of one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Diagonal {
    Thousandths(u32),
    Sqrt2,
}

impl std::fmt::Display for Diagonal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Thousandths(factor) => (f64::from(factor) / 1e3).fmt(f),
            Self::Sqrt2 => f.write_str("sqrt2"),
        }
    }
}

impl Default for Diagonal {
    fn default() -> Self {
        Self::Thousandths(1000)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scale {
    /// The thousandths in a unit of terrain.
    unit: u32,
    /// q: the factor of a step that is not diagonal.
    pub straight: u64,
    /// p: the factor of a diagonal step.
    pub diagonal: u64,
    /// For √2, how to take a total apart.
    roots: Option<RootSplit>,
}

/// Finds a and b in a total of aq + bp.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct RootSplit {
    /// The inverse of p modulo q.
    inverse: u64,
    /// The inverse over q, and 1 over q, rounded up to 64 binary places. For a total whose product
    /// with q fits 64 bits, they replace each division by a multiplication (Lemire and others).
    inverse_fraction: u64,
    reciprocal: u64,
}

impl RootSplit {
    fn new(p: u64, q: u64) -> Self {
        // p² - 2q² is 1 or -1, so p or -p is its own inverse.
        let is_own_inverse = u128::from(p).pow(2) % u128::from(q) == 1;
        let inverse = if is_own_inverse { p % q } else { q - p % q };
        let over_q = |number: u64| (u128::from(number) << 64).div_ceil(q.into()) as u64;
        Self { inverse, inverse_fraction: over_q(inverse), reciprocal: over_q(1) }
    }

    /// Only a damaged table's totals saturate.
    #[inline]
    fn split(self, total: u128, p: u64, q: u64) -> (u128, u64) {
        if total >= self.reciprocal.into() {
            return self.split_wide(total, p.into(), q.into());
        }
        let whole_part = |a: u64, b: u64| (u128::from(a) * u128::from(b)) >> 64;
        let b = whole_part((total as u64).wrapping_mul(self.inverse_fraction), q) as u64;
        (whole_part((total as u64).saturating_sub(b.saturating_mul(p)), self.reciprocal), b)
    }

    #[cold]
    fn split_wide(self, total: u128, p: u128, q: u128) -> (u128, u64) {
        let b = total % q * u128::from(self.inverse) % q;
        (total.saturating_sub(b * p) / q, b as u64)
    }
}

impl Scale {
    /// The smallest scale that is exact for cheapest paths of up to `most_units`, which is below 2⁶⁰.
    pub fn new(unit: u32, diagonal: Diagonal, most_units: u64) -> Self {
        if let Diagonal::Thousandths(factor) = diagonal {
            let common = gcd(factor, 1000);
            let (straight, diagonal) = ((1000 / common).into(), (factor / common).into());
            return Self { unit, straight, diagonal, roots: None };
        }
        let (mut p, mut q) = (3_u64, 2_u64);
        while q <= most_units {
            (p, q) = (p + 2 * q, p + q);
        }
        Self { unit, straight: q, diagonal: p, roots: Some(RootSplit::new(p, q)) }
    }

    /// The weight of one unit of terrain on this step.
    #[inline]
    pub fn factor(self, (rows, cols): Offset) -> u64 {
        if rows.abs() == 1 && cols.abs() == 1 { self.diagonal } else { self.straight }
    }

    /// No path of this many units has a larger total. It is below 2¹²², so totals fit 128 bits.
    pub fn most_total(self, units: u64) -> u128 {
        u128::from(units) * u128::from(self.straight.max(self.diagonal))
    }

    /// A total a little above that of every path that costs at most this many hundred-millionths.
    pub fn total_above(self, printed: u128) -> u128 {
        let units = (printed as f64 + 1.0) / 1e5 / f64::from(self.unit);
        // The margins cover the floats' rounding, and p/q's distance from √2.
        (units * self.straight as f64 * (1.0 + 1e-9) + 3.0) as u128
    }

    /// A cheapest path's total in another scale of the same costs.
    #[inline]
    pub fn convert(self, total: u64, into: Self) -> u128 {
        if self == into {
            return total.into();
        }
        // Only scales for √2 differ.
        let (cost, unit) = (self.cost(total.into()), u64::from(self.unit));
        let (a, b) = (cost.millionths / u128::from(1000 * unit), cost.root_thousandths / unit);
        a * u128::from(into.straight) + u128::from(b) * u128::from(into.diagonal)
    }

    /// The cost of a cheapest path with this total.
    #[inline]
    pub fn cost(self, total: u128) -> Cost {
        let (unit, p, q) = (u64::from(self.unit), self.diagonal, self.straight);
        let Some(roots) = self.roots else {
            let millionths = total.saturating_mul((unit * u64::from(1000 / q as u32)).into());
            return Cost { millionths, root_thousandths: 0 };
        };
        let (a, b) = roots.split(total, p, q);
        // Only a damaged table's totals saturate.
        Cost {
            millionths: a.saturating_mul((1000 * unit).into()),
            root_thousandths: b.saturating_mul(unit),
        }
    }
}

pub(super) fn gcd(mut a: u32, mut b: u32) -> u32 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_total_is_taken_apart_alike_with_and_without_division() {
        let mut rng = fastrand::Rng::with_seed(1);
        for bits in 0..60 {
            let Scale { straight: q, diagonal: p, roots, .. } =
                Scale::new(1, Diagonal::Sqrt2, 1 << bits);
            let roots = roots.unwrap();
            for _ in 0..2000 {
                // Totals on both sides of the largest that needs no division.
                let b = rng.u64(0..q.min(roots.reciprocal / p + 2));
                let largest = roots.reciprocal.saturating_sub(b * p) / q;
                let a =
                    rng.choice([0, largest / 3, largest.saturating_sub(1), largest + 1]).unwrap();
                let total = u128::from(a) * u128::from(q) + u128::from(b * p);
                assert_eq!(roots.split(total, p, q), (a.into(), b), "{a} and {b} with {p}/{q}");
            }
        }
    }
}
