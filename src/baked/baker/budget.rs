//! The memory that a bake takes, and the refusals of one that would pass its budget.

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::graph::{is_weighted, offsets};
use crate::error::{Error, ErrorKind, Remedy, Result};
use crate::format::baked::tiles::Tiles;
use crate::labels::build::region::Region;
use crate::labels::build::tree::Builder;
use crate::model::costs::Costs;
use crate::model::piece::Piece;
use crate::model::tiling::Tiling;

/// On open ground, the cuts over a square have up to this many hubs for each square of the map's
/// side, and each of the piece's reach.
const HUBS_A_SIDE: u64 = 8;

const MAX_THREADS: usize = 256;

/// The bytes that a bake may take, and those that it needs.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub limit: u64,
    /// What all threads share.
    shared: u64,
    /// What each thread needs.
    each: u64,
}

impl Budget {
    /// The table and its file take two bytes for a pair each. A thread's searcher has a field at four a
    /// square, and grids of bits within two more.
    pub fn for_dense(limit: u64, area: u64, open: u64) -> Self {
        Self { limit, shared: 2 * 2 * open * open, each: (4 + 2) * area }
    }

    /// Before the labels themselves.
    pub fn for_labels(
        limit: u64,
        piece: &Piece,
        costs: Option<&Costs>,
        grid: Tiling,
        open: u64,
    ) -> Self {
        let (degree, is_weighted) = (offsets(piece).len(), is_weighted(piece, costs));
        // Both sides' weights, and the vertex numbers of a region with its parts and theirs.
        let weights =
            if is_weighted { 2 * degree * size_of::<u64>() + 3 * size_of::<u32>() } else { 0 };
        let graph = Region::memory_usage(degree, grid.squares(), open) + open * weights as u64;
        // Walls have tiles too. They are held once as they are laid out, and once in the file.
        let shared = graph + 2 * Tiles::byte_len(grid) as u64 + terrain_bytes(costs);
        Self { limit, shared, each: Builder::scratch_bytes(open, is_weighted) }
    }

    pub fn plus(self, shared: u64) -> Self {
        Self { shared: self.shared + shared, ..self }
    }

    /// What is left with one thread, if that fits.
    pub fn spare(self) -> Option<u64> {
        self.limit.checked_sub(self.least())
    }

    fn least(self) -> u64 {
        self.shared + self.each
    }

    /// Up to the threads that are wanted, or a refusal if the budget does not allow one. 0 wants one for
    /// each core.
    pub fn pool(self, wanted: usize) -> Result<ThreadPool> {
        let spare =
            self.spare().ok_or_else(|| self.refusal(format!("{} MiB works", mib(self.least()))))?;
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let wanted = if wanted == 0 { cores } else { wanted.min(MAX_THREADS) };
        let threads = (spare / self.each.max(1)).saturating_add(1).min(wanted as u64);
        ThreadPoolBuilder::new()
            .num_threads(threads as usize)
            .build()
            .map_err(|cause| Error::new(ErrorKind::Io, format!("cannot start threads: {cause}")))
    }

    /// The refusal of a budget in which the labels cannot even be measured.
    pub fn too_small_to_survey(self, labels_at_worst: u64) -> Error {
        let [works, measures] = [self.least() + labels_at_worst, self.least()].map(mib);
        self.refusal(format!("{works} MiB works, and one of {measures} MiB is enough to find out how much less will do"))
    }

    fn refusal(self, advice: String) -> Error {
        Error::limit(format!(
            "this map can be searched without a table, but baking it is past the memory budget of {} MiB: a \
             budget of {advice}",
            self.limit >> 20
        ))
        .avoided_by(Remedy::MemoryBudget)
    }
}

/// The most that the costs take in the file: each one's place in the palette, and its share of that.
pub(super) fn terrain_bytes(costs: Option<&Costs>) -> u64 {
    let terrain = costs.and_then(|costs| costs.terrain.as_ref());
    terrain.map_or(0, |terrain| 2 * size_of_val(&terrain.units[..]) as u64)
}

/// The bytes of the groups and the file if no two squares share a pattern, and each hub takes so many
/// bytes of one.
pub(super) fn label_bytes_at_worst(piece: &Piece, open: u64, bytes_a_hub: u64) -> u64 {
    2 * open * HUBS_A_SIDE * open.isqrt() * piece.reach() * bytes_a_hub
}

fn mib(bytes: u64) -> u64 {
    bytes.div_ceil(1 << 20)
}
