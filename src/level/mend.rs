//! A level's own tables, which follow its edits.
//!
//! While a table is behind, a query is searched, and then mends for as much work as the search took. So a
//! level is never much slower than with no table, and the same calls always give the same paths.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Level;
use crate::baked::baker::grid_to_bake;
use crate::baked::editable::Editable;
use crate::baked::table::MapTable;
use crate::error::Result;
use crate::model::costs::Costs;
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::search::answer::Method;
use crate::search::meter::STEPS_A_SEARCH;
use crate::solver::Solver;
use crate::solver::known::Purpose;

/// The work between two looks at the clock: a few hundredths of a millisecond.
const STEPS_A_LOOK: u64 = 1 << 13;

/// One for each piece that has been baked. Only a front end changes a level's piece.
#[derive(Clone, Default)]
pub(super) struct OwnTables {
    pub current: Option<Box<Editable>>,
    pub others: Vec<Editable>,
    /// While a query's own walls lie on the map, nothing is mended.
    pub is_paused: bool,
    pub loan: Loan,
}

/// How the copy of a shared level came by its table.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Loan {
    /// The master has it too.
    #[default]
    Shared,
    /// It was behind, and only one level can mend it.
    #[cfg_attr(not(feature = "bake"), allow(dead_code, reason = "only front ends share a level"))]
    Moved,
    Baked,
}

impl OwnTables {
    /// The current piece's, if it is up to date.
    #[inline(always)]
    pub fn table(&self) -> Option<&Arc<MapTable>> {
        self.current.as_ref()?.table()
    }

    pub fn note(&mut self, square: Square, map: &Map, costs: Option<&Costs>) {
        let all = self.current.as_deref_mut().into_iter().chain(&mut self.others);
        all.for_each(|editable| editable.note(square, map, costs));
    }

    #[inline]
    pub fn choose(&mut self, piece: &Piece) {
        if let Some(old) = self.current.take_if(|editable| editable.piece != *piece) {
            self.others.push(*old);
        }
        if let Some(at) = self.others.iter().position(|editable| editable.piece == *piece) {
            self.current = Some(Box::new(self.others.swap_remove(at)));
        }
    }
}

impl Level {
    /// Makes a table in memory, which queries then use, and which follows every edit.
    ///
    /// `may_open` says of each wall whether it may go later. Such walls make the table larger, and while any
    /// other is open, queries are searched. It is an error if the table would take over 4 GiB.
    ///
    /// ```
    /// use hoptable::{Level, Method, Piece, Square};
    ///
    /// let door = Square::new(0, 1);
    /// let mut level = Level::new(Piece::wazir(), ".#.\n.#.\n...".parse()?);
    /// level.bake(|wall| wall == door)?;
    /// level.unblock(door)?;
    /// assert!(level.mend(None)?);
    /// assert_eq!(level.distance((0, 0), (0, 2))?, Some(2.into()));
    /// assert_eq!(level.method(), Method::Table);
    /// # Ok::<(), hoptable::Error>(())
    /// ```
    pub fn bake(&mut self, mut may_open: impl FnMut(Square) -> bool) -> Result<()> {
        grid_to_bake(&self.map)?;
        self.costs
            .as_ref()
            .map(|costs| costs.check_to_bake(&self.piece, self.map.board()))
            .transpose()?;
        let mut lasting = Map::new(self.map.board());
        self.map
            .walls()
            .filter(|&wall| !may_open(wall))
            .try_for_each(|wall| lasting.block(wall))?;
        let mut editable = Editable::planned(self.piece.clone(), Arc::new(lasting), None);
        while editable.has_work() {
            self.solver.spend(STEPS_A_LOOK)?;
            editable.work(STEPS_A_LOOK, &self.map, self.costs.as_ref(), self.solver.stop())?;
        }
        (self.own.current, self.own.loan) = (Some(Box::new(editable)), Loan::Baked);
        Ok(())
    }

    /// Brings the table up to date, or works at that for about so long, and says whether the level now
    /// [has a table](Level::has_table). No answer depends on calling it, since queries mend too.
    ///
    /// It is an error if the table has outgrown its limits. The level then goes on without it.
    pub fn mend(&mut self, time: Option<Duration>) -> Result<bool> {
        let deadline = time.and_then(|time| Instant::now().checked_add(time));
        while self.needs_mending() {
            self.solver.spend(STEPS_A_LOOK)?;
            self.mend_by(STEPS_A_LOOK)?;
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                break;
            }
        }
        Ok(self.has_table())
    }

    /// The pieces that it has a table of its own for.
    #[doc(hidden)]
    pub fn baked_pieces(&self) -> Vec<Piece> {
        self.own
            .current
            .as_deref()
            .into_iter()
            .chain(&self.own.others)
            .map(|it| it.piece.clone())
            .collect()
    }

    /// The bytes of its own table, with all that mending keeps.
    #[doc(hidden)]
    pub fn table_bytes(&self) -> usize {
        self.own.current.as_ref().map_or(0, |editable| editable.memory_usage())
    }

    /// The baked table that holds every answer as the level is now.
    #[inline]
    pub(super) fn table(&mut self, purpose: Purpose) -> Option<&Arc<MapTable>> {
        let Self { piece, map, costs, solver, own, .. } = self;
        own.table().or_else(|| solver.baked_table(piece, map, costs.as_ref(), purpose))
    }

    /// After a search that is one of many: bakes the map into the solver's cache, if they have cost as much.
    #[inline]
    pub(crate) fn pay_rent(&mut self, repeats: u64) {
        // A table of its own comes first: paths are read from that one, so the cache must not delay it.
        if self.method == Method::Search && !self.needs_mending() {
            self.solver.pay_rent(&self.piece, &self.map, self.costs.as_ref(), repeats);
        }
    }

    /// Whether its own table is behind, and no other serves.
    pub(super) fn needs_mending(&mut self) -> bool {
        let is_behind = self.own.current.as_ref().is_some_and(|editable| editable.has_work());
        is_behind
            && !self.own.is_paused
            && !self.solver.is_stored(&self.piece, &self.map, self.costs.as_ref())
    }

    pub(super) fn mend_by(&mut self, steps: u64) -> Result<()> {
        let Some(editable) = &mut self.own.current else { return Ok(()) };
        let outcome = editable.work(steps, &self.map, self.costs.as_ref(), self.solver.stop());
        if outcome.is_err() && !self.solver.stop().is_due() {
            self.own.current = None;
        }
        outcome
    }

    /// Asks the solver, which has the level's own table meanwhile, and then mends for as much work as that
    /// took, times `repeats`.
    #[inline(always)]
    pub(super) fn solve<T>(
        &mut self,
        repeats: u64,
        ask: impl FnOnce(&mut Solver, &Piece, &Map, Option<&Costs>) -> Result<T>,
    ) -> Result<T> {
        let before = self.own.current.is_some().then(|| self.lend_table());
        let answer = ask(&mut self.solver, &self.piece, &self.map, self.costs.as_ref());
        if let Some(before) = before {
            self.take_table_back(before, repeats);
        }
        answer
    }

    /// Gives the solver's count of its work.
    fn lend_table(&mut self) -> u64 {
        // Telling that all edits are walls takes a look at each.
        let most_walls = if self.own.is_paused { usize::MAX } else { 64 };
        let table = self
            .own
            .current
            .as_ref()
            .and_then(|editable| editable.table_under(&self.map, most_walls));
        self.solver.lend(&self.piece, table);
        self.solver.work()
    }

    fn take_table_back(&mut self, work_before: u64, repeats: u64) {
        self.solver.lend(&self.piece, None);
        if self.needs_mending() {
            let work = self.solver.work() - work_before + STEPS_A_SEARCH;
            // A table that fails is dropped, and searches answer as before.
            _ = self.mend_by(work.saturating_mul(repeats));
        }
    }
}
