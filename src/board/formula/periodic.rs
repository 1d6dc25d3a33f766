//! A leaper's distances on the infinite board.
//!
//! Neighbouring corners `v` and `w` of the moves' convex hull span a cone. Far from the origin,
//! one more copy of `v` or `w` costs exactly one more move. So a displacement sheds all but `keep`
//! copies of each, and a BFS of the small core that remains knows the rest. This is the
//! idea of Gomory's group relaxation of an integer program: far enough inside a cone, only the
//! remainder modulo its corners is hard.
//!
//! ```text
//!   . . . . . . . . . p      For the knight, v = (1, 2) and w = (2, 1), counted up and right.
//!   . . . . . . . . . .      With keep = 1, p = (6, 9) = 4v + w sheds three copies of v.
//!   . . . . . . . . . .      The core knows that r = v + w takes 2 moves,
//!   . . . r . . . . . .      so p takes 2 + 3.
//!   . w . . . . . . . .
//!   . . v . . . . . . .
//!   0 . . . . . . . . .
//! ```
//!
//! A query is O(1) at any distance, once [`period_setup_cost`] is paid for the piece.

use super::cone::{Cone, cones};
use crate::model::moves::Offset;
use crate::model::piece::Piece;
use crate::model::vector::{Vector, cross, extent, plus};

/// Bounds the core's memory at 32 MiB, and the time to find that a piece needs more.
const MAX_RADIUS: i64 = 2047;

/// Some order of a path's moves stays within this many steps of the straight line (Steinitz).
pub(crate) const STRAY: i64 = 4;

const UNREACHED: u16 = u16::MAX;

/// A rough price of finding and proving a leaper's period, as the squares of a board that could be
/// searched in that time.
#[inline]
pub(crate) fn period_setup_cost(piece: &Piece) -> u64 {
    // The cap keeps a rider's reach from overflowing, and is quicker than a saturating power.
    piece.reach().min(1 << 12).pow(5)
}

/// A displacement as `rest + copies.0 · cone.v + copies.1 · cone.w`.
#[derive(Clone, Copy)]
pub(crate) struct Reduced {
    pub cone: Cone,
    pub copies: Vector,
    pub rest: Vector,
}

pub(crate) struct Periodic {
    steps: Vec<Vector>,
    /// The line that all moves lie on, if there is one.
    line: Option<Vector>,
    cones: Vec<Cone>,
    /// The most rows or columns of one copy of each corner of a cone.
    period: i64,
    /// The copies of each corner that a displacement does not shed.
    keep: i64,
    /// The rows and columns that the core spans on each side of the origin.
    radius: i64,
    /// The BFS distances around the origin, row by row.
    core: Vec<u16>,
}

impl Periodic {
    /// Finds and proves the reduction for these leaps, unless its core would be too large, or `goes_on`
    /// turns false, which it must then stay.
    pub fn new(leaps: &[Offset], goes_on: &dyn Fn() -> bool) -> Option<Self> {
        let mut steps: Vec<Vector> = leaps.iter().map(|&(r, c)| (r.into(), c.into())).collect();
        let line = steps.first().copied().filter(|&a| steps.iter().all(|&b| cross(a, b) == 0));
        if let Some((rows, _)) = line {
            // A step off the line that nothing undoes makes cones, and changes no distance on it.
            steps.push(if rows == 0 { (1, 0) } else { (0, 1) });
        }
        let cones = cones(&steps);
        let reach = steps.iter().map(|&step| extent(step)).max()?;
        let corners = cones.iter().flat_map(|cone| [cone.v, cone.w, plus(cone.v, cone.w, 1)]);
        let period = corners.map(extent).max()?;
        let most_kept = (MAX_RADIUS - STRAY * reach) / period - 1;
        let mut periodic =
            Self { steps, line, cones, period, keep: 0, radius: 0, core: Vec::new() };
        loop {
            periodic.radius = periodic.core_radius(0) + STRAY * reach;
            periodic.fill_core(goes_on);
            if periodic.cones.iter().all(|cone| periodic.proves(cone, goes_on)) {
                return Some(periodic);
            }
            // Most pieces need no more than one copy, and are quicker to try than to bound.
            let least = match periodic.keep {
                1 => periodic.least_kept(goes_on)?.max(2),
                keep => keep + 1,
            };
            if least > most_kept || !goes_on() {
                return None;
            }
            periodic.keep = (2 * periodic.keep).clamp(least, most_kept);
        }
    }

    #[inline]
    pub fn distance(&self, p: Vector) -> Option<u64> {
        if self.is_off_line(p) { None } else { self.candidate(p) }
    }

    /// The most rows or columns that remain of a displacement that keeps `more` further copies.
    pub fn core_radius(&self, more: i64) -> i64 {
        (self.keep + more + 1) * self.period
    }

    pub fn byte_len(&self) -> usize {
        size_of_val(&self.core[..])
    }

    /// The distance if moves could be taken in fractions, rounded down. Before rounding it is
    /// convex, with `None` as infinity.
    pub fn gauge(&self, p: Vector) -> Option<i64> {
        let cone = self.reduce(p).filter(|_| !self.is_off_line(p))?.cone;
        let (a, b) = cone.coordinates(p);
        Some((a + b) / cone.area)
    }

    /// `None` outside every cone, where nothing is reachable.
    #[inline]
    pub fn reduce(&self, p: Vector) -> Option<Reduced> {
        self.cones.iter().find_map(|&cone| {
            let (a, b) = cone.coordinates(p);
            (a >= 0 && b >= 0).then(|| {
                let shed = |scaled: i64| (scaled / cone.area - self.keep).max(0);
                let copies = (shed(a), shed(b));
                Reduced { cone, copies, rest: plus(plus(p, cone.v, -copies.0), cone.w, -copies.1) }
            })
        })
    }

    #[inline]
    fn is_off_line(&self, p: Vector) -> bool {
        self.line.is_some_and(|line| cross(line, p) != 0)
    }

    /// The distance if the reduction is right, which [`Self::proves`] checks.
    #[inline]
    fn candidate(&self, p: Vector) -> Option<u64> {
        let Reduced { copies, rest, .. } = self.reduce(p)?;
        let moves = self.core[self.index(rest)];
        (moves != UNREACHED).then(|| u64::from(moves) + (copies.0 + copies.1) as u64)
    }

    #[inline]
    fn index(&self, p: Vector) -> usize {
        ((p.0 + self.radius) * (2 * self.radius + 1) + p.1 + self.radius) as usize
    }

    fn least_kept(&self, goes_on: &dyn Fn() -> bool) -> Option<i64> {
        self.cones.iter().map(|cone| cone.least_kept(&self.steps, goes_on)).max()
    }

    fn fill_core(&mut self, goes_on: &dyn Fn() -> bool) {
        self.core = vec![UNREACHED; self.index((self.radius, self.radius)) + 1];
        let origin = self.index((0, 0));
        self.core[origin] = 0;
        let mut frontier = vec![(0, 0)];
        for level in 1..UNREACHED {
            for from in std::mem::take(&mut frontier) {
                for &step in &self.steps {
                    let to = plus(from, step, 1);
                    let index = self.index(to);
                    if extent(to) <= self.radius && self.core[index] == UNREACHED {
                        self.core[index] = level;
                        frontier.push(to);
                    }
                }
            }
            if frontier.is_empty() || !goes_on() {
                break;
            }
        }
    }

    /// The true distance is the only function with d(0) = 0 and d(p) = 1 + min d(p − step). This
    /// checks that Bellman equation on the cone, outward from the origin until a whole ring of periods
    /// has only predecessors that shed a further copy: from there on the equation repeats.
    fn proves(&self, cone: &Cone, goes_on: &dyn Fn() -> bool) -> bool {
        let residues = cone.residues();
        let points = |i: i64, j: i64| {
            let corner = plus(plus((0, 0), cone.v, i), cone.w, j);
            residues.iter().map(move |&residue| plus(corner, residue, 1))
        };
        let repeats = |p: Vector, along: Vector| {
            self.steps.iter().all(|&step| self.repeats_along(plus(p, step, -1), along))
        };
        let holds = |p: Vector| {
            let best =
                self.steps.iter().filter_map(|&step| self.candidate(plus(p, step, -1))).min();
            p == (0, 0) || self.candidate(p) == best.map(|moves| moves + 1)
        };
        let ring_holds = |ring: i64| {
            (0..=ring).all(|k| goes_on() && points(ring, k).chain(points(k, ring)).all(holds))
        };
        let ring_repeats = |ring: i64| {
            (0..=ring).all(|k| {
                goes_on()
                    && points(ring, k).all(|p| repeats(p, cone.v))
                    && points(k, ring).all(|p| repeats(p, cone.w))
            })
        };
        // Too small a `keep` shows in the outer rings, so they go first.
        for ring in self.keep + 1.. {
            if !ring_holds(ring) {
                return false;
            }
            if ring_repeats(ring) {
                break;
            }
        }
        (0..=self.keep).rev().all(ring_holds)
    }

    /// Whether each further copy of the hull's corner adds one move to the candidate at `p`.
    fn repeats_along(&self, p: Vector, corner: Vector) -> bool {
        match self.reduce(p) {
            Some(Reduced { cone, .. }) => {
                let (a, b) = cone.coordinates(p);
                let kept = self.keep * cone.area;
                cone.v == corner && a >= kept || cone.w == corner && b >= kept
            }
            // It stays unreachable if it lies on a side of the corner's line that no step takes.
            None => {
                let side = cross(corner, p).signum();
                side != 0 && self.steps.iter().all(|&step| cross(corner, step).signum() != side)
            }
        }
    }
}

#[test]
fn the_bound_on_kept_copies_is_what_the_proof_needs() {
    for (leap, keep) in [((1, 2), 1), ((2, 3), 4), ((6, 7), 12)] {
        let mut periodic =
            Periodic::new(&crate::model::moves::all_directions(leap), &|| true).unwrap();
        let bound = periodic.least_kept(&|| true);
        assert_eq!((bound, periodic.keep), (Some(keep), keep));
        periodic.keep -= 1;
        assert!(!periodic.cones.iter().all(|cone| periodic.proves(cone, &|| true)));
    }
}
