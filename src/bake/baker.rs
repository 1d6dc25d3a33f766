//! The front of baking: which kind of table, and whether it fits.

use std::path::Path;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::assemble::Assembly;
use super::hubs::Group;
use super::region::{self, Region};
use super::weights::Weights;
use super::{dense, survey, tree};
use crate::error::{Error, ErrorKind, Remedy, Result};
use crate::format::baked::{self, Sizes};
use crate::format::publish::{Inputs, publish};
use crate::format::weighted::PackedCosts;
use crate::generate::stop::Stop;
use crate::model::costs::Costs;
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::tiling::{MAX_GRID_SQUARES, Tiling};

/// Up to this many open squares, a dense table is small enough to be the faster one.
const PREFERS_DENSE: u32 = 1024;

/// The most open squares of a dense table: it then takes up to 128 MiB.
const MAX_DENSE: u32 = 8192;

/// On open ground, the cuts over a square have up to this many hubs for each square of the map's
/// side, and each of the piece's reach.
const HUBS_A_SIDE: u64 = 8;

const MAX_THREADS: usize = 256;

const DEFAULT_MEMORY_LIMIT: u64 = 4 << 30;

/// Makes the table file of one piece on a map whose walls never move.
///
/// The same piece, map and costs give the same bytes on any machine and with any number of threads.
/// It needs the `bake` feature.
///
/// ```
/// use hoptable::{Baker, Map, Tables};
///
/// let map: Map = "...\n##.\n...".parse()?;
/// let tables = Tables::from_bytes(Baker::new(&"wazir".parse()?, &map).bake()?)?;
/// let baked = tables.baked().expect("the file holds a baked map");
/// assert_eq!(baked.distance((0, 0), (2, 0))?, Some(6));
/// # Ok::<(), hoptable::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Baker<'a> {
    piece: &'a Piece,
    map: &'a Map,
    costs: Option<&'a Costs>,
    memory_limit: u64,
    threads: usize,
}

impl<'a> Baker<'a> {
    /// A baker that may use all cores and 4 GiB.
    pub fn new(piece: &'a Piece, map: &'a Map) -> Self {
        Self { piece, map, costs: None, memory_limit: DEFAULT_MEMORY_LIMIT, threads: 0 }
    }

    /// Bakes least costs instead of counts of moves, for
    /// [`Tables::baked_costs`](crate::Tables::baked_costs). The walls of the costs join the map's.
    #[must_use]
    pub fn costs(self, costs: &'a Costs) -> Self {
        Self { costs: Some(costs), ..self }
    }

    /// The most memory to use, in bytes. A map that is expected to need more is refused early, with a
    /// budget that works.
    #[must_use]
    pub fn memory_limit(self, bytes: u64) -> Self {
        Self { memory_limit: bytes, ..self }
    }

    /// The most threads to use; 0 is one for each core. Fewer are used if memory is short.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Bakes the map and gives the bytes of its file.
    pub fn bake(&self) -> Result<Vec<u8>> {
        self.run(&|_| {}, &Stop::default())
    }

    /// Bakes the map and writes its file, in one step as
    /// [`Generator::write`](crate::Generator::write) does.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<()> {
        self.write_with_progress(path, |_| {})
    }

    /// As [`Baker::write`], calling `progress` from any thread with an estimate of the share of the
    /// work that is done, from 0 to 1.
    pub fn write_with_progress(
        &self,
        path: impl AsRef<Path>,
        progress: impl Fn(f64) + Sync,
    ) -> Result<()> {
        publish(path.as_ref(), || self.run(&progress, &Stop::default()))
    }

    fn run(&self, progress: &(dyn Fn(f64) + Sync), stop: &Stop) -> Result<Vec<u8>> {
        let Some(costs) = self.costs else { return self.table(progress, stop) };
        costs.check(self.piece, self.map.board())?;
        let mut map = self.map.clone();
        costs.terrain.iter().for_each(|terrain| terrain.add_walls_to(&mut map));
        Baker { map: &map, ..*self }.table(progress, stop)
    }

    /// Whether its labels need weights. Those without serve only if each move counts 1 both ways.
    fn is_weighted(&self) -> bool {
        self.costs.is_some() || !self.piece.is_reversible()
    }

    /// Bakes a map that has the walls of its costs.
    fn table(&self, progress: &(dyn Fn(f64) + Sync), stop: &Stop) -> Result<Vec<u8>> {
        let Self { piece, map, .. } = *self;
        let tiling = Tiling::of(map.board()).ok_or_else(|| {
            Error::limit(format!(
                "the board is too large to bake: the limit is {MAX_GRID_SQUARES} squares"
            ))
        })?;
        let open = (tiling.rows * tiling.cols - map.wall_count()) as u32;
        let sizes =
            Sizes { rows: tiling.rows as u32, cols: tiling.cols as u32, open, ..Sizes::default() };
        if piece.is_rider() && open > MAX_DENSE {
            return Err(Error::limit(format!(
                "the piece {piece} rides across any small cut, so it needs a dense table, and the \
                 limit for that is {MAX_DENSE} open squares: this map has {open}. Without a table, \
                 queries are searched"
            )));
        }
        let most_dense =
            if piece.is_reversible() && !piece.is_rider() { PREFERS_DENSE } else { MAX_DENSE };
        let has_labels = self.costs.is_some() || open > most_dense;
        let (squares, area) = (u64::from(open), tiling.squares());
        let (shared, each) = if has_labels && self.is_weighted() {
            let regions = Region::memory_usage(Weights::degree(piece), area, squares);
            // In the file, a cost's place in the palette and its share of that take at most this.
            let terrain = self.costs.and_then(|costs| costs.terrain.as_ref());
            let terrain = terrain.map_or(0, |terrain| 2 * size_of_val(&terrain.units[..]) as u64);
            // A search's totals are twice as wide as a BFS's distances, and it has a queue.
            (
                regions + terrain + Weights::memory_usage(piece, squares),
                2 * Group::memory_usage(squares),
            )
        } else if has_labels {
            (
                Region::memory_usage(region::degree(piece), area, squares),
                Group::memory_usage(squares),
            )
        } else {
            dense::memory_usage(area, squares)
        };
        let scratch = Scratch { shared, each };
        if has_labels {
            return self.labels(tiling, sizes, scratch, progress, stop);
        }
        self.pool(scratch)?.install(|| dense::file(piece, map, tiling, sizes, progress, stop))
    }

    fn labels(
        &self,
        tiling: Tiling,
        sizes: Sizes,
        scratch: Scratch,
        progress: &(dyn Fn(f64) + Sync),
        stop: &Stop,
    ) -> Result<Vec<u8>> {
        let Self { piece, map, .. } = *self;
        let open = u64::from(sizes.open);
        if scratch.least() > self.memory_limit {
            // The weights are not known yet: they may take two sides, and costs the widest lanes.
            let sides = if self.is_weighted() { 2 } else { 1 };
            let lane_bytes = if self.costs.is_some() { 8 } else { 1 };
            let at_worst = self.label_bytes_at_worst(open, sides * lane_bytes);
            return Err(self.too_small_to_survey(scratch.least(), scratch.least() + at_worst));
        }
        let (mut weights, whole) = if self.is_weighted() {
            let (weights, whole) = Weights::new(piece, map, self.costs, tiling);
            (Some(weights), whole)
        } else {
            (None, Region::new(piece, map, tiling))
        };
        let (regions, root_of) = whole.split(&[]);
        drop(whole);
        if let (Some(weights), Some(costs)) = (&mut weights, self.costs) {
            weights.apply(piece, costs, tiling, &regions)?;
        }
        let weights = weights.as_ref();
        let weighting = weights.map(|weights| weights.weighting);
        let layout = weighting.unwrap_or_default();
        let a_hub = layout.sides() as u64 * u64::from(layout.lane_bytes);
        let at_worst = self.label_bytes_at_worst(open, a_hub);

        let builder = tree::Builder::new(weights, self.memory_limit, progress, stop);
        let labels = if scratch.least() + at_worst <= self.memory_limit {
            at_worst
        } else {
            self.pool(scratch)?.install(|| survey::label_bytes(&builder, &regions))?.min(at_worst)
        };
        let pool = self.pool(Scratch { shared: scratch.shared + labels, ..scratch })?;
        let trees = pool.install(|| builder.forest(regions, 1.0))?;
        let assembly = Assembly::new(&trees, weighting).ok_or_else(|| {
            Error::limit(
                "the map's labels outgrow a table file: 4 GiB of patterns, or 57 bits an entry",
            )
        })?;
        let sizes = assembly.sizes(&trees, sizes);
        let fill = |arrays: [&mut [u8]; 4]| assembly.write(map, sizes, &trees, &root_of, arrays);
        let Some(weights) = weights else { return Ok(baked::file(piece, sizes, fill)) };
        let costs = self.costs.map(|costs| PackedCosts::new(costs, weights.most_units));
        Ok(baked::weighted_file(piece, sizes, weights.weighting, costs.as_ref(), fill))
    }

    /// The bytes of the trees and the file if no two squares share a pattern, and each hub takes
    /// `a_hub` bytes of one.
    fn label_bytes_at_worst(&self, open: u64, a_hub: u64) -> u64 {
        2 * open * HUBS_A_SIDE * open.isqrt() * self.piece.reach() * a_hub
    }

    /// As many threads as the budget allows, or a refusal if it does not allow one.
    fn pool(&self, scratch: Scratch) -> Result<ThreadPool> {
        let Some(spare) = self.memory_limit.checked_sub(scratch.least()) else {
            return Err(self.over_budget(format!("{} MiB works", mib(scratch.least()))));
        };
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let wanted = if self.threads == 0 { cores } else { self.threads.min(MAX_THREADS) };
        let threads = (spare / scratch.each.max(1)).saturating_add(1).min(wanted as u64);
        ThreadPoolBuilder::new()
            .num_threads(threads as usize)
            .build()
            .map_err(|cause| Error::new(ErrorKind::Io, format!("cannot start threads: {cause}")))
    }

    fn too_small_to_survey(&self, least: u64, at_worst: u64) -> Error {
        self.over_budget(format!(
            "{} MiB works, and one of {} MiB is enough to find out how much less will do",
            mib(at_worst),
            mib(least)
        ))
    }

    fn over_budget(&self, advice: String) -> Error {
        Error::limit(format!(
            "baking this map is past the memory budget of {} MiB: a budget of {advice}",
            self.memory_limit >> 20
        ))
        .avoided_by(Remedy::MemoryBudget)
    }
}

/// As [`Baker::write`], unless it is stopped, or `path` is one of the files that the map came from.
pub fn bake_until(baker: &Baker<'_>, path: &Path, inputs: &Inputs, stop: &Stop) -> Result<()> {
    inputs.protect_from(path)?;
    publish(path, || baker.run(&|_| {}, stop).and_then(|bytes| stop.check().map(|()| bytes)))
}

/// The bytes that all threads share, and those that each needs.
#[derive(Clone, Copy)]
struct Scratch {
    shared: u64,
    each: u64,
}

impl Scratch {
    /// With one thread.
    fn least(self) -> u64 {
        self.shared + self.each
    }
}

fn mib(bytes: u64) -> u64 {
    bytes.div_ceil(1 << 20)
}
