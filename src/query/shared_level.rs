//! A level that threads share while it changes.
//!
//! One master takes every edit, and answers what a table holds. Any other query works on a copy, with
//! nothing locked, and so sees the level as it was when the query began. Edits keep idle copies in
//! step, so that a short query does not pay for copying a large map.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::error::Result;
use crate::level::Level;
use crate::model::piece::Piece;

/// A level for any piece and any number of threads.
pub struct SharedLevel(Mutex<State>);

struct State {
    master: Level,
    /// Each has the master's walls and costs.
    idle: Vec<Level>,
    version: u64,
}

impl SharedLevel {
    /// Shares a level.
    pub fn new(master: Level) -> Self {
        Self(Mutex::new(State { master, idle: Vec::new(), version: new_version() }))
    }

    /// A number that every edit changes, and that no other shared level has had.
    pub fn version(&self) -> u64 {
        self.lock().version
    }

    /// Looks at the master, under the lock. Its piece is that of the latest lookup.
    pub fn read<T>(&self, read: impl FnOnce(&Level) -> T) -> T {
        read(&self.lock().master)
    }

    /// Changes walls or costs, all at once for any query. The edit runs once for each copy.
    pub fn edit(&self, edit: impl Fn(&mut Level) -> Result<()>) -> Result<()> {
        let state = &mut *self.lock();
        state.version = new_version();
        // If it fails halfway, no copy is known to be like the master, and they are dropped.
        let mut idle = std::mem::take(&mut state.idle);
        edit(&mut state.master)?;
        idle.retain_mut(|copy| edit(copy).is_ok());
        state.idle = idle;
        Ok(())
    }

    /// Asks the master, under the lock, if a table holds every distance of this piece.
    #[inline(always)]
    pub fn look_up<T>(&self, piece: &Piece, ask: impl FnOnce(&mut Level) -> T) -> Option<T> {
        let master = &mut self.lock().master;
        if master.piece() != piece {
            master.set_piece(piece.clone());
        }
        master.has_table().then(|| ask(master))
    }

    /// Lends a copy for this piece, whose walls and costs `work` must leave as they were. Nothing is
    /// locked meanwhile, and a copy that panics is not taken back.
    pub fn lend<T>(&self, piece: &Piece, work: impl FnOnce(&mut Level) -> T) -> T {
        let (mut copy, version) = self.lock().hand_out(piece);
        let result = work(&mut copy);
        self.lock().take_back(copy, version);
        result
    }

    #[inline]
    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    /// The one place where a copy leaves.
    fn hand_out(&mut self, piece: &Piece) -> (Level, u64) {
        let mut copy = self.idle.pop().unwrap_or_else(|| self.master.clone());
        copy.set_piece(piece.clone());
        self.master.hand_table_to(&mut copy);
        (copy, self.version)
    }

    /// The one place where a copy comes back. One that has missed an edit is dropped.
    fn take_back(&mut self, mut copy: Level, version: u64) {
        self.master.take_table_from(&mut copy, version != self.version);
        if version == self.version {
            self.idle.push(copy);
        }
    }
}

fn new_version() -> u64 {
    static VERSIONS: AtomicU64 = AtomicU64::new(0);
    VERSIONS.fetch_add(1, Ordering::Relaxed)
}
