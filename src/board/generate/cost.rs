//! What a table costs, and whether that is too much.
//!
//! Cost depends on the piece in ways that no formula gives: the lists of a long leap explode on
//! boards a few leaps wide, and a rider's work grows with the third or fourth power of the limit.
//! So the generator is tried at rising limits for a moment, and the trend is extended. Only counts
//! enter, never times, so a slow or busy machine accepts the same tables.

use super::clearance;
use super::labels::Labels;
use crate::format::grid::{Shape, Width};
use crate::model::piece::Piece;

/// Work is counted in labels and moves examined, at 2 to 9 ns each.
#[derive(Clone, Copy)]
pub(crate) struct Cost {
    pub work: u64,
    pub bytes: u64,
}

/// The most that one table may be expected to cost: about a minute and 4 GiB.
const MOST: Cost = Cost { work: 10_000_000_000, bytes: 4 << 30 };

/// The work of all trials together.
const TRIAL_WORK: u64 = 70_000_000;

impl Cost {
    /// What stops a run whose estimate was far too low.
    pub const CEILING: Self = Self { work: 4 * MOST.work, bytes: 2 * MOST.bytes };

    /// The least that a table of this shape costs.
    pub fn floor(piece: &Piece, shape: Shape) -> Self {
        let cells = shape.cell_count() as u64;
        // A rider also lists the displacements that are still open.
        Self { work: cells, bytes: cells * if piece.is_rider() { 20 } else { 10 } }
    }

    pub fn fits(self, allowed: Self) -> bool {
        self.work <= allowed.work && self.bytes <= allowed.bytes
    }
}

/// Runs the clearance BFS while it stays within `allowed` and `is_wanted`, which is told the work so
/// far. Says what it cost until it stopped.
pub(super) fn attempt(
    piece: &Piece,
    shape: Shape,
    allowed: Cost,
    mut is_wanted: impl FnMut(u64) -> bool,
) -> (Option<Labels>, Cost) {
    let floor = Cost::floor(piece, shape);
    let mut cost = floor;
    let mut go_on = |labels: &Labels| {
        // A label takes 16 bytes in an arena that grows by doubling, and then 10 in a list.
        let bytes = floor.bytes + labels.arena.len() as u64 * 48;
        cost = Cost { work: floor.work + labels.work, bytes };
        is_wanted(cost.work) && cost.fits(allowed)
    };
    let labels = floor.fits(allowed).then(|| clearance::search(piece, shape, &mut go_on)).flatten();
    (labels, cost)
}

/// One run at a small limit.
struct Trial {
    limit: u32,
    /// Work, bytes and the longest distance. Only lower bounds if the run was cut short.
    measures: [f64; 3],
}

/// The work that a table is expected to take, or else a lower limit that works.
pub(crate) fn estimate(piece: &Piece, shape: Shape) -> Result<u64, u32> {
    let (mut trials, mut allowed) = (Vec::new(), Cost { work: TRIAL_WORK, ..MOST });
    let mut limit = 4;
    while limit < shape.limit && allowed.work > 0 && !is_surely_cheap(piece, &trials, shape.limit) {
        let (labels, cost) = attempt(piece, Shape { limit, ..shape }, allowed, |_| true);
        let longest = labels.iter().flat_map(|labels| labels.first.iter()).max().map_or(1, |&d| d);
        let trial =
            Trial { limit, measures: [cost.work as f64, cost.bytes as f64, longest.into()] };
        // A run that was cut short counts only if it shows a steeper rise than the others.
        if labels.is_some() || trial.measures[0] > extend(&trials, limit, 0.0)[0] {
            trials.push(trial);
        }
        allowed.work = allowed.work.saturating_sub(cost.work);
        limit += limit / 2;
    }

    let accepted = |limit: u32| {
        let below = &trials[..trials.partition_point(|trial| trial.limit < limit)];
        let expected = extend(below, limit, 0.0);
        let is_cheap =
            (1..=below.len()).any(|count| is_surely_cheap(piece, &below[..count], limit));
        let fits = Cost::floor(piece, Shape { limit, ..shape }).fits(MOST);
        (fits && (is_cheap || is_affordable(expected))).then_some(expected[0] as u64)
    };
    accepted(shape.limit).ok_or_else(|| {
        let is_round =
            |limit: &u32| limit.is_multiple_of(10_u32.pow(limit.ilog10().saturating_sub(1)));
        let works =
            (1..shape.limit).rev().filter(is_round).find(|&limit| accepted(limit).is_some());
        works.unwrap_or(1)
    })
}

fn is_affordable([work, bytes, longest]: [f64; 3]) -> bool {
    work <= MOST.work as f64
        && bytes <= MOST.bytes as f64
        && longest < f64::from(Width::Two.unreachable())
}

/// Whether the trials are past the boards on which lists explode, and even growth by one more
/// power than they show would do.
fn is_surely_cheap(piece: &Piece, trials: &[Trial], limit: u32) -> bool {
    let step = piece.moves().iter().map(|m| m.step.0.abs().max(m.step.1.abs())).max().unwrap_or(1);
    trials.last().is_some_and(|trial| trial.limit >= 8 * step as u32 + 8)
        && is_affordable(extend(trials, limit, 1.0))
}

/// The measures at `limit`, if they keep the powers that the last two trials show, plus `more`.
fn extend(trials: &[Trial], limit: u32, more: f64) -> [f64; 3] {
    let [.., before, last] = trials else { return [1.0; 3] };
    let ratio = |a: u32, b: u32| f64::from(a) / f64::from(b);
    let steps = ratio(limit, last.limit).ln() / ratio(last.limit, before.limit).ln();
    let [work, bytes] = [0, 1].map(|at| {
        let trend = (last.measures[at] / before.measures[at]).powf(steps);
        // The displacements alone grow with the square, but a fixed cost can hide that.
        let least = ratio(limit, last.limit).powf(1.5);
        last.measures[at] * trend.max(least) * ratio(limit, last.limit).powf(more)
    });
    [work, bytes, last.measures[2] * ratio(limit, last.limit)]
}
