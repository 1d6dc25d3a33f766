//! Takes needless bends out of the path of a piece that steps one square, by string pulling.
//!
//! A *run* is a line of equal steps, and a *shortcut* is at most two runs that join two squares of the
//! path in as many moves as the path does. From an *anchor*, a galloping search looks for a far square
//! that a legal shortcut reaches. That replaces the stretch if it has fewer diagonal steps, or as many
//! and fewer turns. The anchor then moves on by at least half of the stretch, so the time is linear in
//! the path's length.
//!
//! ```text
//! . . o . . . .        . . . . . . .
//! . o . o . o .   =>   . . . . . . .
//! S . . . o . T        S o o o o o T
//! ```

use std::ops::Range;

use crate::model::map::Map;
use crate::model::moves::{Move, Offset, shifted};
use crate::model::piece::Piece;
use crate::model::square::Square;

/// How often the gap between a square that a shortcut reaches and one that none does is halved.
/// Each time costs a walk along the shortcut; `cargo bench -- many=straight` shows the effect.
const BISECTIONS: u32 = 3;

/// Galloping can stop short at a small obstacle, and leave a wide bend around it. A second pass tries
/// other squares, and takes most of those out.
const PASSES: u32 = 2;

/// Rewrites a legal path as a legal one with the same ends and number of moves. The result depends only
/// on the arguments. The path of a piece that can go further than one square is left alone.
pub(crate) fn straighten(piece: &Piece, map: &Map, path: &mut [Square]) {
    let Some(compass) = &Compass::of(piece) else { return };
    for _ in 0..PASSES {
        match map.bits() {
            // Only the neighbours of open squares are asked about, and the padding holds those.
            Some(bits) => compass.straighten(path, |stretch, shortcut| {
                compass.is_clear(stretch[0], shortcut, |at| bits.is_open(at))
            }),
            None => compass.straighten(path, |stretch, shortcut| {
                compass.is_clear(stretch[0], shortcut, |at| map.is_open(at))
            }),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub step: Offset,
    pub moves: i64,
}

/// Either run may be empty.
pub(crate) type Shortcut = [Run; 2];

/// The moves of a piece that steps one square, in a 3×3 block by their steps.
pub(crate) struct Compass<'a>([(usize, &'a [Move]); 9]);

impl<'a> Compass<'a> {
    /// `None` if the piece can go further than one square.
    pub fn of(piece: &'a Piece) -> Option<Self> {
        if piece.reach() != 1 {
            return None;
        }
        let mut points = [(0, &[][..]); 9];
        for (number, alike) in piece.moves().chunk_by(|a, b| a.step == b.step).enumerate() {
            points[Self::point(alike[0].step)] = (number, alike);
        }
        Some(Self(points))
    }

    fn point((rows, cols): Offset) -> usize {
        (3 * rows + cols + 4) as usize
    }

    /// The place of a step in [`Piece::steps`], and the moves that take it. There are several if any one
    /// of several legs will do.
    #[inline]
    pub fn along(&self, step: Offset) -> (usize, &'a [Move]) {
        self.0[Self::point(step)]
    }

    /// Straightens a path by the shortcuts that `allows` accepts in the place of a stretch of it.
    pub fn straighten(&self, path: &mut [Square], allows: impl Fn(&[Square], Shortcut) -> bool) {
        if path.len() > 2 {
            Puller { compass: self, allows }.pull(path);
        }
    }

    /// Whether a shortcut is legal from an open square.
    #[inline]
    fn is_clear(&self, from: Square, shortcut: Shortcut, is_open: impl Fn(Square) -> bool) -> bool {
        let is_open = |at, offset| is_open(shifted(at, offset, 1));
        let has_legs = |at, way: &Move| way.legs.iter().flatten().all(|&leg| is_open(at, leg));
        let is_legal = |from, Run { step, moves }| {
            let mut starts = (0..moves).map(|done| shifted(from, step, done));
            match self.along(step).1 {
                [way] if way.is_plain_leap() => starts.all(|at| is_open(at, step)),
                ways => {
                    starts.all(|at| is_open(at, step) && ways.iter().any(|way| has_legs(at, way)))
                }
            }
        };
        let [first, second] = shortcut;
        is_legal(from, first) && is_legal(shifted(from, first.step, first.moves), second)
    }
}

struct Puller<'a, F> {
    compass: &'a Compass<'a>,
    allows: F,
}

impl<F: Fn(&[Square], Shortcut) -> bool> Puller<'_, F> {
    fn pull(&self, path: &mut [Square]) {
        let last = path.len() - 1;
        // Galloping stops at its first failure, so it could miss a clear line between the ends.
        if let Some(shortcut) = self.shortcut(path, None) {
            return replace_if_better(path, 0..last, shortcut);
        }
        let mut anchor = 0;
        loop {
            let heading = (anchor > 0).then(|| step_between(path[anchor - 1], path[anchor]));
            let (moves, shortcut) = self.far_shortcut(&path[anchor..], heading);
            replace_if_better(path, anchor..anchor + moves, shortcut);
            if anchor + moves == last {
                return;
            }
            anchor += (first_run(&path[anchor..=anchor + moves]).moves as usize).max(moves / 2);
        }
    }

    /// A shortcut from the first of at least two squares, and the number of moves that it stands for.
    fn far_shortcut(&self, rest: &[Square], heading: Option<Offset>) -> (usize, Shortcut) {
        let last = rest.len() - 1;
        let first = first_run(rest);
        let mut best = [first, first_run(&rest[first.moves as usize..])];
        let mut reached = (best[0].moves + best[1].moves) as usize;
        let mut missed = None;
        let mut bisections = 0;
        while reached < last {
            let tried = match missed {
                None => (2 * reached).min(last),
                Some(missed) if missed == reached + 1 || bisections == BISECTIONS => break,
                Some(missed) => {
                    bisections += 1;
                    usize::midpoint(reached, missed)
                }
            };
            match self.shortcut(&rest[..=tried], heading) {
                Some(shortcut) => (reached, best) = (tried, shortcut),
                None => missed = Some(tried),
            }
        }
        (reached, best)
    }

    /// A legal shortcut between the ends of a stretch, if possible one that goes on along `heading`.
    fn shortcut(&self, stretch: &[Square], heading: Option<Offset>) -> Option<Shortcut> {
        let (from, moves) = (stretch[0], stretch.len() - 1);
        let [a, b] = self.runs_between(from, stretch[moves], moves as i64)?;
        let orders = if heading == Some(b.step) { [[b, a], [a, b]] } else { [[a, b], [b, a]] };
        let different = if a.moves == 0 || b.moves == 0 { 1 } else { 2 };
        orders.into_iter().take(different).find(|&shortcut| (self.allows)(stretch, shortcut))
    }

    /// The two runs of the piece, with the fewest diagonal steps, that join two squares in exactly this
    /// many moves where there are no walls.
    fn runs_between(&self, from: Square, to: Square, moves: i64) -> Option<Shortcut> {
        let (rows, cols) = ((to.row - from.row).abs(), (to.col - from.col).abs());
        let (down, right) = step_between(from, to);
        let if_possible = |runs: [(Offset, i64); 2]| {
            let runs = runs.map(|(step, moves)| Run { step, moves });
            let has_step = |run: &Run| run.moves == 0 || !self.compass.along(run.step).1.is_empty();
            runs.iter().all(has_step).then_some(runs)
        };
        if rows + cols == moves
            && let Some(runs) = if_possible([((down, 0), rows), ((0, right), cols)])
        {
            return Some(runs);
        }
        if rows.max(cols) != moves {
            return None;
        }
        // Every step gains a square along the longer side.
        let (ahead, aside) = if rows > cols { (down, right) } else { (right, down) };
        let step = |aside| if rows > cols { (ahead, aside) } else { (aside, ahead) };
        let (across, spare) = (rows.min(cols), (rows - cols).abs());
        if_possible([(step(0), spare), (step(aside), across)]).or_else(|| {
            // A piece such as the ferz has to tack.
            let aside = if aside == 0 { 1 } else { aside };
            let tack = [(step(aside), across + spare / 2), (step(-aside), spare / 2)];
            if_possible(tack).filter(|_| spare % 2 == 0)
        })
    }
}

/// The one-square step from one square toward another.
fn step_between(from: Square, to: Square) -> Offset {
    ((to.row - from.row).signum() as i32, (to.col - from.col).signum() as i32)
}

pub(crate) fn steps(stretch: &[Square]) -> impl Iterator<Item = Offset> {
    stretch
        .windows(2)
        .map(|two| ((two[1].row - two[0].row) as i32, (two[1].col - two[0].col) as i32))
}

/// The run that a stretch starts with, which is empty if that is a single square.
fn first_run(stretch: &[Square]) -> Run {
    let step = steps(stretch).next().unwrap_or_default();
    Run { step, moves: steps(stretch).take_while(|&next| next == step).count() as i64 }
}

/// What is wrong with a way, the graver fault first.
#[derive(Default, PartialEq, PartialOrd)]
struct Crookedness {
    diagonal_steps: i64,
    runs: i64,
}

impl Crookedness {
    fn of(runs: impl Iterator<Item = Run>) -> Self {
        let (mut sum, mut heading) = (Self::default(), (0, 0));
        for Run { step, moves } in runs.filter(|run| run.moves > 0) {
            sum.diagonal_steps += moves * i64::from(step.0 & step.1 & 1);
            sum.runs += i64::from(step != heading);
            heading = step;
        }
        sum
    }
}

/// Puts a shortcut in the place of some of a path's moves, unless the path would be more crooked. The
/// moves on either side count too, since a shortcut can add a turn where it joins them.
fn replace_if_better(path: &mut [Square], moves: Range<usize>, shortcut: Shortcut) {
    let (before, after) = (moves.start.saturating_sub(1), (moves.end + 1).min(path.len() - 1));
    let old = steps(&path[before..=after]).map(|step| Run { step, moves: 1 });
    let [entry, exit] = [before..=moves.start, moves.end..=after].map(|at| first_run(&path[at]));
    let new = [entry, shortcut[0], shortcut[1], exit];
    if Crookedness::of(new.into_iter()) > Crookedness::of(old) {
        return;
    }
    let mut at = moves.start;
    for Run { step, moves } in shortcut {
        for _ in 0..moves {
            path[at + 1] = shifted(path[at], step, 1);
            at += 1;
        }
    }
}
