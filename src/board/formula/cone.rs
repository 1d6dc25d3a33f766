//! The cones between neighbouring corners of a leaper's convex hull.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use crate::model::vector::{Vector, cross, extent, plus};

/// The displacements that are sums of positive shares of two corners, `v` and `w`.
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
    pub(super) fn residues(&self) -> Vec<Vector> {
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

    /// The fewest copies of each corner that a far displacement must keep: a lower bound.
    pub(super) fn least_kept(&self, steps: &[Vector], goes_on: &dyn Fn() -> bool) -> i64 {
        let along_v: Vec<Vector> = steps.iter().map(|&step| self.coordinates(step)).collect();
        let along_w: Vec<Vector> = along_v.iter().map(|&(a, b)| (b, a)).collect();
        let used_up = |steps, inside| self.copies_used_up(steps, inside, goes_on);
        let most = |steps| used_up(steps, false).max(used_up(steps, true));
        most(&along_v).max(most(&along_w))
    }

    /// Each step falls short of a corner's progress by some loss. A far shortest path gets to the
    /// right residue with the least loss, and takes corners for the rest. The steps that do so use
    /// up some copies of a corner, which cannot be shed.
    ///
    /// The steps come as their coordinates along that corner and across it. The path ends far
    /// `inside` the cone, where the other corner makes up any shortfall, or else on its side.
    fn copies_used_up(&self, steps: &[Vector], inside: bool, goes_on: &dyn Fn() -> bool) -> i64 {
        // Dijkstra's algorithm on the loss, over the residues.
        // Some order of any steps stays this near to the strip that they end in.
        let margin = steps.iter().map(|step| step.1.abs()).max().unwrap_or(0);
        let (mut settled, mut most) = (HashSet::new(), 0);
        let mut waiting = BinaryHeap::from([Reverse((0, 0, 0))]);
        while let Some(Reverse((loss, along, across))) = waiting.pop() {
            let place = |along: i64, across: i64| (along.rem_euclid(self.area), across);
            if !settled.insert(place(along, across)) {
                continue;
            }
            if settled.len() % 256 == 1 && !goes_on() {
                break;
            }
            if (0..self.area).contains(&across) {
                most = most.max(along / self.area);
            }
            for &step in steps {
                let (along, across) = plus((along, across), step, 1);
                let across = if inside { across.rem_euclid(self.area) } else { across };
                if (-margin..self.area + margin).contains(&across)
                    && !settled.contains(&place(along, across))
                {
                    waiting.push(Reverse((loss + self.area - step.0 - step.1, along, across)));
                }
            }
        }
        most
    }
}

/// The cones over those edges of the hull of the steps and the origin that miss the origin. The
/// hull is by Andrew's monotone chain.
pub(super) fn cones(steps: &[Vector]) -> Vec<Cone> {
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
