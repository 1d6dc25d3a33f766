//! How much memory a graph's labels will take, judged before they are made.
//!
//! A few probes go down the cuts that the bake will make, and label a sample of each cut's hubs.
//! This is Knuth's estimate of the size of a search tree, with stratified probes. It depends on
//! nothing but the graph, so a budget that one run names is accepted by the next.

use std::borrow::Borrow;

use rayon::prelude::*;

use super::region::Region;
use super::tree::Builder;
use crate::error::Result;
use crate::labels::assemble::table_bytes_at_most;

/// A graph gets about as many probes as it fits into this many vertices, since each costs a cut of it.
const PROBED_VERTICES: usize = 1 << 21;

const FEWEST_PROBES: usize = 2;
const MOST_PROBES: usize = 8;

/// What a cut takes beside its groups. It tells on a map of very many small parts.
const CUT_BYTES: f64 = 96.0;

/// The allowance for what the probes miss.
const MARGIN: f64 = 1.25;

/// The bytes of the groups of connected regions and of their table, which are held together at the end.
pub(crate) fn label_bytes(builder: &Builder<'_>, regions: &[Region]) -> Result<u64> {
    let vertices: usize = regions.iter().map(Region::len).sum();
    let probes = (PROBED_VERTICES / vertices.max(1)).clamp(FEWEST_PROBES, MOST_PROBES);
    Ok((forest(builder, regions.iter().collect(), probes)? * MARGIN) as u64)
}

/// A rough measure of a region's labels: a few hubs for each halving, and more the more cycles a cut
/// must break. So a small patch of open ground beside a long corridor gets its probes.
fn bulk(region: &Region) -> u64 {
    (region.len() * (region.len().ilog2() as usize + 1 + region.cycles().isqrt())) as u64
}

/// Each probe stands for an equal share of the bulk, and enters the bulkiest region of its share.
fn forest<R: Borrow<Region> + Send>(
    builder: &Builder<'_>,
    regions: Vec<R>,
    probes: usize,
) -> Result<f64> {
    let mut regions =
        Vec::from_iter(regions.into_iter().map(|region| (bulk(region.borrow()), region)));
    regions.sort_by_key(|&(bulk, _)| std::cmp::Reverse(bulk));
    let whole: u64 = regions.iter().map(|(bulk, _)| bulk).sum();
    let (mut probed, mut passed, mut placed) = (Vec::new(), 0, 0);
    for (bulk, region) in regions {
        passed += bulk;
        let entering = (passed * probes as u64).div_ceil(whole) as usize - placed;
        placed += entering;
        if entering > 0 {
            let stands_for = whole as f64 / bulk as f64 * entering as f64 / probes as f64;
            probed.push((region, entering, stands_for));
        }
    }
    let probe = |(region, entering, stands_for)| Ok(tree(builder, region, entering)? * stands_for);
    // Added in order, so that the sum does not depend on the threads.
    probed.into_par_iter().map(probe).collect::<Vec<Result<f64>>>().into_iter().sum()
}

fn tree(builder: &Builder<'_>, owner: impl Borrow<Region>, probes: usize) -> Result<f64> {
    let region = owner.borrow();
    let (hubs, groups) = builder.hub_groups(region);
    let (samples, mut sampled_bytes) = (probes.div_ceil(2).min(groups.len()), 0);
    for sample in 0..samples {
        let middle_of_share = (2 * sample + 1) * groups.len() / (2 * samples);
        for side in builder.label(region, &groups[middle_of_share])? {
            sampled_bytes += side.memory_usage() + table_bytes_at_most(&side, region.len());
        }
    }
    let parts = region.split(&hubs).0;
    drop(owner);
    Ok(CUT_BYTES
        + sampled_bytes as f64 * groups.len() as f64 / samples as f64
        + forest(builder, parts, probes)?)
}
