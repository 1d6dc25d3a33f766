//! Exact tests for whether two rims cross, or lie one move apart.
//!
//! Both are linear Diophantine equations. A move `w` joins a run along `u` to a run along `v` if
//! `i·u + k·w + j·v` is the gap between their first squares, for whole counts within their lengths.
//! That is two equations in three unknowns, so the solutions form an arithmetic progression.

use std::ops::Range;

use super::ball::{Ball, MOVE_COST};
use super::run::{Run, Spot};
use super::terrain::{ENDLESS, HORIZON, Terrain, opposite, range};
use crate::error::Result;
use crate::model::board::Board;
use crate::model::moves::{MAX_STEP, Move, Offset, shifted};
use crate::model::square::Square;
use crate::model::vector::{cross, extent};
use crate::search::bounds::{StepTerm, WideVector, between, dot, gcd, may_sum_to, wide};
use crate::search::budget::out_of_reach;
use crate::search::unbounded::Attempt;

/// The steps that it costs to set up and solve the equations of two runs and a move.
pub(super) const SOLVE_COST: u64 = 20;

/// Testing two runs for a common square: mostly a few cross products.
pub(super) const PAIR_COST: u64 = 2;

/// Working out the squares of one solution, and trying the move between them.
const SOLUTION_COST: u64 = MOVE_COST + 4;

/// The longest run whose every square is tried. That is exact, where sampling a long run can only
/// find a path, but each move of a gap multiplies the work by up to this much.
pub(super) const SHORT_RUN: i64 = 256;

/// The widest gap that is tried, in moves. Ruling one out takes time exponential in its width.
pub(super) const MAX_GAP: usize = 5;

/// A spot in each ball: the same square, or one move apart.
pub(super) type Link = [Spot; 2];

/// The values of a parameter that are still possible.
struct Interval(i128, i128);

impl Interval {
    /// Keeps those `t` for which `base + slope · t` is from `low` to `high`.
    fn clip(&mut self, (base, slope): WideVector, low: i128, high: i128) {
        let (low, high) =
            if slope < 0 { (base - high, base - low) } else { (low - base, high - base) };
        if slope != 0 {
            self.0 = self.0.max(-(-low).div_euclid(slope.abs()));
            self.1 = self.1.min(high.div_euclid(slope.abs()));
        } else if low > 0 || high < 0 {
            self.1 = self.0 - 1;
        }
    }
}

/// The square so many steps along a run, unless it is past the horizon.
pub(super) fn square_at(run: &Run, steps: i128) -> Option<Square> {
    let at = |first: i64, step: i32| {
        let at = i128::from(first) + i128::from(step) * steps;
        (at.abs() <= HORIZON.into()).then_some(at as i64)
    };
    Some(Square::new(at(run.first.row, run.step.0)?, at(run.first.col, run.step.1)?))
}

/// The steps along `a` to a square that is also on `b`.
pub(super) fn shared(a: &Run, b: &Run) -> Option<i128> {
    let (u, v, gap) = (wide(a.step), wide(b.step), between(a.first, b.first));
    let area = cross(u, v);
    if area != 0 {
        let (i, j, area) =
            (cross(gap, v) * area.signum(), cross(gap, u) * area.signum(), area.abs());
        let on = |scaled: i128, run: &Run| (0..i128::from(run.len) * area).contains(&scaled);
        return (on(i, a) && on(j, b) && i % area == 0 && j % area == 0).then(|| i / area);
    }
    if cross(gap, u) != 0 {
        return None;
    }
    let (base, slope, unit) = (-dot(gap, v), dot(u, v), dot(v, v));
    let mut steps = Interval(0, (a.len - 1).into());
    steps.clip((base, slope), 0, i128::from(b.len - 1) * unit);
    (steps.0..=steps.1).take(unit as usize).find(|i| (base + slope * i) % unit == 0)
}

/// Whether short runs from the two rims cannot meet, even across the widest gap.
pub(super) fn are_far_apart(balls: &[Ball; 2]) -> bool {
    let [near, far] = balls.each_ref().map(|ball| &ball.runs[ball.rim()]);
    if near.is_empty() || far.is_empty() {
        return false;
    }
    // Each side goes on for at most `MAX_GAP + 1` short runs of the longest step.
    let margin = 2 * (MAX_GAP as i64 + 1) * SHORT_RUN * i64::from(MAX_STEP);
    let apart = |a: &Run, b: &Run| extent((b.first.row - a.first.row, b.first.col - a.first.col));
    let spread = |runs: &[Run]| runs.iter().map(|run| apart(&runs[0], run)).max().unwrap_or(0);
    apart(&near[0], &far[0]) > spread(near) + spread(far) + margin
}

/// Where the rims cross: on a square that a query may name, if there is one.
pub(super) fn crossing(balls: &[Ball; 2], terrain: Terrain) -> Result<Option<Link>> {
    let (mut outside, mut past_horizon) = (None, false);
    // Between far rims only a long run can cross, so each side leads in turn with its long ones.
    let apart = are_far_apart(balls);
    let leaders = (0..=usize::from(apart))
        .flat_map(|side| balls[side].rim().map(move |index| (side, index)))
        .filter(|&(side, index)| !apart || balls[side].runs[index].len > SHORT_RUN);
    for (side, leader) in leaders {
        let (a, other) = (&balls[side].runs[leader], &balls[1 - side]);
        terrain.budget.spend(PAIR_COST * other.rim().len() as u64)?;
        for index in other.rim() {
            let Some(steps) = shared(a, &other.runs[index]) else { continue };
            let runs = if side == 0 { [leader, index] } else { [index, leader] };
            let link = square_at(a, steps).map(|square| link(runs, [square; 2]));
            match link {
                Some([spot, _]) if terrain.map.board().contains(spot.square) => return Ok(link),
                Some(_) => outside = outside.or(link),
                None => past_horizon = true,
            }
        }
    }
    if past_horizon && outside.is_none() {
        return Err(out_of_reach("the way turns too far from the origin"));
    }
    Ok(outside)
}

/// About the steps that [`one_move`] takes for the whole rims.
pub(super) fn one_move_cost(balls: &[Ball; 2]) -> u64 {
    let pairs = (balls[0].rim().len() as u64).saturating_mul(balls[1].rim().len() as u64);
    pairs.saturating_mul(balls[0].moves.len() as u64 * SOLVE_COST)
}

/// Whether one move joins these runs of the balls: between squares that a query may name, if it
/// can.
pub(super) fn one_move(
    balls: &[Ball; 2],
    runs: [Range<usize>; 2],
    terrain: Terrain,
    tries: u64,
) -> Result<Attempt<Link>> {
    let mut outcome = Attempt::Impossible;
    let passes = if terrain.map.board().size().is_none() { 2 } else { 1 };
    for confined in [true, false].into_iter().take(passes) {
        for near in runs[0].clone() {
            for far in runs[1].clone() {
                let (from, to) = (balls[0].runs[near], balls[1].runs[far]);
                for &m in &balls[0].moves {
                    let equation = MoveEquation { from, m, to, confined };
                    match equation.solve(terrain, tries)? {
                        Attempt::Found(squares) => {
                            return Ok(Attempt::Found(link([near, far], squares)));
                        }
                        Attempt::Unknown => outcome = Attempt::Unknown,
                        Attempt::Impossible => {}
                    }
                }
            }
        }
    }
    Ok(outcome)
}

pub(super) fn link(runs: [usize; 2], squares: [Square; 2]) -> Link {
    [0, 1].map(|side| Spot { run: runs[side], square: squares[side] })
}

/// A move from some square of a run of the start's ball to some square of a run of the target's.
struct MoveEquation {
    from: Run,
    m: Move,
    to: Run,
    /// Whether both squares must be ones that a query may name.
    confined: bool,
}

impl MoveEquation {
    /// The solutions form one progression, of which each wall spoils few: it tests up to `tries`.
    fn solve(mut self, terrain: Terrain, mut tries: u64) -> Result<Attempt<[Square; 2]>> {
        if !self.from.allows(self.m) || !self.to.allows(self.m.reversed()) {
            return Ok(Attempt::Impossible);
        }
        terrain.budget.spend(SOLVE_COST)?;
        // A run of one square has no direction of its own, so give it one that the move crosses.
        let across: Offset = if self.m.step.0 == 0 { (1, 0) } else { (0, 1) };
        for run in [&mut self.from, &mut self.to].into_iter().filter(|run| run.len == 1) {
            run.step = across;
        }
        let terms = terms(&self.from, self.m, &self.to);
        let gap = between(self.from.first, self.to.first);
        let [u, w, v] = terms.map(|term| term.step);
        // One count is the parameter, and Cramer's rule gives the other two.
        let (free, x, y) = match (cross(u, v), cross(w, v)) {
            (0, 0) => return self.solve_in_line(terrain),
            (0, _) => (0, 1, 2),
            _ => (1, 0, 2),
        };
        let (f, p, q) = (terms[free].step, terms[x].step, terms[y].step);
        let (sign, area) = (cross(p, q).signum(), cross(p, q).abs());
        // Each count, times the area, as a base and a slope.
        let mut counts = [(0, area); 3];
        counts[x] = (cross(gap, q) * sign, -cross(f, q) * sign);
        counts[y] = (cross(p, gap) * sign, -cross(p, f) * sign);
        let mut values = Interval(terms[free].least, terms[free].most);
        for index in [x, y] {
            values.clip(counts[index], terms[index].least * area, terms[index].most * area);
        }
        if self.confined && values.0 <= values.1 {
            let limit = i128::from(Board::MAX_SIDE) * area;
            for (run, (base, slope)) in [(&self.from, counts[0]), (&self.to, counts[2])] {
                for (first, step) in [(run.first.row, run.step.0), (run.first.col, run.step.1)] {
                    let (first, step) = (i128::from(first), i128::from(step));
                    values.clip((first * area + base * step, slope * step), -limit, limit);
                }
            }
        }
        if values.0 > values.1 {
            return Ok(Attempt::Impossible);
        }
        // The values that make all three counts whole recur with this period.
        let period = area as i64 / gcd(area as i64, gcd(counts[x].1 as i64, counts[y].1 as i64));
        let whole = |t: &i128| counts.iter().all(|(base, slope)| (base + slope * t) % area == 0);
        terrain.budget.spend(2 * period as u64)?;
        let Some(mut t) = (values.0..=values.1).take(period as usize).find(whole) else {
            return Ok(Attempt::Impossible);
        };
        // Along either run, a longer move only meets the same wall.
        let one_line = cross(u, w) == 0 || cross(w, v) == 0;
        while t <= values.1 {
            terrain.budget.spend(SOLUTION_COST)?;
            let [i, steps, j] = counts.map(|(base, slope)| (base + slope * t) / area);
            let (Some(from), Some(to), 1..) =
                (square_at(&self.from, i), square_at(&self.to, j), tries)
            else {
                return Ok(Attempt::Unknown);
            };
            if i128::from(terrain.landings(from, self.m)) >= steps {
                return Ok(Attempt::Found([from, to]));
            }
            if one_line {
                break;
            }
            t += i128::from(period);
            tries -= 1;
        }
        Ok(Attempt::Impossible)
    }

    /// Both runs and the move are parallel. Tries the squares at the ends of the first run.
    fn solve_in_line(&self, terrain: Terrain) -> Result<Attempt<[Square; 2]>> {
        // The squares tried at each end: enough to meet every remainder of the longest step.
        const ENDS: i64 = MAX_STEP as i64;
        let Self { from, m, to, .. } = self;
        if !may_sum_to(terms(from, *m, to).into_iter(), between(from.first, to.first)) {
            return Ok(Attempt::Impossible);
        }
        terrain.budget.spend(2 * ENDS as u64 * SOLVE_COST)?;
        let ends = (0..from.len.min(ENDS)).flat_map(|steps| [steps, from.len - 1 - steps]);
        let found = ends.filter_map(|steps| square_at(from, steps.into())).find_map(|square| {
            let mut ray = *from;
            (ray.first, ray.step) = (shifted(square, m.step, 1), m.step);
            ray.len = terrain.landings(square, *m);
            Some([square, square_at(&ray, shared(&ray, to)?)?])
        });
        Ok(found.map_or(Attempt::Unknown, Attempt::Found))
    }
}

/// The steps along a run of the start's ball, or, `backward`, of the target's.
pub(super) fn run_term(run: &Run, backward: bool) -> StepTerm {
    let step = if backward { opposite(run.step) } else { run.step };
    StepTerm { step: wide(step), least: 0, most: unbounded(run.len) - 1 }
}

pub(super) fn move_term(m: Move) -> StepTerm {
    StepTerm { step: wide(m.step), least: 1, most: unbounded(range(m)) }
}

/// An endless count must outlast any solution, even of nearly parallel steps, and still fit an
/// `i128` when it is multiplied by an area.
fn unbounded(count: i64) -> i128 {
    if count == ENDLESS { 1 << 90 } else { count.into() }
}

fn terms(from: &Run, m: Move, to: &Run) -> [StepTerm; 3] {
    [run_term(from, false), move_term(m), run_term(to, true)]
}
