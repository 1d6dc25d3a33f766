//! Passing a table between a master level and the copies of it that answer its queries.

use super::Level;
use super::mend::{Loan, OwnTables};
use crate::baked::baker::grid_to_bake;

impl Level {
    /// Gives a copy with the same walls and costs the table for that copy's piece.
    pub(crate) fn hand_table_to(&mut self, copy: &mut Self) {
        self.set_piece(copy.piece.clone());
        let (current, loan) = match self.own.current.take_if(|editable| editable.has_work()) {
            None => (self.own.current.clone(), Loan::Shared),
            behind => (behind, Loan::Moved),
        };
        copy.own = OwnTables { current, loan, ..OwnTables::default() };
    }

    /// Takes over a table that the copy has mended or baked, and tells it of any edits that it has missed.
    pub(crate) fn take_table_from(&mut self, copy: &mut Self, has_missed_edits: bool) {
        let OwnTables { current: Some(mut editable), loan, .. } = std::mem::take(&mut copy.own)
        else {
            return;
        };
        self.set_piece(editable.piece.clone());
        if loan == Loan::Baked || loan == Loan::Moved && self.own.current.is_none() {
            let grid = grid_to_bake(&self.map).ok().filter(|_| has_missed_edits);
            let squares = grid.into_iter().flat_map(|grid| grid.whole().squares());
            squares.for_each(|at| editable.note(at, &self.map, self.costs.as_ref()));
            self.own.current = Some(editable);
        }
    }
}
