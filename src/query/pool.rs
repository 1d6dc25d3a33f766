//! The one pool of sessions, and so of solvers.

use std::mem::take;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::catalog::{Catalog, SolverSettings};
use super::session::Session;
use crate::solver::Solver;
use crate::stop::Stop;
use crate::tables::Tables;

/// Warm sessions over the same tables: one for each query that runs at once.
pub struct Pool {
    tables: Vec<Tables>,
    settings: SolverSettings,
    idle: Mutex<Idle>,
}

/// A session is large, and moves in and out for every query.
type Idle = Vec<Box<Session>>;

impl Pool {
    /// A pool whose solvers try these tables in order, and then the built-in ones.
    pub fn new(tables: Vec<Tables>, settings: SolverSettings) -> Self {
        Self { tables, settings, idle: Mutex::default() }
    }

    /// A pool over a catalog's files.
    pub fn of(catalog: &Catalog) -> Self {
        Self::new(catalog.files.iter().map(|(_, it)| it.clone()).collect(), catalog.settings.solver)
    }

    /// Lends a session that no other thread has. The pool is not locked meanwhile, and a session
    /// that panics is not taken back, since it may hold a half-done search.
    pub fn lend<T>(&self, work: impl FnOnce(&mut Session) -> T) -> T {
        let warm = self.idle().pop();
        let mut session =
            warm.unwrap_or_else(|| Box::new(Session::new(self.settings.solver(&self.tables))));
        let result = work(&mut session);
        session.solver().set_stop(Stop::default());
        session.stop_sharing();
        self.idle().push(session);
        result
    }

    /// Lends a solver, with another work limit if one is given.
    pub fn solve<T>(&self, work_limit: Option<u64>, work: impl FnOnce(&mut Solver) -> T) -> T {
        self.lend(|session| {
            let solver = session.solver();
            let Some(steps) = work_limit else { return work(solver) };
            *solver = take(solver).work_limit(steps);
            let result = work(solver);
            *solver = take(solver).work_limit(self.settings.limits.work);
            result
        })
    }

    /// Frees what past queries left in the sessions that are not lent. They keep what they know
    /// of their pieces.
    pub fn release_scratch(&self) {
        let take_scratch = |it: &mut Box<Session>| (it.solver().take_scratch(), it.take_grounds());
        let scratch: Vec<_> = self.idle().iter_mut().map(take_scratch).collect();
        // Freeing takes time, so it comes after the lock is given up.
        drop(scratch);
    }

    fn idle(&self) -> MutexGuard<'_, Idle> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
