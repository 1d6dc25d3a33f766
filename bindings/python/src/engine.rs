//! Which level a call's `piece` and `board` mean, with the recent ones kept.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use hoptable::internal::{Catalog, Choices, Pool, Settings, SharedLevel};
use hoptable::{Board, Map, Piece, Tables};
use pyo3::prelude::*;

use crate::arguments::{Given, Value, named_in};
use crate::error::raise;
use crate::ground::Ground;
use crate::interrupts::lock;
use crate::letters::Letters;
use crate::map::LiveMap;

const RECENT_LEVELS: usize = 16;
/// The bytes of tables that a solver may build for boards that it keeps searching.
const SOLVER_CACHE: usize = 64 << 20;

/// What the module and each opened file keep between calls.
pub struct Engine {
    pub catalog: Catalog,
    pub pool: Pool,
    /// What a call without `piece` and `board` asks about.
    pub default: Prepared,
    /// The latest first.
    recent: Mutex<Vec<Recent>>,
}

/// A level, after the text of its piece and the key of its board.
type Recent = (Option<String>, Key, Arc<Prepared>);

/// What the catalog has made of a piece and a board.
pub struct Prepared {
    pub level: SharedLevel,
    pub piece: Piece,
    pub board: Board,
    /// The characters of its map that were named, which made them open.
    pub letters: Letters,
}

/// What a `board` is known again by.
#[derive(PartialEq)]
enum Key {
    Board(Option<Board>),
    /// With the characters that were named.
    Text(String, Vec<char>),
    /// A `Map` that is asked itself, so that only the piece is wanted.
    AnyMap,
    /// A `Map` that is asked through a baked file.
    Version(u64),
}

impl Prepared {
    fn new(catalog: &Catalog, piece: Option<&str>, choices: Choices) -> PyResult<Self> {
        let piece = piece.map(str::parse).transpose().map_err(raise)?;
        let level = catalog.level(Choices { piece, ..choices }).map_err(raise)?;
        let (piece, board) = (level.piece().clone(), level.map().board());
        Ok(Self { level: SharedLevel::new(level), piece, board, letters: Letters::new() })
    }
}

impl Engine {
    pub fn new(file: Option<(PathBuf, Tables)>) -> PyResult<Self> {
        let mut settings = Settings { file_piece_serves_maps: true, ..Settings::default() };
        settings.solver.cache_bytes = SOLVER_CACHE;
        let catalog =
            Catalog::new(Vec::from_iter(file), settings, Choices::default()).map_err(raise)?;
        let default = Prepared::new(&catalog, None, Choices::default())?;
        // This opens the built-in tables with the GIL held, so no `fork` finds them half opened.
        default.level.look_up(&default.piece, |_| ());
        Ok(Self { pool: Pool::of(&catalog), catalog, default, recent: Mutex::default() })
    }

    /// The level for any `board` but a `Map`.
    #[inline(always)]
    pub fn prepare(
        &self,
        ends: &[&Value],
        piece: Option<&str>,
        board: Given,
    ) -> PyResult<Arc<Prepared>> {
        let on_map = |ground: Ground, named: &[char]| {
            let (map, letters) = ground.into_map(ends[0].py(), named)?;
            Ok(Prepared { letters, ..self.on_map(piece, map)? })
        };
        match board.map(Ground::read).transpose()? {
            None => self.on_board(piece, None),
            Some(Ground::Empty(board)) => self.on_board(piece, Some(board)),
            Some(ground @ Ground::MapText(text)) => {
                let named = named_in(ends)?;
                let key = Key::Text(text.to_owned(), named.clone());
                self.recall(piece, key, || on_map(ground, &named))
            }
            // An array or a file may have changed since the last call.
            Some(ground) => on_map(ground, &named_in(ends)?).map(Arc::new),
        }
    }

    /// Whether every query is on a baked map.
    pub fn is_baked(&self) -> bool {
        self.catalog.fixed_map().is_some()
    }

    /// The piece that serves on a `Map`. A baked file gives its own level too, with any costs that the
    /// map adds to it, and refuses a map that disagrees.
    pub fn prepare_for(
        &self,
        piece: Option<&str>,
        map: &LiveMap,
        letters: &Letters,
    ) -> PyResult<Arc<Prepared>> {
        if !self.is_baked() {
            return self.recall(piece, Key::AnyMap, || self.on_map(piece, Map::new(map.board)));
        }
        let opened = map.opened_by(letters);
        let judge = || Prepared::new(&self.catalog, piece, map.choices(&opened)?);
        if !opened.is_empty() {
            return judge().map(Arc::new);
        }
        let agrees = self.default.level.look_up(&self.default.piece, |baked| {
            map.level.read(|given| baked.has_baked_table_for(given))
        });
        if agrees == Some(true) {
            return self.on_board(piece, None);
        }
        self.recall(piece, Key::Version(map.level.version()), judge)
    }

    fn on_map(&self, piece: Option<&str>, map: Map) -> PyResult<Prepared> {
        Prepared::new(&self.catalog, piece, Choices { map: Some(map), ..Choices::default() })
    }

    fn on_board(&self, piece: Option<&str>, board: Option<Board>) -> PyResult<Arc<Prepared>> {
        self.recall(piece, Key::Board(board), || {
            Prepared::new(&self.catalog, piece, Choices { board, ..Choices::default() })
        })
    }

    fn recall(
        &self,
        piece: Option<&str>,
        key: Key,
        prepare: impl FnOnce() -> PyResult<Prepared>,
    ) -> PyResult<Arc<Prepared>> {
        let mut recent = lock(&self.recent);
        match recent.iter().position(|(text, old, _)| text.as_deref() == piece && *old == key) {
            Some(0) => {}
            Some(at) => recent[..=at].rotate_right(1),
            None => recent.insert(0, (piece.map(str::to_owned), key, Arc::new(prepare()?))),
        }
        recent.truncate(RECENT_LEVELS);
        Ok(Arc::clone(&recent[0].2))
    }
}
