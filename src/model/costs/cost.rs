//! An exact total, and a user's number as an exact cost.

use std::cmp::Ordering;
use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign};

const MILLION: u64 = 1_000_000;
const BILLION: u32 = 1_000_000_000;

/// ⌊√2 × 10⁵ × 2⁶⁴⌋: thousandths of √2 in hundred-millionths, with 64 binary places.
const ROOT_TO_PRINTED: u128 = 2_608_763_565_066_556_442_469_914;

/// The exact total cost of a path: a + b√2, where b is 0 unless diagonals cost √2.
///
/// Costs compare exactly, and add. One displays with no point if it is whole, and otherwise with up to eight decimals.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cost {
    /// a, in millionths: a cost of three decimals times a factor of three.
    pub(crate) millionths: u128,
    /// b, in thousandths.
    pub(crate) root_thousandths: u64,
    /// The rest of a, in billionths of a millionth. Only costs of over three decimals have any.
    pub(crate) rest: u32,
}

impl Cost {
    #[inline(always)]
    pub(crate) fn new(millionths: u128, root_thousandths: u64) -> Self {
        Self { millionths, root_thousandths, rest: 0 }
    }

    /// One with no √2, from billionths of a millionth.
    pub(crate) fn of_finest(finest: u128) -> Self {
        let (millionths, rest) = (finest / u128::from(BILLION), finest % u128::from(BILLION));
        Self { millionths, root_thousandths: 0, rest: rest as u32 }
    }

    /// a, in billionths of a millionth.
    #[inline]
    fn finest(self) -> u128 {
        self.millionths.saturating_mul(BILLION.into()).saturating_add(self.rest.into())
    }

    /// The cost as a float. Only this last step rounds.
    #[inline]
    pub fn to_f64(self) -> f64 {
        // Converting 64 bits is one instruction, and 128 a call.
        let millionths =
            i64::try_from(self.millionths).map_or_else(|_| wide(self.millionths), |a| a as f64);
        let millionths = millionths + f64::from(self.rest) / f64::from(BILLION);
        if self.root_thousandths == 0 {
            return millionths / 1e6;
        }
        millionths / 1e6 + roots_to_f64(self.root_thousandths as f64)
    }

    /// The cost, if it is a whole number, as a count of moves is.
    #[inline]
    pub fn to_whole(self) -> Option<u64> {
        // Dividing 64 bits by a constant is a multiplication, and 128 a call.
        let whole = match u64::try_from(self.millionths) {
            Ok(millionths) => millionths / MILLION,
            Err(_) => (self.millionths / u128::from(MILLION)).try_into().ok()?,
        };
        (Self::from(whole) == self).then_some(whole)
    }

    /// The cost as it is printed: in hundred-millionths, rounded to the nearest.
    pub(crate) fn printed(self) -> u128 {
        let b = u128::from(self.root_thousandths);
        let (whole, fraction) = (ROOT_TO_PRINTED >> 64, u128::from(ROOT_TO_PRINTED as u64));
        self.millionths
            .saturating_mul(100)
            .saturating_add(((self.rest + BILLION / 200) / (BILLION / 100)).into())
            .saturating_add(b * whole + ((b * fraction + (1 << 63)) >> 64))
    }
}

/// So many thousandths of √2.
#[inline(always)]
pub(super) fn roots_to_f64(thousandths: f64) -> f64 {
    thousandths / 1e3 * std::f64::consts::SQRT_2
}

/// Inlined, the call would be made for every number, and its result then dropped.
#[cold]
#[inline(never)]
fn wide(number: u128) -> f64 {
    number as f64
}

impl From<u64> for Cost {
    /// The cost of so many moves that cost 1 each.
    #[inline]
    fn from(whole: u64) -> Self {
        Self::new(u128::from(whole) * u128::from(MILLION), 0)
    }
}

impl Ord for Cost {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (
            (self.millionths, self.rest).cmp(&(other.millionths, other.rest)),
            self.root_thousandths.cmp(&other.root_thousandths),
        ) {
            (by_whole, Ordering::Equal) => by_whole,
            (by_whole, by_roots) if by_whole != by_roots.reverse() => by_roots,
            (by_whole, by_roots) => {
                let roots = 10_u128.pow(12)
                    * u128::from(self.root_thousandths.abs_diff(other.root_thousandths));
                if exceeds_roots(self.finest().abs_diff(other.finest()), roots) {
                    by_whole
                } else {
                    by_roots
                }
            }
        }
    }
}

/// Whether x > y√2, for numbers that are not both 0. It follows the continued fraction of √2, since
/// their squares may not fit.
fn exceeds_roots(mut x: u128, mut y: u128) -> bool {
    let mut is_flipped = false;
    while y < x && x - y < y {
        // x - y√2 is (x - y)√2 - (2y - x), divided by 1 + √2.
        (x, y, is_flipped) = (y - (x - y), x - y, !is_flipped);
    }
    (y < x) != is_flipped
}

impl PartialOrd for Cost {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for Cost {
    type Output = Self;

    /// A sum of over 10¹⁶ × √2 stays at the most that a cost holds. No path comes near that.
    #[inline]
    fn add(self, other: Self) -> Self {
        let (carry, rest) =
            ((self.rest + other.rest) / BILLION, (self.rest + other.rest) % BILLION);
        Self {
            rest,
            millionths: self
                .millionths
                .saturating_add(other.millionths)
                .saturating_add(carry.into()),
            root_thousandths: self.root_thousandths.saturating_add(other.root_thousandths),
        }
    }
}

impl AddAssign for Cost {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self::default(), Add::add)
    }
}

impl From<Cost> for f64 {
    fn from(cost: Cost) -> Self {
        cost.to_f64()
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const ONE: u128 = 100_000_000;
        let text = format!("{}.{:08}", self.printed() / ONE, self.printed() % ONE);
        f.pad(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl fmt::Debug for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cost({self})")
    }
}

#[test]
fn costs_are_ordered_exactly_where_floats_tie() {
    // The convergents of √2 lie above and below it in turn, ever closer.
    let (mut p, mut q, mut is_above) = (3_u64, 2_u64, true);
    while q < 1 << 60 {
        let whole = Cost::new(1000 * u128::from(p), 0);
        let roots = Cost::new(0, q);
        assert_eq!((whole > roots, roots > whole), (is_above, !is_above), "{p}/{q}");
        assert!(whole + roots > whole.max(roots) && (roots + whole).cmp(&(whole + roots)).is_eq());
        (p, q, is_above) = (p + 2 * q, p + q, !is_above);
    }
    assert_eq!([7, u64::MAX].map(|whole| Cost::from(whole).to_whole()), [Some(7), Some(u64::MAX)]);
    assert_eq!(Cost::new(1, 0).to_whole(), None);
}
