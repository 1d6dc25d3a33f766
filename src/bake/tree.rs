//! Cutting regions down to leaves, on all cores.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::cut;
use super::hubs::{Group, Spread, grouped};
use super::region::Region;
use super::weights::Weights;
use crate::error::{Error, Result};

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

/// Why a forest was not finished.
pub(super) enum Unfinished {
    OverBudget,
    Refused(Error),
}

pub(super) struct Builder<'a> {
    weights: Option<&'a Weights>,
    /// What the trees may take.
    most_bytes: u64,
    bytes: AtomicU64,
    done: AtomicU64,
    progress: &'a (dyn Fn(f64) + Sync),
}

impl<'a> Builder<'a> {
    pub fn new(
        weights: Option<&'a Weights>,
        most_bytes: u64,
        progress: &'a (dyn Fn(f64) + Sync),
    ) -> Self {
        Self { weights, most_bytes, bytes: AtomicU64::new(0), done: AtomicU64::new(0), progress }
    }

    /// The trees of connected regions that make up this share of the work.
    pub fn forest(&self, regions: Vec<Region>, share: f64) -> Result<Box<[Tree]>, Unfinished> {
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

    fn tree(&self, region: Region, share: f64) -> Result<Tree, Unfinished> {
        let size = region.len();
        let hubs = if size <= LEAF { (0..size as u32).collect() } else { cut::hubs(&region) };
        let groups = grouped(&region, &hubs, spread(self.weights));
        let (parts, part_of) =
            if hubs.len() == size { Default::default() } else { region.split(&hubs) };
        let own = move || {
            let group = |(index, hubs): (usize, &Vec<u32>)| {
                let parts = (index + 1 == groups.len()).then_some(&part_of[..]);
                let made =
                    label(self.weights, &region, hubs, parts).map_err(Unfinished::Refused)?;
                self.advance(share * OWN_SHARE / groups.len() as f64);
                let bytes = (NODE_BYTES * made.len()) as u64 + byte_len(&made);
                let fits = self.bytes.fetch_add(bytes, Relaxed) + bytes <= self.most_bytes;
                if fits { Ok(made) } else { Err(Unfinished::OverBudget) }
            };
            if size < SMALL {
                groups.iter().enumerate().map(group).collect::<Result<Vec<_>, _>>()
            } else {
                groups.par_iter().enumerate().map(group).collect()
            }
        };
        let rest = || self.forest(parts, share * (1.0 - OWN_SHARE));
        let (groups, parts) = if size < SMALL { (own(), rest()) } else { rayon::join(own, rest) };
        Ok(Tree { groups: groups?.into_iter().flatten().collect(), parts: parts? })
    }

    fn advance(&self, share: f64) {
        if let units @ 1.. = (share * WHOLE) as u64 {
            (self.progress)(
                ((self.done.fetch_add(units, Relaxed) + units) as f64 / WHOLE).min(1.0),
            );
        }
    }
}

fn spread(weights: Option<&Weights>) -> Spread {
    weights.map_or(Spread::UNWEIGHTED, Weights::spread)
}

/// The nodes of one group of hubs.
fn label(
    weights: Option<&Weights>,
    region: &Region,
    hubs: &[u32],
    parts: Option<&[u32]>,
) -> Result<Vec<Group>> {
    match weights {
        Some(weights) => weights.groups(region, hubs, parts),
        None => Ok(vec![Group::new(region, hubs, parts)]),
    }
}

fn byte_len(groups: &[Group]) -> u64 {
    groups.iter().map(|group| (group.entries.len() + group.patterns.len()) as u64).sum()
}

/// About how many bytes the labels of a connected region take, judging by its first cut.
pub(super) fn estimate(weights: Option<&Weights>, region: &Region) -> Result<u64> {
    let groups = grouped(region, &cut::hubs(region), spread(weights));
    let sample = label(weights, region, &groups[groups.len() / 2], None)?;
    let nodes_over_a_square = groups.len() as f64 / OWN_SHARE + f64::from(region.len().ilog2());
    Ok((byte_len(&sample) as f64 * nodes_over_a_square) as u64)
}
