//! An opened table file.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use bytes::Bytes;

use crate::baked::costs::BakedCosts;
use crate::baked::moves::Baked;
use crate::baked::table::MapTable;
use crate::board::lookup::bound::Lookup;
use crate::board::lookup::coverage::{TableInfo, what_would_cover};
use crate::board::lookup::table::Table;
use crate::error::{Error, Result};
use crate::format::baked::{self, BakedSection};
use crate::format::{container, grid, storage};
use crate::model::board::Board;
use crate::model::map::Map;
use crate::model::piece::Piece;

/// Embeds the tables that your build script made under this name with [`build`](crate::build), and
/// gives a `&'static Tables`.
///
/// The bytes are aligned and read in place. They are validated on first use, which panics only if
/// the program itself is damaged.
#[macro_export]
macro_rules! include_tables {
    ($name:literal) => {{
        #[repr(align(64))]
        struct Aligned<Bytes: ?::core::marker::Sized>(Bytes);
        static BYTES: &Aligned<[u8]> = &Aligned(*::core::include_bytes!(::core::concat!(
            ::core::env!("OUT_DIR"),
            "/",
            $name,
            ".hop"
        )));
        static TABLES: ::std::sync::OnceLock<$crate::Tables> = ::std::sync::OnceLock::new();
        TABLES.get_or_init(|| {
            $crate::Tables::from_bytes(&BYTES.0).expect("embedded tables are intact")
        })
    }};
}

/// A table file whose checksums and structure have been checked.
///
/// Clones share the bytes, and may go to other threads.
#[derive(Clone)]
pub struct Tables {
    file: Bytes,
    pub(crate) grids: Arc<[Table]>,
    pub(crate) baked: Option<Arc<MapTable>>,
}

impl Tables {
    /// The tables that were built into the crate: by default the knight and the bishop, to 500.
    ///
    /// It needs the `builtin` feature.
    #[cfg(feature = "builtin")]
    pub fn builtin() -> Self {
        crate::include_tables!("builtin").clone()
    }

    /// Opens the bytes of a table file, from a `Vec<u8>` or `include_bytes!`, without a copy.
    pub fn from_bytes(bytes: impl Into<Cow<'static, [u8]>>) -> Result<Self> {
        Self::validate(match bytes.into() {
            Cow::Borrowed(bytes) => Bytes::from_static(bytes),
            Cow::Owned(bytes) => bytes.into(),
        })
    }

    /// Reads a table file into memory. Whatever then happens to the file does not matter.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::validate(storage::load(path)?).map_err(|error| error.at(path.display()))
    }

    /// Maps a table file into memory, where processes share it.
    ///
    /// # Safety
    ///
    /// Nothing may write into the file or truncate it, as `cp new old` does, while this value or
    /// anything made from it lives. Replacing it by a rename, as hoptable itself and `mv` do, and
    /// deleting it are fine.
    pub unsafe fn map(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        // SAFETY: the caller makes the same promise.
        let file = unsafe { storage::map(path) }?;
        Self::validate(file).map_err(|error| error.at(path.display()))
    }

    fn validate(file: Bytes) -> Result<Self> {
        let (mut grids, mut baked) = (Vec::new(), None);
        for section in container::open(&file)? {
            match section.kind {
                grid::KIND => grids.push(Table::read(&file, &section)?),
                kind if !baked::KINDS.contains(&kind) => return Err(container::unknown_kind(kind)),
                _ if baked.is_some() => return Err(Error::damaged("it holds two baked maps")),
                _ => baked = Some(Arc::new(MapTable::new(BakedSection::read(&file, &section)?))),
            }
        }
        Ok(Self { file, grids: grids.into(), baked })
    }

    /// Binds a piece and a board, for the fastest queries. It is an error if no table covers them.
    pub fn lookup(&self, piece: &Piece, board: Board) -> Result<Lookup> {
        let bind = |table: Table| Some(Lookup::new(table.covers(board)?, table));
        self.serving(piece).find_map(bind).ok_or_else(|| {
            let held = self.contents().map(|info| info.to_string());
            let held = Vec::from_iter(held.chain(self.baked.iter().map(Arc::to_string))).join("; ");
            let needed = what_would_cover(piece, &Map::new(board));
            Error::limit(format!(
                "no table covers the {piece} on the {board} board: there is {held}. It needs {needed}"
            ))
        })
    }

    /// The baked map, if the file holds one that counts moves.
    pub fn baked(&self) -> Option<Baked> {
        self.baked.clone().filter(|table| table.ground.costs.is_none()).map(Baked)
    }

    /// The baked map, if the file holds one with costs.
    pub fn baked_costs(&self) -> Option<BakedCosts> {
        self.baked.clone().filter(|table| table.ground.costs.is_some()).map(BakedCosts)
    }

    pub(crate) fn serving(&self, piece: &Piece) -> impl Iterator<Item = Table> {
        self.grids.iter().filter_map(move |table| table.serving(piece))
    }

    /// The file's tables for empty boards, one for each piece.
    pub fn contents(&self) -> impl Iterator<Item = TableInfo> {
        self.grids.chunk_by(|first, next| next.layout.completes(&first.layout)).map(TableInfo::new)
    }

    /// The version of the file's format.
    pub fn format_version(&self) -> u32 {
        container::VERSION
    }

    /// The size of the file.
    pub fn byte_len(&self) -> usize {
        self.file.len()
    }

    /// The CRC-32 of the file's contents.
    pub fn checksum(&self) -> u32 {
        container::checksum(&self.file)
    }
}

/// Whether the bytes still match their checksums, as those of a mapped file may cease to.
pub fn is_intact(tables: &Tables) -> bool {
    container::open(&tables.file).is_ok()
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list()
            .entries(self.contents())
            .entries(self.baked())
            .entries(self.baked_costs())
            .finish()
    }
}
