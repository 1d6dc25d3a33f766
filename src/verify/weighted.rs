//! The Bellman equation of labels whose moves have weights, or cannot be taken back.

use std::ops::Deref;

use super::dijkstra::{Direction, MoveGraph};
use super::labels::{Bits, Equation};
use crate::error::{Error, Result};
use crate::format::baked::MAX_HUBS;
use crate::format::weighted::Form;
use crate::lookup::baked::Baked;
use crate::lookup::weighted::WeightedEntry;
use crate::model::square::Square;

/// Every total in a label is below this, so that no sum in a query overflows.
const TOTAL_LIMIT: u64 = 1 << 62;

/// Where there is no path.
const NO_PATH: u64 = u64::MAX;

/// The moves that bound each side of a square's label: those that leave the square bound its totals
/// toward the hubs, and those that enter it its totals from them.
const BOUNDED_BY: [Direction; 2] = [Direction::Forward, Direction::Backward];

pub(super) struct WeightedEquation<'a> {
    baked: &'a Baked,
    graph: &'a MoveGraph<'a>,
    form: Form,
    sides: usize,
}

impl<'a> WeightedEquation<'a> {
    /// Checks that labels of this form can hold the graph's distances.
    pub fn new(
        baked: &'a Baked,
        graph: &'a MoveGraph<'a>,
        mut open: impl Iterator<Item = Square>,
    ) -> Result<Self> {
        let weighting = baked.weighting().unwrap_or_default();
        let has_ways_back = |from| {
            let mut moves = graph.moves(from, Direction::Forward);
            moves.all(|(to, weight)| graph.weight(to, from) == Some(weight))
        };
        let suits = match weighting.form {
            Form::Symmetric => open.all(has_ways_back),
            Form::RoundTrip => baked.piece().is_reversible() && graph.has_one_factor(),
            Form::Directed => true,
        };
        if !suits {
            return Err(Error::damaged(
                "it has one label a square, but the way back needs another",
            ));
        }
        Ok(Self { baked, graph, form: weighting.form, sides: weighting.sides() })
    }
}

impl<'a> Equation for WeightedEquation<'a> {
    /// The first side and the last, which may be the same.
    type Entry = [WeightedEntry<'a>; 2];
    /// The side that a move bounds, and its weight.
    type Link = (usize, u64);

    fn root(&self, number: usize) -> Option<u32> {
        let [first, last] = [0, self.sides - 1].map(|side| self.baked.weighted_root(side, number));
        first.filter(|_| first == last)
    }

    fn entry(&self, number: usize, node: u32, bits: Bits) -> Option<Self::Entry> {
        let side = |side: usize| self.baked.weighted_entry(side, number, node, bits[side]);
        let (first, last) = (side(0)?, side(self.sides - 1)?);
        (first.child == last.child).then_some([first, last])
    }

    fn child(entry: &Self::Entry) -> Option<u32> {
        entry[0].child
    }

    fn extent(&self, [first, last]: &Self::Entry) -> (usize, Bits) {
        (first.totals().count() * self.sides, [first.next_bit, last.next_bit])
    }

    fn neighbours(&self, square: Square) -> impl Iterator<Item = (Square, Self::Link)> {
        (0..self.sides).flat_map(move |side| {
            self.graph.moves(square, BOUNDED_BY[side]).map(move |(other, mut weight)| {
                if self.form == Form::RoundTrip {
                    weight += self.graph.weight(other, square).unwrap_or(TOTAL_LIMIT.into());
                }
                (other, (side, weight.min(TOTAL_LIMIT.into()) as u64))
            })
        })
    }

    fn check(
        &self,
        entry: &Self::Entry,
        neighbours: impl Iterator<Item = (impl Deref<Target = Self::Entry>, Self::Link)>,
    ) -> Option<u32> {
        let (mut nearest, mut hubs) = ([[NO_PATH; MAX_HUBS]; 2], [0; 2]);
        for (other, (side, weight)) in neighbours {
            for (least, total) in nearest[side].iter_mut().zip(other[side].totals()) {
                *least = (*least).min(total.unwrap_or(NO_PATH).saturating_add(weight));
            }
        }
        for (side, own) in entry[..self.sides].iter().enumerate() {
            for (hub, (total, least)) in own.totals().zip(nearest[side]).enumerate() {
                match total {
                    Some(0) => hubs[side] |= 1 << hub,
                    Some(total @ ..TOTAL_LIMIT) if total == least => {}
                    None if least == NO_PATH => {}
                    _ => return None,
                }
            }
        }
        let fits = entry[..self.sides].iter().all(WeightedEntry::fits_lanes);
        (fits && hubs[0] == hubs[self.sides - 1]).then_some(hubs[0])
    }
}
