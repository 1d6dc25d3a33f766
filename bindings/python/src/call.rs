//! One call: its level, its own walls, and the ways to ask about them.

use std::mem::swap;
use std::sync::Arc;

use hoptable::internal::{Aim, SharedLevel};
use hoptable::{Level, Result, Solver, Square, Targets};
use pyo3::prelude::*;

use crate::arguments::{Given, Value, integer, named_in, piece_text, square};
use crate::engine::{Engine, Prepared};
use crate::error::raise;
use crate::interrupts::{detached, watch_for_signals};
use crate::letters::{Letters, Places};
use crate::map::LiveMap;
use crate::walls::Marked;
use crate::warning::{self, Noted};

/// The least that a query about one source and one target may take.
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
    #[inline(always)]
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
            call.letters.extend_from_slice(&prepared.letters);
            call.prepared = Some(prepared);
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

    /// Asks about the way from one source. To an empty list there is none, which is `T`'s default.
    #[inline]
    pub fn toward<T: Default + Send>(
        &self,
        effort: Effort,
        source: &Value,
        aim: &Aim,
        ask: impl Fn(&mut Level, Square) -> Result<T> + Sync,
    ) -> PyResult<T> {
        // It is read first, since no Python code may run while a level is locked.
        let from = square(source, self.places())?;
        // An error or an end on a wall is left to the general way, so that this one has little to pass on.
        if let (Effort::Lookup, &Aim::Square(to)) = (effort, aim)
            && self.blocked.is_empty()
            && self.opened().is_empty()
            && let Some(Some(answer)) = self.level().look_up(&self.prepared().piece, |level| {
                let is_on_wall = level.map().is_blocked(from) || level.map().is_blocked(to);
                if is_on_wall { None } else { ask(level, from).ok() }
            })
        {
            return Ok(answer);
        }
        self.ask(|level| {
            let answer = match aim.squares() {
                [] => level.nearest(from, &mut Targets::new()).map(|_| T::default()),
                _ => ask(level, from),
            };
            Ok((answer?, warning::of_aim(level.map(), from, aim)))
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
        let answer = self.engine.pool.solve(self.work_limit, |solver| {
            watch_for_signals(solver);
            let on_solver = |level: &mut Level| {
                swap::<Solver>(level.solver_mut(), solver);
                let answer = ask(level);
                swap::<Solver>(level.solver_mut(), solver);
                answer
            };
            detached(self.py, || blocked.laid_on(level, on_solver))
        })?;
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
