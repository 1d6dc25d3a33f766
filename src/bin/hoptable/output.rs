//! Standard output and standard error, without the panics of `println!`.

use std::fmt::Display;
use std::io::{self, Write};

use hoptable::{Answer, Error, ErrorKind};

use crate::failure::{Failure, Outcome};
use crate::json;

pub const STDOUT: &str = "standard output";

/// Answers on their way to standard output, one a line. Nothing is written before a `flush`.
pub struct Answers {
    pending: Vec<u8>,
    json: bool,
}

impl Answers {
    pub fn new(json: bool) -> Self {
        Self { pending: Vec::new(), json }
    }

    #[inline]
    pub fn push(&mut self, answer: &Answer) {
        if self.json {
            return self.push_json(|out| json::answer(out, answer));
        }
        match answer.distance() {
            Some(moves) => self.push_number(moves),
            None => self.pending.extend_from_slice(b"-1"),
        }
        self.pending.push(b'\n');
    }

    /// Fills the place of an answer that could not be given.
    pub fn push_error(&mut self, error: &Error) {
        if self.json {
            self.push_json(|out| json::error(out, error));
        } else {
            self.pending.extend_from_slice(b"error\n");
        }
    }

    pub fn flush(&mut self) -> Outcome {
        write_stdout(&self.pending)?;
        self.pending.clear();
        Ok(())
    }

    fn push_json(&mut self, write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) {
        // Writing to memory cannot fail.
        _ = write(&mut self.pending);
        self.pending.push(b'\n');
    }

    /// Formatting costs several times a lookup, so numbers of up to four digits go round it,
    /// with no branch on their length.
    #[inline]
    fn push_number(&mut self, number: u64) {
        let Ok(small @ ..10_000) = u32::try_from(number) else {
            return self.pending.extend(number.to_string().bytes());
        };
        let digits = [small / 1000, small / 100 % 10, small / 10 % 10, small % 10];
        let digits = u32::from_le_bytes(digits.map(|digit| digit as u8));
        let zeros = (digits | 1 << 24).trailing_zeros() / 8;
        let text = (digits | u32::from_le_bytes(*b"0000")) >> (8 * zeros);
        self.pending.extend_from_slice(&text.to_le_bytes());
        self.pending.truncate(self.pending.len() - zeros as usize);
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

fn write_stdout(bytes: &[u8]) -> Outcome {
    let mut stdout = io::stdout().lock();
    stdout
        .write_all(bytes)
        .and_then(|()| stdout.flush())
        .map_err(|cause| unwritable(STDOUT, &cause))
}

pub fn unwritable(name: impl Display, cause: &io::Error) -> Failure {
    match cause.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Error::new(ErrorKind::Io, format!("cannot write to {name}: {cause}")).into(),
    }
}
