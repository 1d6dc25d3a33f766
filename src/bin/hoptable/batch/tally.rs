//! What a batch counts as it goes, for its closing notes and its exit status.

use crate::notes::{WALL_ADVICE, note};

#[derive(Default)]
pub struct Tally {
    pub lines: u64,
    /// The queries so far, good or bad.
    pub queries: u64,
    /// How many the first line promised.
    pub promised: Option<u64>,
    pub any_bad: bool,
    /// The queries with an end on a wall, and the line of the first.
    on_wall: Option<(u64, u64)>,
}

impl Tally {
    /// Counts the current line's query, given which of its ends are walls.
    #[inline]
    pub fn count(&mut self, on_wall: [bool; 2]) {
        self.queries += 1;
        if on_wall[0] || on_wall[1] {
            let (count, _) = self.on_wall.get_or_insert((0, self.lines));
            *count += 1;
        }
    }

    pub fn note_walls(&self) {
        let Some((count, line)) = self.on_wall else { return };
        let found = match count {
            1 => format!("1 query has an end on a wall, on line {line}"),
            _ => format!("{count} queries have an end on a wall, the first on line {line}"),
        };
        note(format_args!("note: {found}; {WALL_ADVICE}"));
    }

    pub fn note_wrong_count(&self) {
        let found = self.queries;
        if let Some(count) = self.promised.filter(|&count| count != found) {
            note(format_args!(
                "warning: the count on the first line is {count}, but the number of queries is {found}"
            ));
        }
    }
}
