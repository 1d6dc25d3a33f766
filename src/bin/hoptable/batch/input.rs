//! A stream as runs of whole lines, through one buffer.

use std::io::{self, Read};
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use hoptable::internal::decode;
use hoptable::{Error, Result};

use crate::failure::Outcome;
use crate::files::{input_name, open_input};

/// The longest line, without its final newline.
const MAX_LINE: usize = 1 << 20;

/// The most to read at once: little enough to be parsed while it is still in the cache.
const READ_SIZE: usize = 1 << 16;

pub struct Input {
    name: String,
    source: Box<dyn Read + Send>,
    buffer: Box<[u8]>,
    /// `buffer[given..filled]` is the start of a line that has not ended yet.
    given: usize,
    filled: usize,
    ended: bool,
}

impl Input {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        let name = input_name(path).into_owned();
        let source = decode(open_input(path)?);
        let source = Box::new(source.map_err(|cause| Error::io("read", name.as_ref(), &cause))?);
        let buffer = vec![0; MAX_LINE + 1].into();
        Ok(Self { name, source, buffer, given: 0, filled: 0, ended: false })
    }

    /// The next whole lines, or `None` at the end. It waits for no more than one line, so the LF
    /// of a CRLF may come at the start of the next run.
    pub fn lines(&mut self) -> Result<Option<&[u8]>> {
        self.buffer.copy_within(self.given..self.filled, 0);
        self.filled -= self.given;
        self.given = 0;
        while self.given == 0 && !self.ended {
            let start = self.filled;
            if start > MAX_LINE {
                let message = format!("the line is too long: the limit is {MAX_LINE} bytes");
                return Err(Error::limit(message));
            }
            let end = self.buffer.len().min(start + READ_SIZE);
            match self.source.read(&mut self.buffer[start..end]) {
                Ok(0) => (self.given, self.ended) = (self.filled, true),
                Ok(count) => {
                    self.filled += count;
                    let newline = self.buffer[start..self.filled].iter().rposition(is_line_ending);
                    self.given = newline.map_or(0, |at| start + at + 1);
                }
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                Err(cause) => return Err(Error::io("read", self.name.as_ref(), &cause)),
            }
        }
        Ok((self.given > 0).then(|| &self.buffer[..self.given]))
    }

    /// As `lines`, but calls `meanwhile` if they take longer than this to come.
    pub fn lines_with_patience(
        &mut self,
        patience: Duration,
        meanwhile: impl FnOnce() -> Outcome,
    ) -> Outcome<Result<Option<&[u8]>>> {
        let (sender, receiver) = mpsc::channel();
        std::thread::scope(|scope| {
            scope.spawn(move || sender.send(self.lines()));
            receiver.recv_timeout(patience).or_else(|_| {
                meanwhile()?;
                Ok(receiver.recv().unwrap_or(Ok(None)))
            })
        })
    }
}

/// Splits off the first line with its ending: LF, CR, CRLF, or the CRCRLF of a CRLF that was
/// converted twice.
pub fn take_line<'a>(bytes: &mut &'a [u8]) -> &'a [u8] {
    let length =
        bytes.iter().position(is_line_ending).map_or(bytes.len(), |at| match bytes[at..] {
            [b'\r', b'\r', b'\n', ..] => at + 3,
            [b'\r', b'\n', ..] => at + 2,
            _ => at + 1,
        });
    let line;
    (line, *bytes) = bytes.split_at(length);
    line
}

fn is_line_ending(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}
