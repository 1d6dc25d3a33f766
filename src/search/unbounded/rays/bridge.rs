//! Paths across a gap of several moves between the rims, by iterative deepening on the gap.
//!
//! For each width, a pair of runs is first ruled out as if no wall stood between them (`bounds`).
//! Failing that, a short run is followed square by square, and two long ones are sampled at random.
//! The first gap that is not ruled out is the answer, once a path crosses it.

use super::ball::{Ball, MOVE_COST, too_many_turns};
use super::join::{self, Link, MAX_GAP, PAIR_COST, SHORT_RUN, SOLVE_COST};
use super::run::{Run, Spot};
use super::terrain::{ENDLESS, HORIZON, Terrain};
use super::turns::Turns;
use crate::error::Result;
use crate::model::board::Board;
use crate::model::moves::Move;
use crate::search::bounds::{StepTerm, between, may_sum_to};
use crate::search::unbounded::Attempt;
use crate::search::unbounded::rng::Rng;

/// The solutions of one sample that are tested against the walls. A sample need prove nothing, so
/// it is dropped early for a fresh one.
const TRIES: u64 = 4;

/// The samples that a pair of long runs gets at first, and their factor after each pass that leaves
/// a gap open. So every pair gets a quick try before any gets a long one.
const FIRST_SAMPLES: u64 = 2;
const SAMPLE_GROWTH: u64 = 8;

/// Past this many samples, walls most likely close a gap that the bounds leave open. No number of
/// samples can prove that, so the bridge is given up.
const MAX_SAMPLES: u64 = 1 << 16;

/// Passes with fewer samples than this keep to the squares that a query may name, so that a path
/// leaves them only when none has turned up among them.
const CONFINED_SAMPLES: u64 = 1000;

/// The steps that one use of [`may_sum_to`] costs.
const BOUND_COST: u64 = 50;

/// The most steps that go into bounding one pair of runs, since the sequences of moves to rule out
/// are exponential in the gap. Past it, the pair counts as possible.
const MAX_PROOF: u64 = 1_000_000;

pub(super) struct Bridge<'a> {
    pub balls: &'a mut [Ball; 2],
    terrain: Terrain<'a>,
    /// No fewer moves lead from rim to rim.
    gap: usize,
    /// The samples that each pair of long runs gets.
    samples: u64,
    /// The steps that the current attempt may still take.
    left: u64,
    rng: Rng,
}

impl<'a> Bridge<'a> {
    /// For [`Self::cross`], the rims must be at least two moves apart.
    pub fn new(balls: &'a mut [Ball; 2], terrain: Terrain<'a>) -> Self {
        Self { balls, terrain, gap: 2, samples: FIRST_SAMPLES, left: 0, rng: Rng::default() }
    }

    /// Looks for a shortest path from rim to rim for about `allowance` steps.
    pub fn cross(&mut self, allowance: u64) -> Result<Option<Link>> {
        self.left = allowance;
        let rims = self.balls.each_ref().map(Ball::rim);
        let pairs = rims[0].len().saturating_mul(rims[1].len());
        self.terrain.budget.keep(pairs)?;
        // For each pair of runs, the last gap that was ruled out.
        let mut ruled_out = vec![0; pairs];
        while self.gap <= MAX_GAP && self.samples <= MAX_SAMPLES {
            let mut impossible = true;
            let tips = rims[0].clone().flat_map(|near| rims[1].clone().map(move |far| [near, far]));
            for (tips, ruled_out) in tips.zip(&mut ruled_out) {
                if *ruled_out < self.gap as u8 {
                    match self.decide(tips, self.gap)? {
                        Attempt::Found(link) => return Ok(Some(link)),
                        Attempt::Unknown if self.left == 0 => return Ok(None),
                        Attempt::Unknown => impossible = false,
                        Attempt::Impossible => *ruled_out = self.gap as u8,
                    }
                }
            }
            if impossible {
                (self.gap, self.samples) = (self.gap + 1, FIRST_SAMPLES);
            } else {
                self.samples = self.samples.saturating_mul(SAMPLE_GROWTH);
            }
        }
        Ok(None)
    }

    /// The last resort, for far ends whose rims cannot grow. Only the short runs grow on, which
    /// spares following them once for each pair: a path must take a long run to get across.
    pub fn grow_short_runs(&mut self, turns: &Turns) -> Result<Link> {
        let starts = self.balls.each_ref().map(|ball| ball.rim().start);
        let depths = [0, 1].map(|side| self.balls[side].runs[starts[side]].depth);
        (self.gap, self.left, self.samples) = (1, u64::MAX, FIRST_SAMPLES);
        let mut grown = 0;
        while self.gap <= MAX_GAP && self.samples <= MAX_SAMPLES {
            while grown < self.gap {
                for ball in self.balls.iter_mut() {
                    ball.grow(self.terrain, turns, SHORT_RUN)?;
                }
                grown += 1;
            }
            match self.pair_long_runs(starts, depths[0] + depths[1] + self.gap)? {
                Attempt::Found(link) => return Ok(link),
                Attempt::Impossible => (self.gap, self.samples) = (self.gap + 1, FIRST_SAMPLES),
                Attempt::Unknown => self.samples = self.samples.saturating_mul(SAMPLE_GROWTH),
            }
        }
        Err(too_many_turns())
    }

    /// Whether a path of `total` moves leads through a long run and a run of the other ball.
    fn pair_long_runs(&mut self, starts: [usize; 2], total: usize) -> Result<Attempt<Link>> {
        let mut outcome = Attempt::Impossible;
        for (side, other) in [(0, 1), (1, 0)] {
            let end = self.balls[other].runs.len();
            for long in starts[side]..self.balls[side].runs.len() {
                let a = self.balls[side].runs[long];
                for index in (starts[other]..end).take_while(|_| a.len > SHORT_RUN) {
                    self.terrain.budget.spend(PAIR_COST)?;
                    let b = &self.balls[other].runs[index];
                    let Some(gap) = total.checked_sub(a.depth + b.depth) else { break };
                    let tips = if side == 0 { [long, index] } else { [index, long] };
                    // A short run has grown on, and two long ones need pairing only once.
                    let is_tip = b.len > SHORT_RUN && side == 0;
                    let found = match gap {
                        0 => join::shared(&a, b).map_or(Attempt::Impossible, |steps| {
                            let link = |square| Attempt::Found(join::link(tips, [square; 2]));
                            join::square_at(&a, steps).map_or(Attempt::Unknown, link)
                        }),
                        _ if is_tip => self.decide(tips, gap)?,
                        _ => Attempt::Impossible,
                    };
                    match found {
                        Attempt::Found(_) => return Ok(found),
                        Attempt::Unknown => outcome = Attempt::Unknown,
                        Attempt::Impossible => {}
                    }
                }
            }
        }
        Ok(outcome)
    }

    /// Charges the current attempt as well as the query.
    fn spend(&mut self, steps: u64) -> Result<()> {
        self.left = self.left.saturating_sub(steps);
        self.terrain.budget.spend(steps)
    }

    /// Whether exactly `gap` moves join two runs. It keeps the runs that it adds only if they do.
    fn decide(&mut self, tips: [usize; 2], gap: usize) -> Result<Attempt<Link>> {
        if self.left == 0 {
            return Ok(Attempt::Unknown);
        }
        if gap == 1 {
            return self.hop(tips, u64::MAX);
        }
        let runs = [0, 1].map(|side| self.balls[side].runs[tips[side]]);
        let mut terms = [StepTerm::default(); MAX_GAP + 2];
        terms[..2]
            .copy_from_slice(&[join::run_term(&runs[0], false), join::run_term(&runs[1], true)]);
        let allowed = self.left.min(MAX_PROOF).div_ceil(BOUND_COST);
        let mut tests = allowed;
        let possible =
            self.may_join(runs.each_ref(), &runs[0], &mut terms[..gap + 2], 2, &mut tests);
        self.spend((allowed - tests) * BOUND_COST)?;
        if !possible {
            return Ok(Attempt::Impossible);
        }
        let side = usize::from(runs[1].len < runs[0].len);
        if runs[side].len > SHORT_RUN {
            return self.sample(tips, gap);
        }
        let mut outcome = Attempt::Impossible;
        for steps in 0..runs[side].len {
            let spot = Spot { run: tips[side], square: runs[side].at(steps) };
            for choice in 0..self.balls[side].moves.len() {
                self.spend(MOVE_COST)?;
                let mut tips = tips;
                let Some(tip) = self.extend(side, spot, choice) else { continue };
                tips[side] = tip;
                match self.decide(tips, gap - 1)? {
                    Attempt::Found(link) => return Ok(Attempt::Found(link)),
                    Attempt::Unknown => outcome = Attempt::Unknown,
                    Attempt::Impossible => {}
                }
                self.balls[side].runs.pop();
            }
        }
        Ok(outcome)
    }

    /// Whether one move joins two runs: between squares that a query may name, if it can.
    fn hop(&mut self, tips: [usize; 2], tries: u64) -> Result<Attempt<Link>> {
        let moves = self.balls[0].moves.len() as u64;
        self.left = self.left.saturating_sub(moves * SOLVE_COST);
        join::one_move(self.balls, tips.map(|tip| tip..tip + 1), self.terrain, tries)
    }

    /// Whether some moves after `last`, in `terms[filled..]`, might join the runs. True if the
    /// tests that are `left` run out.
    fn may_join(
        &self,
        [from, to]: [&Run; 2],
        last: &Run,
        terms: &mut [StepTerm],
        filled: usize,
        left: &mut u64,
    ) -> bool {
        if *left == 0 {
            return true;
        }
        *left -= 1;
        if filled == terms.len() {
            return may_sum_to(terms.iter().copied(), between(from.first, to.first));
        }
        let ball = &self.balls[0];
        let is_last = filled + 1 == terms.len();
        let useful = |&&m: &&Move| last.allows(m) && (!is_last || to.allows(m.reversed()));
        ball.moves.iter().filter(useful).any(|&m| {
            terms[filled] = join::move_term(m);
            let run = ball.run(Spot { run: 0, square: from.first }, m, ENDLESS);
            self.may_join([from, to], &run, terms, filled + 1, left)
        })
    }

    /// Draws all moves but one at random, and solves for that one.
    fn sample(&mut self, roots: [usize; 2], gap: usize) -> Result<Attempt<Link>> {
        let kept = self.balls.each_ref().map(|ball| ball.runs.len());
        for _ in 0..self.samples {
            if self.left == 0 {
                break;
            }
            self.spend(gap as u64 * MOVE_COST)?;
            let mut tips = roots;
            let walked = (1..gap).all(|_| {
                let side = self.rng.below(2);
                self.wander(side, tips[side]).map(|tip| tips[side] = tip).is_some()
            });
            if walked && let Attempt::Found(link) = self.hop(tips, TRIES)? {
                return Ok(Attempt::Found(link));
            }
            for (ball, kept) in self.balls.iter_mut().zip(kept) {
                ball.runs.truncate(kept);
            }
        }
        Ok(Attempt::Unknown)
    }

    /// Extends a run by a random move from a random square.
    fn wander(&mut self, side: usize, index: usize) -> Option<usize> {
        let run = self.balls[side].runs[index];
        let span = run.len.min(2 * Board::MAX_SIDE as i64);
        // Squares near either end of a run are the likeliest to matter, at every scale.
        let scale = self.rng.below(span.ilog2() as usize + 1);
        let near = self.rng.up_to(span - 1) >> scale;
        let from_end = run.len == span && self.rng.below(2) == 0;
        let square = run.at(if from_end { run.len - 1 - near } else { near });
        let choice = self.rng.below(self.balls[side].moves.len());
        let reach = if self.samples < CONFINED_SAMPLES { Board::MAX_SIDE } else { HORIZON as u64 };
        if square.row.unsigned_abs().max(square.col.unsigned_abs()) > reach {
            return None;
        }
        self.extend(side, Spot { run: index, square }, choice)
    }

    /// Adds the run of one of the ball's moves from a spot, if it has one, and gives its index.
    fn extend(&mut self, side: usize, spot: Spot, choice: usize) -> Option<usize> {
        let ball = &mut self.balls[side];
        let m = ball.moves[choice];
        let len =
            if ball.runs[spot.run].allows(m) { self.terrain.landings(spot.square, m) } else { 0 };
        (len > 0).then(|| {
            ball.runs.push(ball.run(spot, m, len));
            ball.runs.len() - 1
        })
    }
}
