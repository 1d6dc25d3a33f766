//! The front of baking: which kind of table, and whether it fits.

mod budget;
mod dense;
pub(super) mod graph;

use std::path::Path;
use std::sync::Arc;

use self::budget::{Budget, label_bytes_at_worst, terrain_bytes};
use self::graph::{MapGraph, is_weighted, open_squares};
use super::table::MapTable;
use crate::error::{Error, Result};
use crate::format::baked::BakedSection;
use crate::format::baked::costs::PackedCosts;
use crate::format::baked::labels::LaidOut;
use crate::format::container;
use crate::io::publish::{Inputs, publish};
use crate::labels::build::survey;
use crate::labels::build::tree::{Builder, past_estimate};
use crate::labels::build::weights::too_large;
use crate::model::costs::Costs;
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::model::tiling::{MAX_GRID_SQUARES, Tiling};
use crate::stop::Stop;

/// Up to this many open squares, a dense table is small enough to be the faster one.
const PREFERS_DENSE: u64 = 1024;

/// The most open squares of a dense table: it then takes up to 128 MiB.
pub(super) const MAX_DENSE: u64 = 8192;

pub(super) const DEFAULT_MEMORY_LIMIT: u64 = 4 << 30;

/// Makes the table file of one piece on a map whose walls never move.
///
/// The same piece, map and costs give the same bytes on any machine and with any number of threads.
/// It needs the `level` feature.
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

    /// About the work of baking so many open squares on one thread, in the steps of a search.
    pub(crate) fn price(piece: &Piece, open: u64, has_costs: bool) -> u64 {
        let a_square =
            if piece.is_rider() { open / 8 } else { open.isqrt() / if has_costs { 3 } else { 4 } };
        // Starting a thread takes the constant.
        open.saturating_mul(a_square)
            .saturating_mul(piece.moves().len() as u64)
            .saturating_add(1 << 16)
    }

    /// Bakes on one thread within so many bytes. Gives the table that its file would hold, and that file's size.
    pub(crate) fn in_memory(
        (piece, map, costs): (&Piece, &Map, Option<&Costs>),
        memory_limit: u64,
        stop: &Stop,
    ) -> Result<(Arc<MapTable>, usize)> {
        let baker = Baker { piece, map, costs, memory_limit, threads: 1 };
        let file = bytes::Bytes::from(baker.run(&|_| {}, stop)?);
        let section = BakedSection::read(&file, &container::open(&file)?[0])?;
        Ok((Arc::new(MapTable::new(section)), file.len()))
    }

    fn run(&self, progress: &(dyn Fn(f64) + Sync), stop: &Stop) -> Result<Vec<u8>> {
        let Some(costs) = self.costs else { return self.table(progress, stop) };
        costs.check_to_bake(self.piece, self.map.board())?;
        let (mut map, costs) = (self.map.clone(), costs.tidied());
        costs.add_walls_to(&mut map)?;
        Baker { map: &map, costs: Some(&costs), ..*self }.table(progress, stop)
    }

    /// Bakes a map that has the walls of its costs.
    fn table(&self, progress: &(dyn Fn(f64) + Sync), stop: &Stop) -> Result<Vec<u8>> {
        let Self { piece, map, .. } = *self;
        let grid = grid_to_bake(map)?;
        let open = grid.squares() - map.wall_count() as u64;
        if piece.is_rider() && open > MAX_DENSE {
            return Err(Error::limit(format!(
                "the piece {piece} rides across any small cut, so it needs a dense table, and the \
                 limit for that is {MAX_DENSE} open squares: this map has {open}. Without a table, \
                 queries are searched"
            )));
        }
        let most_dense =
            if piece.is_reversible() && !piece.is_rider() { PREFERS_DENSE } else { MAX_DENSE };
        if self.costs.is_some() || open > most_dense {
            return self.labels(grid, open, progress, stop);
        }
        let pool = Budget::for_dense(self.memory_limit, grid.squares(), open).pool(self.threads)?;
        pool.install(|| dense::file(piece, map, grid, progress, stop))
    }

    fn labels(
        &self,
        grid: Tiling,
        open: u64,
        progress: &(dyn Fn(f64) + Sync),
        stop: &Stop,
    ) -> Result<Vec<u8>> {
        let Self { piece, map, costs, .. } = *self;
        let budget = Budget::for_labels(self.memory_limit, piece, costs, grid, open);
        let Some(spare) = budget.spare() else {
            // The weights are not known yet: they may take two sides, and costs the widest lanes.
            let sides = if is_weighted(piece, costs) { 2 } else { 1 };
            let lane_bytes = if costs.is_some() { 8 } else { 1 };
            return Err(budget.too_small_to_survey(label_bytes_at_worst(
                piece,
                open,
                sides * lane_bytes,
            )));
        };
        let MapGraph { parts, part_of, weights, form, most_units } =
            MapGraph::new(piece, map, costs, grid)?;
        let lane_bytes = weights.as_ref().map_or(1, |weights| weights.lane_bytes);
        let builder = Builder::new(weights.as_ref(), spare, progress, stop);

        let mut estimate =
            label_bytes_at_worst(piece, open, form.sides() as u64 * u64::from(lane_bytes));
        if estimate > spare {
            let pool = budget.pool(self.threads)?;
            estimate = estimate.min(pool.install(|| survey::label_bytes(&builder, &parts))?);
        }
        let cuts =
            budget.plus(estimate).pool(self.threads)?.install(|| builder.cuts(parts, part_of))?;
        let cut_bytes = builder.memory_usage();
        drop(weights);

        let squares = open_squares(map, grid);
        let laid_out =
            LaidOut::new(grid, squares.iter().map(|&at| Square::from(at)), &cuts, form, lane_bytes)
                .ok_or_else(too_large)?;
        let beside = size_of_val(&squares[..]) as u64 + terrain_bytes(costs);
        if cut_bytes + laid_out.memory_usage() + beside > self.memory_limit {
            return Err(past_estimate());
        }
        Ok(laid_out.file(
            piece,
            grid,
            costs.map(|costs| PackedCosts::new(costs, most_units)).as_ref(),
        ))
    }
}

pub(crate) fn grid_to_bake(map: &Map) -> Result<Tiling> {
    Tiling::of(map.board()).ok_or_else(|| {
        Error::limit(format!(
            "the board is too large to bake: the limit is {MAX_GRID_SQUARES} squares. Without a \
                 table, queries are searched"
        ))
    })
}

/// As [`Baker::write`], unless it is stopped, or `path` is one of the files that the map came from.
pub fn bake_until(baker: &Baker<'_>, path: &Path, inputs: &Inputs, stop: &Stop) -> Result<()> {
    inputs.protect_from(path)?;
    publish(path, || baker.run(&|_| {}, stop).and_then(|bytes| stop.check().map(|()| bytes)))
}
