//! Cutting regions down to leaves, on all cores.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::cut;
use super::hubs::{Group, Spread, grouped};
use super::region::Region;
use super::weights::Weights;
use crate::error::{Error, Remedy, Result};
use crate::generate::stop::Stop;

/// A region of up to this many squares is not cut: all its squares are hubs.
const LEAF: usize = 16;

/// A smaller region is not worth handing to another thread, or reporting.
const SMALL: usize = 512;

/// The share of a region's work that its own cut takes, if cuts grow as the root of the area.
const OWN_SHARE: f64 = 0.3;

/// The whole of the progress, in the units that it is counted in.
const WHOLE: f64 = (1_u64 << 50) as f64;

/// What a node takes besides its patterns and entries, allocations and its place in the plan included.
const NODE_BYTES: usize = 256;

/// A region's nodes, which follow one another, and the parts under the last of them.
pub(super) struct Tree {
    /// Each node as its sides in turn.
    pub groups: Box<[Group]>,
    pub parts: Box<[Tree]>,
}

pub(super) struct Builder<'a> {
    pub weights: Option<&'a Weights>,
    /// What stops trees whose estimate was far too low.
    most_bytes: u64,
    bytes: AtomicU64,
    done: AtomicU64,
    progress: &'a (dyn Fn(f64) + Sync),
    stop: &'a Stop,
}

impl<'a> Builder<'a> {
    pub fn new(
        weights: Option<&'a Weights>,
        most_bytes: u64,
        progress: &'a (dyn Fn(f64) + Sync),
        stop: &'a Stop,
    ) -> Self {
        let (bytes, done) = Default::default();
        Self { weights, most_bytes, bytes, done, progress, stop }
    }

    /// The trees of connected regions that make up this share of the work.
    pub fn forest(&self, regions: Vec<Region>, share: f64) -> Result<Box<[Tree]>> {
        let squares: usize = regions.iter().map(Region::len).sum();
        if squares < SMALL {
            let trees = regions.into_iter().map(|region| self.tree(region, 0.0)).collect();
            self.advance(share);
            return trees;
        }
        let each = share / squares as f64;
        regions
            .into_par_iter()
            .map(|region| (region.len(), region))
            .map(|(size, region)| self.tree(region, each * size as f64))
            .collect()
    }

    fn tree(&self, region: Region, share: f64) -> Result<Tree> {
        self.stop.check()?;
        let size = region.len();
        let (hubs, groups) = hub_groups(self.weights, &region);
        let (parts, part_of) =
            if hubs.len() == size { Default::default() } else { region.split(&hubs) };
        let own = move || {
            let group = |(index, hubs): (usize, &Vec<u32>)| {
                let parts = (index + 1 == groups.len()).then_some(&part_of[..]);
                let made = self.label(&region, hubs, parts)?;
                self.advance(share * OWN_SHARE / groups.len() as f64);
                let bytes: u64 = made.iter().map(memory_usage).sum();
                let fits = self.bytes.fetch_add(bytes, Relaxed) + bytes <= self.most_bytes;
                if fits { Ok(made) } else { Err(far_past_estimate()) }
            };
            if size < SMALL {
                groups.iter().enumerate().map(group).collect::<Result<Vec<_>>>()
            } else {
                groups.par_iter().enumerate().map(group).collect()
            }
        };
        let rest = || self.forest(parts, share * (1.0 - OWN_SHARE));
        let (groups, parts) = if size < SMALL { (own(), rest()) } else { rayon::join(own, rest) };
        Ok(Tree { groups: groups?.into_iter().flatten().collect(), parts: parts? })
    }

    /// The nodes of one group of hubs.
    pub fn label(
        &self,
        region: &Region,
        hubs: &[u32],
        parts: Option<&[u32]>,
    ) -> Result<Vec<Group>> {
        self.stop.check()?;
        match self.weights {
            Some(weights) => weights.groups(region, hubs, parts, self.stop),
            None => Ok(vec![Group::new(region, hubs, parts)]),
        }
    }

    fn advance(&self, share: f64) {
        if let units @ 1.. = (share * WHOLE) as u64 {
            (self.progress)(
                ((self.done.fetch_add(units, Relaxed) + units) as f64 / WHOLE).min(1.0),
            );
        }
    }
}

/// The hubs of a connected region, and the same in their groups.
pub(super) fn hub_groups(weights: Option<&Weights>, region: &Region) -> (Vec<u32>, Vec<Vec<u32>>) {
    let size = region.len();
    let hubs = if size <= LEAF { (0..size as u32).collect() } else { cut::hubs(region) };
    let groups = grouped(region, &hubs, weights.map_or(Spread::UNWEIGHTED, Weights::spread));
    (hubs, groups)
}

/// The bytes that a tree takes for one side of a node.
pub(super) fn memory_usage(side: &Group) -> u64 {
    (NODE_BYTES + side.entries.len() + side.patterns.len()) as u64
}

fn far_past_estimate() -> Error {
    Error::limit("this map's labels are far larger than estimated, and past the memory budget")
        .avoided_by(Remedy::MemoryBudget)
}
