//! A stream as runs of whole lines, through one buffer.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use hoptable::{Error, ErrorKind, Result};

/// The longest line, without its final newline.
pub const MAX_LINE: usize = 1 << 20;

/// The most to read at once: little enough to be parsed while it is still in the cache.
const READ_SIZE: usize = 1 << 16;

pub struct Input {
    name: String,
    source: Box<dyn Read>,
    buffer: Box<[u8]>,
    /// `buffer[given..filled]` is the start of a line that has not ended yet.
    given: usize,
    filled: usize,
    ended: bool,
}

impl Input {
    /// Opens a file, or standard input for none or `-`.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let (name, source): (_, Box<dyn Read>) = match path.filter(|&path| path != Path::new("-")) {
            Some(path) => {
                let name = path.display().to_string();
                let file = File::open(path).map_err(|cause| unreadable(&name, &cause))?;
                (name, Box::new(file))
            }
            None => ("standard input".to_owned(), Box::new(io::stdin().lock())),
        };
        let source =
            Box::new(crate::decode::reader(source).map_err(|cause| unreadable(&name, &cause))?);
        let buffer = vec![0; MAX_LINE + 1].into();
        Ok(Self { name, source, buffer, given: 0, filled: 0, ended: false })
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
                return Err(Error::new(ErrorKind::Limit, message));
            }
            let end = self.buffer.len().min(start + READ_SIZE);
            match self.source.read(&mut self.buffer[start..end]) {
                Ok(0) => (self.given, self.ended) = (self.filled, true),
                Ok(count) => {
                    self.filled += count;
                    let newline = self.buffer[start..self.filled].iter().rposition(|&b| b == b'\n');
                    self.given = newline.map_or(0, |at| start + at + 1);
                }
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                Err(cause) => return Err(unreadable(&self.name, &cause)),
            }
        }
        Ok((self.given > 0).then(|| &self.buffer[..self.given]))
    }
}

fn unreadable(name: &str, cause: &io::Error) -> Error {
    Error::new(ErrorKind::Io, format!("cannot read {name}: {cause}"))
}
