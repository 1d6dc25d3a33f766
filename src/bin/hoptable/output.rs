//! Standard output and standard error, without the panics of `println!`.

use std::fmt::Display;
use std::io::{self, Write};

use hoptable::internal::{Length, Problem, WrittenSquare};
use hoptable::{Answer, Error, ErrorKind, Square};

use crate::failure::{Failure, Outcome};
use crate::json;
use crate::mapped::Checked;

pub const STDOUT: &str = "standard output";

/// What to look at when a query names a wall.
pub const WALL_ADVICE: &str =
    "if that is a surprise, check the order of the coordinates (--xy) and what counts as a wall";

/// Answers on their way to standard output, one a line. Nothing is written before a `flush`.
pub struct AnswerLines {
    pending: Vec<u8>,
    json: bool,
}

impl AnswerLines {
    pub fn new(json: bool) -> Self {
        Self { pending: Vec::new(), json }
    }

    #[inline(always)]
    pub fn push(&mut self, answer: &Answer<Length>) {
        match answer.distance() {
            _ if self.json => json::append(&mut self.pending, &json::answer(answer)),
            // For a few digits, this is quicker than a call to copy them.
            Some(Length::Moves(moves)) => {
                for digit in itoa::Buffer::new().format(moves).bytes() {
                    self.pending.push(digit);
                }
            }
            // Writing to memory cannot fail.
            length => _ = write_length(&mut self.pending, length),
        }
        self.pending.push(b'\n');
    }

    /// Fills the place of an answer that could not be given.
    pub fn push_error(&mut self, error: &Error) {
        if self.json {
            json::append(&mut self.pending, &json::error(error));
        } else {
            self.pending.extend(b"error");
        }
        self.pending.push(b'\n');
    }

    pub fn flush(&mut self) -> Outcome {
        write_stdout(&self.pending)?;
        self.pending.clear();
        Ok(())
    }
}

/// Writes a length, or -1 for none.
#[inline(always)]
pub fn write_length(out: &mut impl Write, length: Option<Length>) -> io::Result<()> {
    match length {
        Some(Length::Moves(moves)) => out.write_all(itoa::Buffer::new().format(moves).as_bytes()),
        Some(Length::Cost(cost)) => write!(out, "{cost}"),
        None => out.write_all(b"-1"),
    }
}

/// Prints a line on standard output.
pub fn line(text: impl Display) -> Outcome {
    write_stdout(format!("{text}\n").as_bytes())
}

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
pub fn note_walls_among(squares: &[Square], problem: &Problem, like: WrittenSquare) {
    let mut walls = squares.iter().filter(|&&square| problem.map.is_blocked(square));
    let Some(&first) = walls.next() else { return };
    let first = problem.notation.write(first, problem.map.board(), like);
    match walls.count() {
        0 => note(format_args!("note: {first} is a wall; {WALL_ADVICE}")),
        others => note(format_args!(
            "note: {first} and {others} more of the squares are walls; {WALL_ADVICE}"
        )),
    }
}

fn write_stdout(bytes: &[u8]) -> Outcome {
    let mut stdout = Checked(io::stdout().lock());
    stdout
        .write_all(bytes)
        .and_then(|()| stdout.flush())
        .map_err(|cause| unwritable(STDOUT, &cause))
}

pub fn unwritable(name: impl Display, cause: &io::Error) -> Failure {
    // Output that is worked out as it is written may fail for a reason of its own.
    if let Some(error) = cause.get_ref().and_then(|inner| inner.downcast_ref::<Error>())
        && error.kind() != ErrorKind::Io
    {
        return error.clone().into();
    }
    match cause.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Error::new(ErrorKind::Io, format!("cannot write to {name}: {cause}")).into(),
    }
}
