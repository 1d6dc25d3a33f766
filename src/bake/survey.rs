//! How much memory a map's labels will take, judged before they are made.
//!
//! A few probes go down the cuts that the bake will make, and label a sample of each cut's hubs.
//! This is Knuth's estimate of the size of a search tree, with stratified probes. It depends on
//! nothing but the map, so a budget that one run names is accepted by the next.

use std::borrow::Borrow;
use std::cmp::Reverse;

use rayon::prelude::*;

use super::region::Region;
use super::tree::{Builder, hub_groups, memory_usage};
use crate::error::Result;

/// A map gets about as many probes as it fits into this many squares, since each costs a cut of it.
const PROBED_SQUARES: usize = 1 << 21;

const FEWEST_PROBES: usize = 2;
const MOST_PROBES: usize = 8;

/// The allowance for what the probes miss.
const MARGIN: f64 = 1.25;

/// Bytes for each square of some regions.
#[derive(Default)]
struct Sizes {
    /// On average, in the trees.
    trees: f64,
    /// On average, in the file's patterns.
    patterns: f64,
    /// In the longest record, which sets the length of all.
    record: f64,
}

/// The bytes of the trees of connected regions and of their file, which are held together at the end.
pub(super) fn label_bytes(builder: &Builder<'_>, regions: &[Region]) -> Result<u64> {
    let squares: usize = regions.iter().map(Region::len).sum();
    let probes = (PROBED_SQUARES / squares.max(1)).clamp(FEWEST_PROBES, MOST_PROBES);
    let Sizes { trees, patterns, record } = forest(builder, regions.iter().collect(), probes)?;
    Ok(((trees + patterns + record) * MARGIN * squares as f64) as u64)
}

/// Each probe stands for an equal share of the squares, and enters the largest region of its share.
fn forest<R: Borrow<Region> + Send>(
    builder: &Builder<'_>,
    mut regions: Vec<R>,
    probes: usize,
) -> Result<Sizes> {
    regions.sort_by_key(|region| Reverse(region.borrow().len()));
    let squares: usize = regions.iter().map(|region| region.borrow().len()).sum();
    let (mut probed, mut passed, mut placed) = (Vec::new(), 0, 0);
    for region in regions {
        passed += region.borrow().len();
        let entering = (passed * probes).div_ceil(squares) - placed;
        placed += entering;
        if entering > 0 {
            probed.push((region, entering));
        }
    }
    let found: Vec<Result<_>> = probed
        .into_par_iter()
        .map(|(region, entering)| Ok((tree(builder, region, entering)?, entering)))
        .collect();
    let mut all = Sizes::default();
    for one in found {
        let (sizes, entering) = one?;
        let share = entering as f64 / probes as f64;
        all.trees += sizes.trees * share;
        all.patterns += sizes.patterns * share;
        all.record = all.record.max(sizes.record);
    }
    Ok(all)
}

fn tree(builder: &Builder<'_>, owner: impl Borrow<Region>, probes: usize) -> Result<Sizes> {
    let region = owner.borrow();
    let (hubs, groups) = hub_groups(builder.weights, region);
    let (samples, squares) = (probes.div_ceil(2).min(groups.len()), region.len() as f64);
    let stands_for = groups.len() as f64 / samples as f64;
    let mut own = Sizes::default();
    for sample in 0..samples {
        let middle_of_share = (2 * sample + 1) * groups.len() / (2 * samples);
        for side in builder.label(region, &groups[middle_of_share], None)? {
            own.trees += stands_for * memory_usage(&side) as f64 / squares;
            own.patterns += stands_for * side.patterns.len() as f64 / squares;
            own.record += stands_for * side.node.entry_bits() as f64 / 8.0;
        }
    }
    let parts = region.split(&hubs).0;
    drop(owner);
    let below = forest(builder, parts, probes)?;
    Ok(Sizes {
        trees: own.trees + below.trees,
        patterns: own.patterns + below.patterns,
        record: own.record + below.record,
    })
}
