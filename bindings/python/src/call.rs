//! One call: its level, its own walls, and the ways to ask about them.

use std::mem::swap;
use std::sync::Arc;

use hoptable::internal::SharedLevel;
use hoptable::{Level, Nearest, Result, Solver, Square};
use pyo3::prelude::*;

use crate::arguments::{Given, Value, integer, named_in, piece_text, square};
use crate::engine::{Engine, Prepared};
use crate::error::raise;
use crate::interrupts::searching;
use crate::letters::{Letters, Places};
use crate::map::LiveMap;
use crate::walls::Marked;
use crate::warning::{self, Noted};

/// The least that a query about one pair may take.
#[derive(PartialEq)]
pub enum Effort {
    /// It keeps the GIL if a table holds its answer.
    Lookup,
    /// It may be long even with a table, so it releases the GIL.
    Walk,
}

pub struct Call<'a, 'py> {
    pub py: Python<'py>,
    engine: &'a Engine,
    /// `None` for the engine's default.
    prepared: Option<Arc<Prepared>>,
    /// The `Map` whose level is asked, in place of the prepared one.
    map: Option<&'a LiveMap>,
    letters: Letters,
    blocked: Marked,
    work_limit: Option<u64>,
}

impl<'a, 'py> Call<'a, 'py> {
    /// The `ends` are the sources and any targets, which may name letters of the map.
    #[inline]
    pub fn new(
        engine: &'a Engine,
        ends: &[&Value<'py>],
        [piece, board, blocked, work_limit]: [Given<'a, '_>; 4],
    ) -> PyResult<Self> {
        let work_limit = work_limit.map(|steps| integer(steps, "work_limit")).transpose()?;
        let piece = piece.map(piece_text).transpose()?;
        let (py, letters, none) = (ends[0].py(), Letters::new(), Marked::Listed(Vec::new()));
        let mut call =
            Self { py, engine, prepared: None, map: None, letters, blocked: none, work_limit };
        if let Some(map) = board.and_then(LiveMap::of) {
            call.letters = map.letters(&named_in(ends)?);
            call.prepared = Some(engine.prepare_for(piece, map, &call.letters)?);
            call.map = Some(map).filter(|_| !engine.is_baked());
        } else if piece.is_some() || board.is_some() {
            let prepared = engine.prepare(ends, piece, board)?;
            (call.letters, call.prepared) = (prepared.letters.clone(), Some(prepared));
        }
        if let Some(blocked) = blocked {
            call.blocked = Marked::read_blocked(blocked, call.places().board)?;
        }
        Ok(call)
    }

    #[inline]
    pub fn places(&self) -> Places<'_> {
        let board = self.map.map_or(self.prepared().board, |map| map.board);
        Places { board, letters: &self.letters }
    }

    /// Asks about one pair of squares.
    #[inline]
    pub fn between<T: Send>(
        &self,
        effort: Effort,
        [source, target]: [&Value; 2],
        ask: impl Fn(&mut Level, Square, Square) -> Result<T> + Sync,
    ) -> PyResult<T> {
        // They are read first, since no Python code may run while a level is locked.
        let (from, to) = (square(source, self.places())?, square(target, self.places())?);
        let ask = |level: &mut Level| {
            Ok((ask(level, from, to)?, warning::of_ends(level.map(), [from, to])))
        };
        if effort == Effort::Lookup
            && self.blocked.is_empty()
            && self.opened().is_empty()
            && let Some(answer) = self.level().look_up(&self.prepared().piece, ask)
        {
            return warning::passing_on(self.py, answer.map_err(raise)?);
        }
        self.ask(ask)
    }

    /// Asks about the source and the nearest target, if one can be reached.
    pub fn to_nearest<T: Send>(
        &self,
        source: &Value,
        targets: &[Square],
        ask: impl FnOnce(&mut Level, Square, Nearest) -> Result<Option<T>> + Send,
    ) -> PyResult<Option<T>> {
        let from = square(source, self.places())?;
        self.ask(|level| {
            let nearest = level.nearest(from, &mut targets.iter().copied().collect())?;
            let answer = nearest.map_or(Ok(None), |nearest| ask(level, from, nearest))?;
            Ok((answer, warning::of_lists(level.map(), [&[from], targets])))
        })
    }

    /// Lends the level and asks it.
    pub fn ask<T: Send>(
        &self,
        ask: impl FnOnce(&mut Level) -> Result<Noted<T>> + Send,
    ) -> PyResult<T> {
        self.lend(|level| self.solve(level, ask))
    }

    /// Lends the level as it is now, with the squares open whose letter the call names.
    pub fn lend<T>(&self, work: impl FnOnce(&mut Level) -> PyResult<T>) -> PyResult<T> {
        let opened = self.opened();
        self.level().lend(&self.prepared().piece, |level| {
            level.with_changes(&opened, &[], |level| Ok(work(level))).map_err(raise)?
        })
    }

    /// Asks a lent level with the call's own walls, on one of the engine's solvers and without the GIL.
    pub fn solve<T: Send>(
        &self,
        level: &mut Level,
        ask: impl FnOnce(&mut Level) -> Result<Noted<T>> + Send,
    ) -> PyResult<T> {
        let blocked = &self.blocked;
        let work = |solver: &mut Solver| {
            blocked.laid_on(level, |level| {
                swap::<Solver>(level.solver_mut(), solver);
                let answer = ask(level);
                swap::<Solver>(level.solver_mut(), solver);
                answer
            })
        };
        let pool = &self.engine.pool;
        let answer = pool.solve(self.work_limit, |solver| searching(self.py, solver, work))?;
        warning::passing_on(self.py, answer)
    }

    #[inline]
    fn prepared(&self) -> &Prepared {
        self.prepared.as_deref().unwrap_or(&self.engine.default)
    }

    #[inline]
    fn level(&self) -> &SharedLevel {
        self.map.map_or(&self.prepared().level, |map| &map.level)
    }

    #[inline]
    fn opened(&self) -> Vec<Square> {
        let lettered = self.map.filter(|_| !self.letters.is_empty());
        lettered.map_or(Vec::new(), |map| map.opened_by(&self.letters))
    }
}
