//! A leaper's distances on the infinite board.
//!
//! Neighbouring corners `v` and `w` of the moves' convex hull span a cone. Far from the origin,
//! one more copy of `v` or `w` costs exactly one more move. So a displacement sheds all but `keep`
//! copies of each, and a BFS of the small core that remains knows the rest.

use crate::model::moves::Offset;

/// Rows and columns. Coordinates stay below 2^53 and steps below 2^6, so no product overflows.
pub(crate) type Vector = (i64, i64);

/// Bounds the core's memory at 32 MiB, and the time to find that a piece needs more.
const MAX_RADIUS: i64 = 2047;

/// Some order of a path's moves stays within this many steps of the straight line (Steinitz).
pub(crate) const STRAY: i64 = 4;

const UNREACHED: u16 = u16::MAX;

#[inline]
pub(crate) fn cross(a: Vector, b: Vector) -> i64 {
    a.0 * b.1 - a.1 * b.0
}

#[inline]
pub(crate) fn plus(a: Vector, b: Vector, times: i64) -> Vector {
    (a.0 + b.0 * times, a.1 + b.1 * times)
}

/// The larger of a vector's rows and columns.
#[inline]
pub(crate) fn extent(a: Vector) -> i64 {
    a.0.abs().max(a.1.abs())
}

#[derive(Clone, Copy)]
pub(crate) struct Cone {
    pub v: Vector,
    pub w: Vector,
    /// `cross(v, w)`, which is positive.
    pub area: i64,
}

impl Cone {
    /// The copies of `v` and of `w` that make up `p`, each times the area.
    #[inline]
    pub fn coordinates(&self, p: Vector) -> Vector {
        (cross(p, self.w), cross(self.v, p))
    }

    /// The lattice points with less than one copy of each corner.
    fn residues(&self) -> Vec<Vector> {
        let radius = extent(self.v) + extent(self.w);
        let around = (-radius..=radius).flat_map(|r| (-radius..=radius).map(move |c| (r, c)));
        let fraction = 0..self.area;
        around
            .filter(|&p| {
                let (a, b) = self.coordinates(p);
                fraction.contains(&a) && fraction.contains(&b)
            })
            .collect()
    }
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
    keep: i64,
    radius: i64,
    core: Vec<u16>,
}

impl Periodic {
    /// Finds and proves the reduction for these leaps, unless its core would be too large.
    pub fn new(leaps: &[Offset]) -> Option<Self> {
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
        let mut periodic =
            Self { steps, line, cones, period, keep: 0, radius: 0, core: Vec::new() };
        let most = (MAX_RADIUS - STRAY * reach) / period - 1;
        loop {
            periodic.radius = periodic.core_radius(0) + STRAY * reach;
            periodic.fill_core();
            if periodic.cones.iter().all(|cone| periodic.proves(cone)) {
                return Some(periodic);
            }
            if periodic.keep >= most {
                return None;
            }
            periodic.keep = (periodic.keep * 2).clamp(1, most);
        }
    }

    #[inline]
    pub fn distance(&self, p: Vector) -> Option<u64> {
        if self.line.is_some_and(|line| cross(line, p) != 0) {
            return None;
        }
        self.candidate(p)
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
        if self.line.is_some_and(|line| cross(line, p) != 0) {
            return None;
        }
        let cone = self.reduce(p)?.cone;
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
    fn candidate(&self, p: Vector) -> Option<u64> {
        let Reduced { copies, rest, .. } = self.reduce(p)?;
        let moves = self.core[self.index(rest)];
        (moves != UNREACHED).then(|| u64::from(moves) + (copies.0 + copies.1) as u64)
    }

    #[inline]
    fn index(&self, p: Vector) -> usize {
        ((p.0 + self.radius) * (2 * self.radius + 1) + p.1 + self.radius) as usize
    }

    fn fill_core(&mut self) {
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
            if frontier.is_empty() {
                break;
            }
        }
    }

    /// The true distance is the only function with d(0) = 0 and d(p) = 1 + min d(p − step). This
    /// checks that equation on the cone, outward from the origin until a whole ring of periods
    /// has only predecessors that shed a further copy: from there on the equation repeats.
    fn proves(&self, cone: &Cone) -> bool {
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
        let ring_holds =
            |ring: i64| (0..=ring).all(|k| points(ring, k).chain(points(k, ring)).all(holds));
        let ring_repeats = |ring: i64| {
            (0..=ring).all(|k| {
                points(ring, k).all(|p| repeats(p, cone.v))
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

/// The cones over those edges of the hull of the steps and the origin that miss the origin.
pub(crate) fn cones(steps: &[Vector]) -> Vec<Cone> {
    let mut points = steps.to_vec();
    points.push((0, 0));
    points.sort_unstable();
    points.dedup();
    let mut cones = Vec::new();
    for _half in 0..2 {
        let mut chain: Vec<Vector> = Vec::new();
        for &point in &points {
            while let [.., a, b] = chain[..]
                && cross(plus(b, a, -1), plus(point, a, -1)) <= 0
            {
                chain.pop();
            }
            chain.push(point);
        }
        let edges = chain.windows(2).map(|e| Cone { v: e[0], w: e[1], area: cross(e[0], e[1]) });
        cones.extend(edges.filter(|cone| cone.area > 0));
        points.reverse();
    }
    cones
}
