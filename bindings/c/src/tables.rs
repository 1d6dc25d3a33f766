//! Making and opening table files.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::path::Path;

use hoptable::{Baked, BakedCosts, Baker, Costs, Generator, Level, Tables};

use crate::arguments::{array, create, file, given, handles};
use crate::costs::hoptable_costs;
use crate::map::hoptable_map;
use crate::piece::hoptable_piece;
use crate::status::{Coded, ErrorCode, status};

/// A table file whose checksums and structure have been checked.
pub struct hoptable_tables(pub(crate) Tables);

impl hoptable_tables {
    pub(crate) fn baked_map(&self) -> Coded<Level> {
        let message = "these tables hold no baked map: make one with hoptable_bake";
        Level::from_tables(&self.0).map_err(|_| ErrorCode::input(message))
    }

    pub(crate) fn baked(&self) -> Coded<Baked> {
        if let Some(baked) = self.0.baked() {
            return Ok(baked);
        }
        self.baked_map()?;
        Err(ErrorCode::input("these tables hold costs, not moves: use hoptable_cost_lookup_new"))
    }

    pub(crate) fn baked_costs(&self) -> Coded<BakedCosts> {
        let message = "these tables hold no baked costs: make them with hoptable_bake_costs";
        self.0.baked_costs().ok_or_else(|| ErrorCode::input(message))
    }
}

/// Writes a file with each piece's table for empty boards of up to `limit` rows and columns. The
/// file is replaced in one step, which is safe for those who have the old one mapped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hoptable_generate(
    pieces: *const *const hoptable_piece,
    count: usize,
    limit: u32,
    path: *const c_char,
) -> i32 {
    status(|| {
        // SAFETY: the header's pointer rules.
        let (pieces, path) = unsafe { (handles(pieces, count, "pieces")?, file(path)?) };
        let add = |all: Generator, piece: &hoptable_piece| all.table(piece.0.clone(), limit);
        Ok(pieces.into_iter().fold(Generator::new(), add).write(path)?)
    })
}

/// Writes a file with one piece's distances on one map, in one step as hoptable_generate does.
/// `threads` is 0 for all cores, and `memory_limit` is in bytes, or 0 for 4 GiB.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hoptable_bake(
    piece: Option<&hoptable_piece>,
    map: Option<&hoptable_map>,
    threads: usize,
    memory_limit: u64,
    path: *const c_char,
) -> i32 {
    // SAFETY: the header's pointer rules.
    status(|| bake(piece, map, None, threads, memory_limit, unsafe { file(path) }?))
}

/// As hoptable_bake, but the file holds least costs. The costs' own walls are added to its map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hoptable_bake_costs(
    piece: Option<&hoptable_piece>,
    map: Option<&hoptable_map>,
    costs: Option<&hoptable_costs>,
    threads: usize,
    memory_limit: u64,
    path: *const c_char,
) -> i32 {
    status(|| {
        let costs = &given(costs, "costs")?.0;
        // SAFETY: the header's pointer rules.
        bake(piece, map, Some(costs), threads, memory_limit, unsafe { file(path) }?)
    })
}

fn bake(
    piece: Option<&hoptable_piece>,
    map: Option<&hoptable_map>,
    costs: Option<&Costs>,
    threads: usize,
    memory_limit: u64,
    path: &Path,
) -> Coded<()> {
    // A copy, so that changes to the map need not wait for the bake.
    let map = given(map, "map")?.read().clone();
    let mut baker = Baker::new(&given(piece, "piece")?.0, &map).threads(threads);
    if let Some(costs) = costs {
        baker = baker.costs(costs);
    }
    if memory_limit != 0 {
        baker = baker.memory_limit(memory_limit);
    }
    Ok(baker.write(path)?)
}

/// Opens the tables that were built into the library: by default the knight and the bishop, to 500.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_tables_builtin(
    out: Option<&mut MaybeUninit<Option<Box<hoptable_tables>>>>,
) -> i32 {
    create(out, || Ok(hoptable_tables(Tables::builtin())))
}

/// Reads a table file into memory. Whatever then happens to the file does not matter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hoptable_tables_load(
    path: *const c_char,
    out: Option<&mut MaybeUninit<Option<Box<hoptable_tables>>>>,
) -> i32 {
    // SAFETY: the header's pointer rules.
    create(out, || Ok(hoptable_tables(Tables::load(unsafe { file(path) }?)?)))
}

/// Maps a table file into memory, where processes share it. While this handle or any made from it
/// lives, nothing may write into the file or truncate it, as `cp new old` does. Replacing it by a
/// rename, and deleting it, are fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hoptable_tables_mmap(
    path: *const c_char,
    out: Option<&mut MaybeUninit<Option<Box<hoptable_tables>>>>,
) -> i32 {
    // SAFETY: the header's pointer rules, and the caller's promise about the file.
    create(out, || Ok(hoptable_tables(unsafe { Tables::map(file(path)?) }?)))
}

/// Opens a copy of the bytes of a table file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hoptable_tables_from_bytes(
    bytes: *const c_void,
    size: usize,
    out: Option<&mut MaybeUninit<Option<Box<hoptable_tables>>>>,
) -> i32 {
    create(out, || {
        // SAFETY: the header's pointer rules.
        let bytes = unsafe { array(bytes.cast::<u8>(), size, "bytes") }?;
        Ok(hoptable_tables(Tables::from_bytes(bytes.to_vec())?))
    })
}

/// Gives the piece that the tables' map was baked for.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_tables_baked_piece(
    tables: Option<&hoptable_tables>,
    out: Option<&mut MaybeUninit<Option<Box<hoptable_piece>>>>,
) -> i32 {
    create(out, || Ok(hoptable_piece(given(tables, "tables")?.baked_map()?.piece().clone())))
}

/// Gives a copy of the baked map. A solver that has these tables answers from them on it. For a
/// table that follows changes to the map, use hoptable_level_baked.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_tables_baked_map(
    tables: Option<&hoptable_tables>,
    out: Option<&mut MaybeUninit<Option<Box<hoptable_map>>>>,
) -> i32 {
    create(out, || Ok(hoptable_map::new(given(tables, "tables")?.baked_map()?.map().clone())))
}

/// Gives the costs that the tables' map was baked with. A solver answers a query for a cost from the
/// tables when it is given these and the baked map.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_tables_baked_costs(
    tables: Option<&hoptable_tables>,
    out: Option<&mut MaybeUninit<Option<Box<hoptable_costs>>>>,
) -> i32 {
    create(out, || Ok(hoptable_costs(given(tables, "tables")?.baked_costs()?.costs())))
}

/// Frees tables.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_tables_free(tables: Option<Box<hoptable_tables>>) {
    drop(tables);
}
