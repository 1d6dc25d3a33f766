//! Paths across a gap of several moves between the rims.

use super::ball::{Ball, MOVE_COST, Run, Spot};
use super::join::{self, Link, MAX_GAP, SHORT, SOLVE_COST, Verdict};
use super::terrain::{ENDLESS, HORIZON, Terrain};
use super::turns::Turns;
use crate::error::Result;
use crate::model::board::Board;
use crate::model::moves::Move;
use crate::search::bounds::{Term, between, may_sum_to};
use crate::search::budget::Budget;
use crate::search::unbounded::dice::Dice;

/// The solutions of one sample that are tested against the walls.
const TRIES: u64 = 4;

/// The steps that one use of [`may_sum_to`] costs.
const BOUND_COST: u64 = 50;

/// The most steps that go into bounding one pair of runs.
const MAX_PROOF: u64 = 1_000_000;

pub(super) struct Bridge<'a> {
    balls: &'a mut [Ball; 2],
    terrain: Terrain<'a>,
    /// No fewer moves lead from rim to rim.
    gap: usize,
    /// The samples that each pair of long runs gets.
    samples: u64,
    /// The steps that the current attempt may still take.
    left: u64,
    dice: Dice,
}

impl<'a> Bridge<'a> {
    /// For [`Self::cross`], the rims must be at least two moves apart.
    pub fn new(balls: &'a mut [Ball; 2], terrain: Terrain<'a>) -> Self {
        Self { balls, terrain, gap: 2, samples: 2, left: 0, dice: Dice::default() }
    }

    pub fn balls(&self) -> &[Ball; 2] {
        self.balls
    }

    /// Looks for a shortest path from rim to rim for about `allowance` steps.
    pub fn cross(&mut self, allowance: u64, budget: &mut Budget) -> Result<Option<Link>> {
        self.left = allowance;
        let rims = self.balls.each_ref().map(Ball::rim);
        while self.gap <= MAX_GAP {
            let mut impossible = true;
            for near in rims[0].clone() {
                for far in rims[1].clone() {
                    match self.decide([near, far], self.gap, budget)? {
                        Verdict::Found(link) => return Ok(Some(link)),
                        Verdict::Unknown if self.left == 0 => return Ok(None),
                        Verdict::Unknown => impossible = false,
                        Verdict::Impossible => {}
                    }
                }
            }
            if impossible {
                (self.gap, self.samples) = (self.gap + 1, 2);
            } else {
                self.samples = self.samples.saturating_mul(8);
            }
        }
        Ok(None)
    }

    /// The last resort, for far ends whose rims cannot grow. Only the short runs grow on, which
    /// spares following them once for each pair: a path must take a long run to get across.
    pub fn finish(&mut self, turns: &Turns, budget: &mut Budget) -> Result<Link> {
        let starts = self.balls.each_ref().map(|ball| ball.rim().start);
        let depths = [0, 1].map(|side| self.balls[side].runs[starts[side]].depth);
        (self.gap, self.left, self.samples) = (1, u64::MAX, 2);
        let mut grown = 0;
        while self.gap <= MAX_GAP {
            while grown < self.gap {
                for ball in self.balls.iter_mut() {
                    ball.grow(self.terrain, turns, SHORT, budget)?;
                }
                grown += 1;
            }
            match self.pair_long_runs(starts, depths[0] + depths[1] + self.gap, budget)? {
                Verdict::Found(link) => return Ok(link),
                Verdict::Impossible => (self.gap, self.samples) = (self.gap + 1, 2),
                Verdict::Unknown => self.samples = self.samples.saturating_mul(8),
            }
        }
        Err(budget.exhausted())
    }

    /// Whether a path of `total` moves leads through a long run and a run of the other ball.
    fn pair_long_runs(
        &mut self,
        starts: [usize; 2],
        total: usize,
        budget: &mut Budget,
    ) -> Result<Verdict<Link>> {
        let mut verdict = Verdict::Impossible;
        for (side, other) in [(0, 1), (1, 0)] {
            let end = self.balls[other].runs.len();
            for long in starts[side]..self.balls[side].runs.len() {
                let a = self.balls[side].runs[long];
                for index in (starts[other]..end).take_while(|_| a.len > SHORT) {
                    budget.spend(2)?;
                    let b = &self.balls[other].runs[index];
                    let Some(gap) = total.checked_sub(a.depth + b.depth) else { break };
                    let tips = if side == 0 { [long, index] } else { [index, long] };
                    // A short run has grown on, and two long ones need pairing only once.
                    let is_tip = b.len > SHORT && side == 0;
                    let found = match gap {
                        0 => join::shared(&a, b).map_or(Verdict::Impossible, |steps| {
                            let link =
                                |square| Verdict::Found(tips.map(|run| Spot { run, square }));
                            join::square_at(&a, steps).map_or(Verdict::Unknown, link)
                        }),
                        _ if is_tip => self.decide(tips, gap, budget)?,
                        _ => Verdict::Impossible,
                    };
                    match found {
                        Verdict::Found(_) => return Ok(found),
                        Verdict::Unknown => verdict = Verdict::Unknown,
                        Verdict::Impossible => {}
                    }
                }
            }
        }
        Ok(verdict)
    }

    fn spend(&mut self, steps: u64, budget: &mut Budget) -> Result<()> {
        self.left = self.left.saturating_sub(steps);
        budget.spend(steps)
    }

    /// Whether exactly `gap` moves join two runs. It keeps the runs that it adds only if they do.
    fn decide(
        &mut self,
        tips: [usize; 2],
        gap: usize,
        budget: &mut Budget,
    ) -> Result<Verdict<Link>> {
        if self.left == 0 {
            return Ok(Verdict::Unknown);
        }
        if gap == 1 {
            return self.hop(tips, u64::MAX, budget);
        }
        let runs = [0, 1].map(|side| self.balls[side].runs[tips[side]]);
        let mut terms = [Term::default(); MAX_GAP + 2];
        terms[..2]
            .copy_from_slice(&[join::run_term(&runs[0], false), join::run_term(&runs[1], true)]);
        let allowed = self.left.min(MAX_PROOF).div_ceil(BOUND_COST);
        let mut tests = allowed;
        let possible =
            self.may_finish(runs.each_ref(), &runs[0], &mut terms[..gap + 2], 2, &mut tests);
        self.spend((allowed - tests) * BOUND_COST, budget)?;
        if !possible {
            return Ok(Verdict::Impossible);
        }
        let side = usize::from(runs[1].len < runs[0].len);
        if runs[side].len > SHORT {
            return self.sample(tips, gap, budget);
        }
        let mut verdict = Verdict::Impossible;
        for steps in 0..runs[side].len {
            let spot = Spot { run: tips[side], square: runs[side].at(steps) };
            for choice in 0..self.balls[side].moves.len() {
                self.spend(MOVE_COST, budget)?;
                let mut tips = tips;
                let Some(tip) = self.extend(side, spot, choice) else { continue };
                tips[side] = tip;
                match self.decide(tips, gap - 1, budget)? {
                    Verdict::Found(link) => return Ok(Verdict::Found(link)),
                    Verdict::Unknown => verdict = Verdict::Unknown,
                    Verdict::Impossible => {}
                }
                self.balls[side].runs.pop();
            }
        }
        Ok(verdict)
    }

    /// Whether one move joins two runs: between squares that a query may name, if it can.
    fn hop(&mut self, tips: [usize; 2], tries: u64, budget: &mut Budget) -> Result<Verdict<Link>> {
        let moves = self.balls[0].moves.len() as u64;
        self.left = self.left.saturating_sub(moves * SOLVE_COST);
        let [near, far] = tips.map(|tip| tip..tip + 1);
        join::one_move(self.balls, [near, far], self.terrain, tries, budget)
    }

    /// Whether some moves after `last`, in `terms[filled..]`, might join the runs. True if the
    /// tests that are `left` run out.
    fn may_finish(
        &self,
        [from, to]: [&Run; 2],
        last: &Run,
        terms: &mut [Term],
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
            self.may_finish([from, to], &run, terms, filled + 1, left)
        })
    }

    /// Draws all moves but one at random, and solves for that one.
    fn sample(
        &mut self,
        roots: [usize; 2],
        gap: usize,
        budget: &mut Budget,
    ) -> Result<Verdict<Link>> {
        let kept = self.balls.each_ref().map(|ball| ball.runs.len());
        for _ in 0..self.samples {
            if self.left == 0 {
                break;
            }
            self.spend(gap as u64 * MOVE_COST, budget)?;
            let mut tips = roots;
            let walked = (1..gap).all(|_| {
                let side = self.dice.below(2);
                self.wander(side, tips[side]).map(|tip| tips[side] = tip).is_some()
            });
            if walked && let Verdict::Found(link) = self.hop(tips, TRIES, budget)? {
                return Ok(Verdict::Found(link));
            }
            for (ball, kept) in self.balls.iter_mut().zip(kept) {
                ball.runs.truncate(kept);
            }
        }
        Ok(Verdict::Unknown)
    }

    /// Extends a run by a random move from a random square.
    fn wander(&mut self, side: usize, index: usize) -> Option<usize> {
        let run = self.balls[side].runs[index];
        let span = run.len.min(2 * Board::MAX_SIDE as i64);
        // Squares near either end of a run are the likeliest to matter, at every scale.
        let scale = self.dice.below(span.ilog2() as usize + 1);
        let near = self.dice.up_to(span - 1) >> scale;
        let from_end = run.len == span && self.dice.below(2) == 0;
        let square = run.at(if from_end { run.len - 1 - near } else { near });
        let choice = self.dice.below(self.balls[side].moves.len());
        // The first samples keep to the squares that a query may name.
        let reach = if self.samples < 1000 { Board::MAX_SIDE } else { HORIZON as u64 };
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
