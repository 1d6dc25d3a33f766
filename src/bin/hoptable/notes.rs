//! Standard error, without the panics of `eprintln!`.

use std::fmt::Display;
use std::io::{self, Write};

use hoptable::internal::{Notation, WrittenSquare};
use hoptable::{Map, Square};

/// What to look at when a query names a wall.
pub const WALL_ADVICE: &str =
    "if that is a surprise, check the order of the coordinates (--xy) and what counts as a wall";

/// Prints a line on standard error. If that fails, there is nowhere left to say so.
pub fn note(text: impl Display) {
    _ = io::stderr().write_all(format!("{text}\n").as_bytes());
}

/// Says which ends are walls, if any are. That exposes swapped coordinates and a misread legend.
pub fn note_walls(on_wall: [bool; 2]) {
    let ends = match on_wall {
        [false, false] => return,
        [true, false] => "the start is a wall",
        [false, true] => "the target is a wall",
        [true, true] => "the start and the target are walls",
    };
    note(format_args!("note: {ends}; {WALL_ADVICE}"));
}

/// Says which of these squares are walls, if any are, written in the style of `like`.
pub fn note_walls_among(squares: &[Square], map: &Map, notation: Notation, like: WrittenSquare) {
    let mut walls = squares.iter().filter(|&&square| map.is_blocked(square));
    let Some(&first) = walls.next() else { return };
    let first = notation.write(first, map.board(), like);
    let found = match walls.count() {
        0 => format!("{first} is a wall"),
        others => format!("{first} and {others} more of the squares are walls"),
    };
    note(format_args!("note: {found}; {WALL_ADVICE}"));
}
