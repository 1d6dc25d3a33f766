//! Cutting regions down to leaves, on all cores.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::hubs::{Spread, grouped};
use super::region::Region;
use super::weights::Weights;
use super::{cut, unweighted};
use crate::error::{Error, Remedy, Result};
use crate::labels::draft::{Cut, Group};
use crate::labels::lanes::Pattern;
use crate::stop::Stop;

/// A smaller region is not worth handing to another thread, or reporting.
const SMALL: usize = 512;

/// The share of a region's work that its own cut takes, if cuts grow as the root of the area.
const OWN_SHARE: f64 = 0.3;

/// The whole of the progress, in the units that it is counted in.
const WHOLE: f64 = (1_u64 << 50) as f64;

pub(crate) struct Builder<'a> {
    weights: Option<&'a Weights>,
    /// What stops labels whose estimate was far too low.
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

    /// The bytes that one thread takes for a graph. Each vertex has a pattern, that pattern's number,
    /// and a BFS's distance, order and place in the order. Dijkstra's search takes as much again.
    pub fn scratch_bytes(vertices: u64, is_weighted: bool) -> u64 {
        (vertices * (size_of::<Pattern>() + 4 * size_of::<u32>()) as u64) << u32::from(is_weighted)
    }

    /// All cuts of a graph with these connected parts. `part_of` has each vertex's.
    pub fn cuts(&self, parts: Vec<Region>, part_of: Vec<u32>) -> Result<Vec<Cut>> {
        let mut cuts = vec![Cut::new(Vec::new(), part_of, parts.len())];
        cuts.extend(self.forest(parts, 1.0)?.into_iter().flatten());
        Ok(cuts)
    }

    /// The bytes of the groups that it has made.
    pub fn memory_usage(&self) -> u64 {
        self.bytes.load(Relaxed)
    }

    /// The cuts of each of some connected regions, which make up this share of the work.
    fn forest(&self, regions: Vec<Region>, share: f64) -> Result<Vec<Vec<Cut>>> {
        let vertices: usize = regions.iter().map(Region::len).sum();
        if vertices < SMALL {
            let trees = regions.into_iter().map(|region| self.tree(region, 0.0)).collect();
            self.advance(share);
            return trees;
        }
        let each = share / vertices as f64;
        let shares = Vec::from_iter(regions.iter().map(|region| each * region.len() as f64));
        regions.into_par_iter().zip(shares).map(|(region, own)| self.tree(region, own)).collect()
    }

    fn tree(&self, region: Region, share: f64) -> Result<Vec<Cut>> {
        self.stop.check()?;
        let size = region.len();
        let (hubs, groups) = self.hub_groups(&region);
        let (parts, part_of) =
            if hubs.len() == size { Default::default() } else { region.split(&hubs) };
        let count = parts.len();
        let own = move || {
            let label = |hubs: &Vec<u32>| {
                let made = self.label(&region, hubs)?;
                self.advance(share * OWN_SHARE / groups.len() as f64);
                let bytes: u64 = made.iter().map(Group::memory_usage).sum();
                let fits = self.bytes.fetch_add(bytes, Relaxed) + bytes <= self.most_bytes;
                if fits { Ok(made) } else { Err(past_estimate()) }
            };
            let made: Result<Vec<_>> = if size < SMALL {
                groups.iter().map(label).collect()
            } else {
                groups.par_iter().map(label).collect()
            };
            made.map(|made| Cut::new(made.into_iter().flatten().collect(), part_of, count))
        };
        let rest = || self.forest(parts, share * (1.0 - OWN_SHARE));
        let (own, rest) = if size < SMALL { (own(), rest()) } else { rayon::join(own, rest) };
        let mut cuts = vec![own?];
        rest?.into_iter().for_each(|part| cuts.extend(part));
        Ok(cuts)
    }

    /// The hubs of a connected region, and the same in their groups.
    pub(super) fn hub_groups(&self, region: &Region) -> (Vec<u32>, Vec<Vec<u32>>) {
        let hubs = cut::hubs(region);
        let groups =
            grouped(region, &hubs, self.weights.map_or(Spread::UNWEIGHTED, Weights::spread));
        (hubs, groups)
    }

    /// The groups that some hubs make, each as its sides in turn.
    pub(super) fn label(&self, region: &Region, hubs: &[u32]) -> Result<Vec<Group>> {
        self.stop.check()?;
        match self.weights {
            Some(weights) => weights.groups(region, hubs, self.stop),
            None => Ok(vec![unweighted::group(region, hubs)]),
        }
    }

    fn advance(&self, share: f64) {
        if let units @ 1.. = (share * WHOLE) as u64 {
            let done = self.done.fetch_add(units, Relaxed) + units;
            (self.progress)((done as f64 / WHOLE).min(1.0));
        }
    }
}

pub(crate) fn past_estimate() -> Error {
    Error::limit(
        "this map's labels are far larger than estimated, and past the memory budget; without a table \
         it can still be searched",
    )
    .avoided_by(Remedy::MemoryBudget)
}
