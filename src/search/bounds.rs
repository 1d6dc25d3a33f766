//! What a sum of steps cannot reach, whatever the walls.
//!
//! Two conditions are necessary. The sum must lie in the steps' zonotope, the polygon that they
//! reach if fractions of a step are allowed. And it must lie in their lattice, the points that they
//! reach if any whole number of each is allowed, negative ones too.

use crate::model::moves::{Move, Offset};
use crate::model::square::Square;

/// Stands for any number of copies of a step: more than a sum of coordinates can need, while its
/// product with two steps still fits an `i128`.
const ANY_NUMBER: i128 = 1 << 100;

/// Rows and columns, wide enough for an endless count of steps.
pub(super) type WideVector = (i128, i128);

pub(super) fn wide(step: Offset) -> WideVector {
    (step.0.into(), step.1.into())
}

pub(super) fn between(from: Square, to: Square) -> WideVector {
    ((to.row - from.row).into(), (to.col - from.col).into())
}

pub(super) fn dot(a: WideVector, b: WideVector) -> i128 {
    a.0 * b.0 + a.1 * b.1
}

pub(super) fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

/// From `least` to `most` copies of a step.
#[derive(Clone, Copy, Default)]
pub(super) struct StepTerm {
    pub step: WideVector,
    pub least: i128,
    pub most: i128,
}

/// False only if no number of moves leads from one square to the other.
pub(super) fn steps_can_span(moves: &[Move], from: Square, to: Square) -> bool {
    let terms = moves.iter().map(|m| StepTerm { step: wide(m.step), least: 0, most: ANY_NUMBER });
    may_sum_to(terms, between(from, to))
}

/// False only if the terms cannot add up to `sum`: it is outside their zonotope or their lattice.
pub(super) fn may_sum_to(terms: impl Iterator<Item = StepTerm> + Clone, sum: WideVector) -> bool {
    let within = |normal: WideVector| {
        let (low, high) = terms.clone().fold((0, 0), |(low, high), term| {
            let ends = [term.least, term.most].map(|copies| copies * dot(term.step, normal));
            (low + ends[0].min(ends[1]), high + ends[0].max(ends[1]))
        });
        (low..=high).contains(&dot(sum, normal))
    };
    // Each edge of the zonotope is parallel to a step. If all steps are parallel it is a segment,
    // whose ends the step itself tests.
    if !terms.clone().all(|StepTerm { step, .. }| within((-step.1, step.0)) && within(step)) {
        return false;
    }
    let rest = terms.clone().fold(sum, |rest, StepTerm { step, least, .. }| {
        (rest.0 - step.0 * least, rest.1 - step.1 * least)
    });
    in_lattice(terms.filter(|term| term.least < term.most).map(|term| term.step), rest)
}

/// Whether whole multiples of the steps add up to `point`, by their Hermite normal form.
fn in_lattice(steps: impl Iterator<Item = WideVector>, point: WideVector) -> bool {
    // Euclid's algorithm on the rows leaves the basis `slant` and `(0, across)`.
    let (mut slant, mut across): (WideVector, i64) = ((0, 0), 0);
    for mut step in steps {
        while step.0 != 0 {
            let times = slant.0 / step.0;
            (slant, step) = (step, (slant.0 - step.0 * times, slant.1 - step.1 * times));
        }
        across = gcd(across, step.1 as i64);
        slant.1 = slant.1.checked_rem(across.into()).unwrap_or(slant.1);
    }
    let times = point.0.checked_div(slant.0).unwrap_or(0);
    let cols = point.1 - slant.1 * times;
    point.0 == slant.0 * times && cols.checked_rem(across.into()).unwrap_or(cols) == 0
}
