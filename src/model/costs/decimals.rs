//! A user's floats as whole numbers.
//!
//! Costs of up to three decimals are exact, in thousandths. If any needs more, all take as many further
//! decimals as round each to within one part in a million, and so every total too.

use crate::error::{Error, Result};

/// The largest cost of a square, and the largest factor of a diagonal.
const MAX_COST: f64 = 1_000_000.0;

/// The most decimals beyond three, and the largest whole number that a cost may become.
pub(crate) const MAX_FINER: u8 = 9;
pub(crate) const MAX_SCALED: u32 = 4_000_000_000;

/// The share of a cost that rounding may change. It leaves room for the rounding of √2.
const TOLERANCE: f64 = 9e-7;

/// A cost that is within the limit, or `None` for a wall.
#[inline]
pub(crate) fn checked(value: f64) -> Result<Option<f64>> {
    if value <= 0.0 || value == f64::INFINITY {
        Ok(None)
    } else if value <= MAX_COST {
        Ok(Some(value))
    } else if value.is_nan() {
        Err(Error::input("the cost is NaN: write -1 for a wall"))
    } else {
        Err(Error::limit(format!(
            "the cost {value} is past the limit of {MAX_COST}: write -1 for a wall"
        )))
    }
}

/// A positive number in thousandths, if it is within the limit and has up to three decimals. `epsilon` is the
/// relative precision of the float that it came in.
#[inline]
pub(crate) fn thousandths(value: f64, epsilon: f64) -> Option<u32> {
    let mut nearest = (value * 1e3 + 0.5) as u32;
    if epsilon * value >= 1e-3 {
        nearest = fewest_decimals(value as f32).unwrap_or(nearest);
    }
    let is_near = (f64::from(nearest) / 1e3 - value).abs() <= epsilon * value;
    (is_near && nearest > 0 && value <= MAX_COST).then_some(nearest)
}

/// A large `f32` stands for several numbers of three decimals: 40000.1 is nearest to 40000.102. This
/// gives, in thousandths, the shortest that rounds to it, if that has at most two decimals.
fn fewest_decimals(value: f32) -> Option<u32> {
    let rounded = [1e3, 1e2, 1e1].map(|step| (f64::from(value) * 1e3 / step).round() * step);
    rounded.into_iter().find(|cost| (cost / 1e3) as f32 == value).map(|cost| cost as u32)
}

/// What 1 becomes with so many decimals beyond three.
#[inline]
pub(crate) fn one(finer: u8) -> f64 {
    10_u64.pow(3 + u32::from(finer)) as f64
}

/// The fewest decimals beyond three, from `finer` on, that a cost needs.
#[inline]
pub(super) fn finer_for(cost: f64, finer: u8) -> Result<u8> {
    let is_enough = |&finer: &u8| {
        let exact = cost * one(finer);
        (exact.round() - exact).abs() <= TOLERANCE * exact
    };
    (finer..=MAX_FINER).find(is_enough).ok_or_else(|| {
        Error::limit(format!(
            "the cost {cost} is too small to hold within one part in a million: scale all costs up"
        ))
    })
}

/// A cost as a whole number, with so many decimals beyond three.
#[inline]
pub(super) fn scaled(cost: f64, finer: u8) -> Result<u32> {
    let whole = (cost * one(finer)).round();
    if whole <= MAX_SCALED.into() {
        return Ok(whole as u32);
    }
    Err(Error::limit(format!(
        "the range of the costs is too wide: some need {} decimals to be within one part in a million, and \
         then none may pass {}, but one is {cost}. Round the costs, or raise the smallest",
        3 + finer,
        f64::from(MAX_SCALED) / one(finer)
    )))
}
