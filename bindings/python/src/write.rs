//! Making table files.

use std::path::PathBuf;

use hoptable::internal::{Inputs, bake_until, generate_until};
use hoptable::{Baker, Generator, Piece};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arguments::{self, Given, Value, integer, iterated};
use crate::ground::{self, Ground};
use crate::interrupts::supervising;
use crate::map::LiveMap;
use crate::walls::Marked;

/// Writes tables for one piece or several (the knight) on empty boards up to a side of `limit` (500).
#[pyfunction]
#[pyo3(signature = (path, pieces=None, limit=None))]
pub fn generate(py: Python, path: PathBuf, pieces: Given, limit: Given) -> PyResult<()> {
    let limit = limit.map_or(Ok(500), |limit| integer(limit, "limit"))?;
    let pieces = match pieces {
        None => vec![Piece::knight()],
        Some(one) if one.is_instance_of::<PyString>() => vec![arguments::piece(one)?],
        Some(all) => iterated(all, "pieces is a piece or a list of them")?
            .map(|one| arguments::piece(&one?))
            .collect::<PyResult<_>>()?,
    };
    let generator = pieces.into_iter().fold(Generator::new(), |all, one| all.table(one, limit));
    supervising(py, |stop| generate_until(&generator, &path, stop))
}

/// Writes a piece's distances on a map whose walls never move: least costs, if it is a `Map` that has
/// costs. By default it may use all cores and 4 GiB.
///
/// It never replaces a read-only file, or the file that the map was read from.
#[pyfunction]
#[pyo3(signature = (path, piece, board, blocked=None, *, memory_mib=None, threads=None))]
pub fn bake(
    path: PathBuf,
    piece: &Value,
    board: &Value,
    blocked: Given,
    memory_mib: Given,
    threads: Given,
) -> PyResult<()> {
    let (py, piece) = (board.py(), arguments::piece(piece)?);
    let ((mut map, costs), file) = match LiveMap::of(board) {
        Some(map) => (map.snapshot(), map.origin.file.clone()),
        None => ((Ground::read(board)?.into_map(py, &[])?.0, None), ground::path(board)),
    };
    let mut inputs = Inputs::default();
    if let Some(file) = &file {
        inputs.add_with_image(file);
    }
    if let Some(blocked) = blocked {
        map = Marked::read_blocked(blocked, map.board())?.added_to(py, map)?;
    }
    let mut baker = Baker::new(&piece, &map);
    if let Some(costs) = &costs {
        baker = baker.costs(costs);
    }
    if let Some(mib) = memory_mib {
        baker = baker.memory_limit(integer::<u64>(mib, "memory_mib")?.saturating_mul(1 << 20));
    }
    if let Some(threads) = threads {
        baker = baker.threads(integer(threads, "threads")?);
    }
    supervising(py, |stop| bake_until(&baker, &path, &inputs, stop))
}
