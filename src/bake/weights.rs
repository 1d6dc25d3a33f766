//! What each move of a map weighs, and Dijkstra's algorithm over a region of it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::region::{Region, open_squares};
use crate::error::{Error, Result};
use crate::format::lanes::{PATTERN_BYTES, most_in_lane};
use crate::format::weighted::{Form, Weighting};
use crate::model::costs::Costs;
use crate::model::costs::scale::{Diagonal, Scale};
use crate::model::costs::terrain::CLOSED;
use crate::model::map::Map;
use crate::model::moves::Offset;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::model::tiling::Tiling;

/// Every weight and every total in a label is below this, so a base fits one read.
const TOTAL_LIMIT: u64 = 1 << 56;

/// The weight of a move that cannot be made. It can be added to a total without overflow.
const NO_MOVE: u64 = 1 << 62;

/// The total of a vertex that no path reaches.
pub(super) const UNREACHED: u64 = NO_MOVE;

/// The weights of the links of a [`Region`], which joins two vertices if a move leads either way.
pub(super) struct Weights {
    /// Every vertex has a link for each of these, in this order.
    offsets: Vec<Offset>,
    /// For each side of a label, each link's weight in a search that spreads from the hubs. Toward
    /// the hubs, that is the weight of the move that comes back along the link.
    sides: Vec<Vec<u64>>,
    pub weighting: Weighting,
    /// The mean weight of a move, rounded up.
    pub mean: u64,
    /// No cheapest path has more units of terrain, if the scale depends on that.
    pub most_units: u64,
}

/// The least totals from some sources, and the vertices that have one, nearest first.
pub(super) struct Totals {
    pub totals: Vec<u64>,
    pub order: Vec<u32>,
}

/// Where one move leads, or comes from, in order. The reverse of each is as far from the other end.
fn offsets(piece: &Piece) -> Vec<Offset> {
    let mut offsets = Vec::new();
    for way in piece.moves() {
        let range = way.range as i32;
        let times = (-range..=range).filter(|&times| times != 0);
        offsets.extend(times.map(|times| (way.step.0 * times, way.step.1 * times)));
    }
    offsets.sort_unstable();
    offsets.dedup();
    offsets
}

impl Weights {
    /// The links of each vertex.
    pub fn degree(piece: &Piece) -> usize {
        offsets(piece).len()
    }

    /// The bytes of both sides, and of the vertex numbers of a region with its parts and theirs.
    pub fn memory_usage(piece: &Piece, open: u64) -> u64 {
        open * (2 * Self::degree(piece) * size_of::<u64>() + 3 * size_of::<u32>()) as u64
    }

    /// A map's graph, with weights in units of terrain. Without costs, each move is one unit.
    pub fn new(piece: &Piece, map: &Map, costs: Option<&Costs>, tiling: Tiling) -> (Self, Region) {
        let (squares, offsets) = (open_squares(map, tiling), offsets(piece));
        let (degree, terrain) = (offsets.len(), costs.and_then(|costs| costs.terrain.as_deref()));
        let place = |at: Square| at.row as usize * tiling.cols + at.col as usize;
        let mut numbers = vec![0; tiling.rows * tiling.cols];
        (0..).zip(&squares).for_each(|(number, &at)| numbers[place(at.into())] = number);
        let vertices = 0..squares.len() as u32;
        let mut links: Vec<u32> =
            vertices.flat_map(|own| std::iter::repeat_n(own, degree)).collect();
        let (mut toward, mut away) = (vec![NO_MOVE; links.len()], vec![NO_MOVE; links.len()]);
        for way in piece.moves() {
            let step = piece.steps().take_while(|&step| step != way.step).count();
            let slot = |times| {
                offsets.partition_point(|&at| at < (way.step.0 * times, way.step.1 * times))
            };
            let slots: Vec<usize> = (1..=way.range as i32).map(slot).collect();
            for (own, &from) in squares.iter().enumerate() {
                for (to, &slot) in way.landings(from.into(), |at| map.is_open(at)).zip(&slots) {
                    let (from, to) = (place(from.into()), place(to));
                    let units = terrain.map_or(1, |terrain| terrain.of_move(from, step, to));
                    if units != CLOSED {
                        let there = own * degree + slot;
                        let back = numbers[to] as usize * degree + (degree - 1 - slot);
                        (links[there], links[back]) = (numbers[to], own as u32);
                        (away[there], toward[back]) = (units.into(), units.into());
                    }
                }
            }
        }
        let (sides, form) = if toward == away {
            (vec![away], Form::Symmetric)
        } else {
            (vec![toward, away], Form::Directed)
        };
        let weighting = Weighting { form, lane_bytes: 1 };
        let weights = Self { offsets, sides, weighting, mean: 1, most_units: 0 };
        (weights, Region::of_links(squares, links, degree))
    }

    /// Turns units into the weights of the smallest exact scale, and chooses the form and the
    /// lanes. `regions` are the connected parts of the graph.
    pub fn apply(
        &mut self,
        piece: &Piece,
        costs: &Costs,
        tiling: Tiling,
        regions: &[Region],
    ) -> Result<()> {
        let is_diagonal = |&(rows, cols): &Offset| rows.abs() == 1 && cols.abs() == 1;
        let diagonals = self.offsets.iter().filter(|offset| is_diagonal(offset)).count();
        if costs.diagonal == Diagonal::Sqrt2 && diagonals > 0 {
            let bounds = regions.iter().map(|region| self.diameter_bound(region));
            self.most_units = bounds.max().unwrap_or(0).min(costs.longest_path(tiling));
        }
        let is_entering = costs.terrain.as_ref().is_some_and(|terrain| terrain.steps.is_none());
        let scale = costs.scale(self.most_units);
        let has_one_factor =
            scale.straight == scale.diagonal || diagonals == 0 || diagonals == self.offsets.len();
        if let [toward, away] = &mut self.sides[..]
            && is_entering
            && has_one_factor
            && piece.is_reversible()
        {
            toward
                .iter_mut()
                .zip(away)
                .for_each(|(back, there)| *back = NO_MOVE.min(*back + *there));
            self.sides.truncate(1);
            self.weighting.form = Form::RoundTrip;
        }
        self.multiply(scale)?;
        // The narrowest lanes that hold a row of as many hubs as the next wider ones have room for.
        let suits =
            |&bytes: &usize| most_in_lane(bytes) / self.mean >= (PATTERN_BYTES / bytes / 2) as u64;
        self.weighting.lane_bytes = [1, 2, 4].into_iter().find(suits).unwrap_or(8) as u8;
        Ok(())
    }

    fn multiply(&mut self, scale: Scale) -> Result<()> {
        let factors: Vec<u64> = self.offsets.iter().map(|&step| scale.factor(step)).collect();
        let (mut sum, mut count) = (0_u128, 0);
        for side in &mut self.sides {
            let links = side.iter_mut().zip(factors.iter().cycle());
            for (weight, &factor) in links.filter(|(weight, _)| **weight != NO_MOVE) {
                *weight = weight.saturating_mul(factor);
                if *weight >= TOTAL_LIMIT {
                    return Err(too_large());
                }
                (sum, count) = (sum + u128::from(*weight), count + 1);
            }
        }
        self.mean = sum.div_ceil(count.max(1)).max(1) as u64;
        Ok(())
    }

    /// No least total in a connected region exceeds the largest to one vertex plus the largest from
    /// it. If some vertex has no path there or back, this gives at least [`UNREACHED`].
    fn diameter_bound(&self, region: &Region) -> u64 {
        let middle = [region.len() as u32 / 2];
        let farthest = |side| {
            let found = self.dijkstra(region, side, &middle).ok();
            found.and_then(|found| found.totals.into_iter().max()).unwrap_or(UNREACHED)
        };
        let toward = farthest(0);
        toward + if self.sides.len() == 1 { toward } else { farthest(1) }
    }

    /// The vertices one move on from this one in a search of one side, and those moves' weights.
    #[inline(always)]
    pub fn moves(
        &self,
        region: &Region,
        side: usize,
        from: u32,
    ) -> impl Iterator<Item = (u32, u64)> {
        let links = region.neighbours(from);
        let weights = &self.sides[side][region.vertex(from) * links.len()..][..links.len()];
        links.iter().copied().zip(weights.iter().copied()).filter(|&(_, weight)| weight != NO_MOVE)
    }

    pub fn dijkstra(&self, region: &Region, side: usize, sources: &[u32]) -> Result<Totals> {
        let (mut totals, mut order) =
            (vec![UNREACHED; region.len()], Vec::with_capacity(region.len()));
        sources.iter().for_each(|&source| totals[source as usize] = 0);
        let mut queue: BinaryHeap<_> = sources.iter().map(|&source| Reverse((0, source))).collect();
        while let Some(Reverse((total, from))) = queue.pop() {
            if total > totals[from as usize] {
                continue;
            }
            if total >= TOTAL_LIMIT {
                return Err(too_large());
            }
            order.push(from);
            for (to, weight) in self.moves(region, side, from) {
                if total + weight < totals[to as usize] {
                    totals[to as usize] = total + weight;
                    queue.push(Reverse((total + weight, to)));
                }
            }
        }
        Ok(Totals { totals, order })
    }
}

fn too_large() -> Error {
    Error::limit(
        "these costs cannot be baked exactly: as whole numbers, their totals outgrow the 56 bits of \
         a label. Use costs with fewer digits, or a diagonal such as 1.4. Without a table, queries \
         are searched",
    )
}
