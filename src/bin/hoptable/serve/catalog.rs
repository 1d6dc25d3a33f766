//! The loaded table files, and each thread's solvers over them.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use axum::http::StatusCode;
use hoptable::internal::{Limits, Notation, default_board, default_piece};
use hoptable::{Baked, Result, Solver, Tables};

use super::reply::Refusal;
use crate::query::bad;
use crate::resolver::Resolver;
use crate::setting::Setting;

/// Files are loaded, not mapped, so that overwriting one cannot harm the service.
pub struct Catalog {
    pub files: Vec<(PathBuf, Tables)>,
    pub maps: Vec<(String, Baked)>,
    limits: Limits,
}

/// A resolver for queries without a map, and then one for each map, made when first needed.
pub struct Resolvers<'a> {
    catalog: &'a Catalog,
    made: &'a mut [Option<Resolver>],
}

thread_local! {
    static KEPT: RefCell<(Weak<Catalog>, Vec<Option<Resolver>>)> = RefCell::default();
}

impl Catalog {
    pub fn open(paths: &[PathBuf], limits: Limits) -> Result<Self> {
        let files = paths.iter().map(|path| Ok((path.clone(), Tables::load(path)?)));
        let catalog = Self::new(files.collect::<Result<_>>()?, limits);
        for (index, (name, _)) in catalog.maps.iter().enumerate() {
            if catalog.maps[..index].iter().any(|(earlier, _)| earlier == name) {
                return Err(bad(format!(
                    "two baked maps are named '{name}': rename one of the files"
                )));
            }
        }
        Ok(catalog)
    }

    fn new(files: Vec<(PathBuf, Tables)>, limits: Limits) -> Self {
        let name =
            |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let maps = files.iter().filter_map(|(path, tables)| Some((name(path), tables.baked()?)));
        let maps: Vec<(String, Baked)> = maps.collect();
        // A map's walls are unpacked on first use, which must not be on a request thread.
        maps.iter().for_each(|(_, baked)| drop(baked.map()));
        Self { files, maps, limits }
    }

    /// The files as they are now, and how many could not be read and so stay as they were.
    pub fn reloaded(&self) -> (Self, u64) {
        let mut failures = 0;
        let reload = |(path, old): &(PathBuf, Tables)| {
            let tables = Tables::load(path).unwrap_or_else(|error| {
                tracing::error!("keeping the old tables: {error}");
                failures += 1;
                old.clone()
            });
            (path.clone(), tables)
        };
        (Self::new(self.files.iter().map(reload).collect(), self.limits), failures)
    }

    pub fn map_number(&self, name: &str) -> Result<usize, Refusal> {
        self.maps.iter().position(|(known, _)| known == name).ok_or_else(|| {
            Refusal::new(
                StatusCode::NOT_FOUND,
                format!("no map is named '{name:.60}': see /v1/tables"),
            )
        })
    }

    /// What a query starts from on one of the maps, or on none.
    fn setting(&self, map: Option<usize>) -> Setting {
        let baked = map.map(|number| &self.maps[number].1);
        let files = || self.files.iter().map(|(_, tables)| tables);
        Setting {
            solver: files().cloned().fold(self.limits.solver(), Solver::with_tables),
            piece: default_piece(baked, files()),
            board: baked.map_or_else(default_board, Baked::board),
            notation: Notation::default(),
            fixed_map: baked.map(Baked::map),
            blocked: Vec::new(),
        }
    }

    /// Calls `work` with this thread's resolvers.
    pub fn with_resolvers<T>(self: &Arc<Self>, work: impl FnOnce(Resolvers<'_>) -> T) -> T {
        // They are taken out meanwhile, so that a panic leaves no half-done search behind.
        let (mut owner, mut made) = KEPT.take();
        if owner.as_ptr() != Arc::as_ptr(self) {
            (owner, made) = (Arc::downgrade(self), (0..=self.maps.len()).map(|_| None).collect());
        }
        let result = work(Resolvers { catalog: self, made: &mut made });
        KEPT.set((owner, made));
        result
    }
}

impl Resolvers<'_> {
    #[inline]
    pub fn of(&mut self, map: Option<usize>) -> &mut Resolver {
        self.made[map.map_or(0, |number| number + 1)]
            .get_or_insert_with(|| Resolver::new(self.catalog.setting(map), str::parse))
    }
}
