//! A stream as runs of whole lines, through one buffer.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use hoptable::internal::decoded;
use hoptable::{Error, Result};

use crate::failure::Outcome;

/// The longest line, without its final newline.
pub const MAX_LINE: usize = 1 << 20;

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
    /// Whether lines end in a bare carriage return, once the first ending has shown that.
    old_mac: Option<bool>,
}

impl Input {
    /// Opens a file, or standard input for none or `-`.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let (name, source) = match path.filter(|&path| path != Path::new("-")) {
            Some(path) => (path.display().to_string(), File::open(path).and_then(decoded)),
            None => ("standard input".to_owned(), decoded(io::stdin())),
        };
        let source = source.map_err(|cause| Error::io("read", name.as_ref(), &cause))?;
        let buffer = vec![0; MAX_LINE + 1].into();
        Ok(Self { name, source, buffer, given: 0, filled: 0, ended: false, old_mac: None })
    }

    /// The next whole lines, or `None` at the end. It waits for no more than one line.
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
                    let start = self.mend_line_endings(start);
                    let newline = self.buffer[start..self.filled].iter().rposition(|&b| b == b'\n');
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

    /// Turns the bare carriage returns of a file from classic Mac OS, which Excel still writes,
    /// into newlines. New bytes begin at `start`; gives where new line endings may begin.
    fn mend_line_endings(&mut self, start: usize) -> usize {
        let start = if self.old_mac.is_none() { start.saturating_sub(2) } else { start };
        let new = &mut self.buffer[start..self.filled];
        self.old_mac = self.old_mac.or_else(|| {
            let ending = &new[new.iter().position(|&byte| byte == b'\r' || byte == b'\n')?..];
            Some(*ending.iter().find(|&&byte| byte != b'\r')? != b'\n')
        });
        if self.old_mac == Some(true) {
            new.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
        }
        start
    }
}
