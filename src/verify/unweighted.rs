//! The Bellman equation of labels in which each move counts 1, both ways.

use std::ops::Deref;

use super::labels::{Bits, Equation};
use crate::error::{Error, Result};
use crate::format::baked::MAX_HUBS;
use crate::lookup::baked::{Baked, Entry};
use crate::model::map::Map;
use crate::model::square::Square;

pub(super) struct UnweightedEquation<'a> {
    baked: &'a Baked,
    map: &'a Map,
}

impl<'a> UnweightedEquation<'a> {
    pub fn new(baked: &'a Baked, map: &'a Map) -> Result<Self> {
        if !baked.piece().is_reversible() {
            return Err(Error::damaged("it has labels for a piece whose moves are not symmetric"));
        }
        Ok(Self { baked, map })
    }
}

impl<'a> Equation for UnweightedEquation<'a> {
    type Entry = Entry<'a>;
    type Link = ();

    fn root(&self, number: usize) -> Option<u32> {
        self.baked.root(number)
    }

    fn entry(&self, number: usize, node: u32, [bit, _]: Bits) -> Option<Entry<'a>> {
        self.baked.entry(number, node, bit)
    }

    fn child(entry: &Entry<'a>) -> Option<u32> {
        entry.child
    }

    fn extent(&self, entry: &Entry<'a>) -> (usize, Bits) {
        (entry.pattern.len(), [entry.next_bit; 2])
    }

    fn neighbours(&self, from: Square) -> impl Iterator<Item = (Square, ())> {
        let ways = self.baked.piece().moves().iter();
        ways.flat_map(move |way| way.landings(from, |at| self.map.is_open(at))).map(|to| (to, ()))
    }

    fn check(
        &self,
        entry: &Entry<'a>,
        neighbours: impl Iterator<Item = (impl Deref<Target = Self::Entry>, ())>,
    ) -> Option<u32> {
        let (mut nearest, mut hubs) = ([u32::MAX; MAX_HUBS], 0);
        for (other, ()) in neighbours {
            for (least, &extra) in nearest.iter_mut().zip(other.pattern) {
                *least = (*least).min(other.base + u32::from(extra));
            }
        }
        for (hub, (&extra, nearest)) in entry.pattern.iter().zip(nearest).enumerate() {
            let moves = entry.base + u32::from(extra);
            // A query adds two of these in a byte.
            if extra > u8::MAX / 2 || moves > 0 && nearest != moves - 1 {
                return None;
            }
            hubs |= u32::from(moves == 0) << hub;
        }
        Some(hubs)
    }
}
