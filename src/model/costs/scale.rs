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
//!
//! A move onto a free square weighs 1, so that every path makes progress and ends. All other weights are then
//! *stretched* by more than the number of free squares, which keeps those ones below any real difference.

use super::cost::{Cost, roots_to_f64};
use super::decimals::one;
use crate::model::moves::{Offset, is_diagonal};

/// The factor for a diagonal step of one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

/// For costs that are rounded anyway: q and p, which are within 5 parts in 10⁸ of √2.
const ROUNDED_ROOT: (u64, u64) = (2378, 3363);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scale {
    /// As in [`Terrain`](super::terrain::Terrain).
    unit: u32,
    finer: u8,
    /// A factor of `straight` and `diagonal`. It is 1 unless there are free squares.
    pub stretch: u64,
    /// q: the factor of a step that is not diagonal.
    pub straight: u64,
    /// p: the factor of a diagonal step.
    pub diagonal: u64,
    /// For √2, how to take a total apart.
    roots: Option<RootSplit>,
    /// The millionths in one of a total, or for √2 in one of its a.
    millionths: u64,
    /// A total below this becomes a cost in words of 64 bits.
    narrow: u64,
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

    /// For a total below `reciprocal`. Only a damaged table's totals saturate.
    #[inline(always)]
    fn split(self, total: u64, p: u64, q: u64) -> (u64, u64) {
        let whole_part = |a: u64, b: u64| ((u128::from(a) * u128::from(b)) >> 64) as u64;
        let b = whole_part(total.wrapping_mul(self.inverse_fraction), q);
        (whole_part(total.saturating_sub(b.wrapping_mul(p)), self.reciprocal), b)
    }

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
            let millionths = u64::from(unit) * u64::from(common);
            let narrow = i64::MAX as u64 / millionths;
            return Self {
                unit,
                finer: 0,
                stretch: 1,
                straight,
                diagonal,
                roots: None,
                millionths,
                narrow,
            };
        }
        let (mut p, mut q) = (3_u64, 2_u64);
        while q <= most_units {
            (p, q) = (p + 2 * q, p + q);
        }
        let (roots, millionths) = (RootSplit::new(p, q), 1000 * u64::from(unit));
        let narrow = roots.reciprocal.min((i64::MAX as u64 / millionths).saturating_mul(q));
        // b is below q, whatever the total.
        let narrow = if q < i64::MAX as u64 / millionths { narrow } else { 0 };
        Self {
            unit,
            finer: 0,
            stretch: 1,
            straight: q,
            diagonal: p,
            roots: Some(roots),
            millionths,
            narrow,
        }
    }

    /// The same scale, for a terrain with so many further decimals and so many free squares.
    pub fn refined(self, finer: u8, free: u64) -> Self {
        if finer == 0 && free == 0 {
            return self;
        }
        let stretch = free + 1;
        let is_exact = finer == 0 && self.diagonal.saturating_mul(stretch) < 1 << 62;
        let roots = self.roots.filter(|_| is_exact);
        let (q, p) =
            if roots == self.roots { (self.straight, self.diagonal) } else { ROUNDED_ROOT };
        Self {
            finer,
            stretch,
            straight: q * stretch,
            diagonal: p * stretch,
            roots,
            narrow: 0,
            ..self
        }
    }

    /// The weight of one unit of terrain on this step.
    #[inline]
    pub fn factor(self, step: Offset) -> u64 {
        if is_diagonal(step) { self.diagonal } else { self.straight }
    }

    /// No path of this many units has a larger total. It is below 2¹²², so totals fit 128 bits.
    pub fn most_total(self, units: u64) -> u128 {
        u128::from(units) * u128::from(self.straight.max(self.diagonal))
    }

    /// A total a little above that of every path that costs at most this many hundred-millionths.
    pub fn total_above(self, printed: u128) -> u128 {
        let units = (printed as f64 + 1.0) / 1e8 * one(self.finer) / f64::from(self.unit);
        // The margins cover the floats' rounding, and p/q's distance from √2.
        (units * self.straight as f64 * (1.0 + 1e-9) + 3.0 * self.stretch as f64) as u128
    }

    /// The cost of a cheapest path with this total.
    #[inline(always)]
    pub fn cost(&self, total: u128) -> Cost {
        if total >= self.narrow.into() {
            return self.wide_cost(total);
        }
        let (millionths, root_thousandths) = self.narrow_cost(total as u64);
        Cost::new(millionths.into(), root_thousandths)
    }

    /// As [`Cost::to_f64`] of that.
    #[inline(always)]
    pub fn float(&self, total: u64) -> f64 {
        if total >= self.narrow {
            return self.wide_cost(total.into()).to_f64();
        }
        let (millionths, root_thousandths) = self.narrow_cost(total);
        let whole = millionths as i64 as f64 / 1e6;
        if self.roots.is_some() {
            whole + roots_to_f64(root_thousandths as i64 as f64)
        } else {
            whole
        }
    }

    #[inline(always)]
    fn narrow_cost(&self, total: u64) -> (u64, u64) {
        let (a, b) =
            self.roots.map_or((total, 0), |roots| roots.split(total, self.diagonal, self.straight));
        (a * self.millionths, b * u64::from(self.unit))
    }

    /// Only a damaged table's totals saturate.
    #[cold]
    fn wide_cost(&self, total: u128) -> Cost {
        let [total, p, q] = [total, self.diagonal.into(), self.straight.into()]
            .map(|it| it / u128::from(self.stretch));
        let Some(roots) = self.roots else {
            let finest_a_unit = u128::from(self.unit) * 10_u128.pow(12 - u32::from(self.finer));
            let whole = (total / q).saturating_mul(finest_a_unit);
            return Cost::of_finest(whole.saturating_add(total % q * finest_a_unit / q));
        };
        let (a, b) = roots.split_wide(total, p, q);
        Cost::new(a.saturating_mul(self.millionths.into()), b.saturating_mul(self.unit.into()))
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
            let scale @ Scale { straight: q, diagonal: p, roots, .. } =
                Scale::new(1, Diagonal::Sqrt2, 1 << bits);
            let roots = roots.unwrap();
            for _ in 0..2000 {
                // Totals on both sides of the largest that needs no division.
                let b = rng.u64(0..q.min(roots.reciprocal / p + 2));
                let largest = roots.reciprocal.saturating_sub(b * p) / q;
                let a =
                    rng.choice([0, largest / 3, largest.saturating_sub(1), largest + 1]).unwrap();
                let total = u128::from(a) * u128::from(q) + u128::from(b * p);
                let cost = Cost::new(1000 * u128::from(a), b);
                assert_eq!(scale.cost(total), cost, "{a} and {b} with {p}/{q}");
                assert!(
                    u64::try_from(total)
                        .ok()
                        .is_none_or(|total| scale.float(total) == cost.to_f64())
                );
            }
        }
    }
}
