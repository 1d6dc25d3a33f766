//! The numbered lines of a map or a list of squares, read in bounded memory.

use std::io::{self, BufRead};

use crate::error::{Error, ErrorKind, Result};

pub(super) struct Lines<R> {
    input: R,
    longest_mib: usize,
    line: Vec<u8>,
    after_return: bool,
    /// The number of the latest line, from 1.
    pub number: u64,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R, longest_mib: usize) -> Self {
        Self { input, longest_mib, line: Vec::new(), after_return: false, number: 0 }
    }

    /// The next line without its LF, CRLF or CR. Bytes that are not UTF-8 are replaced, because
    /// a title or a comment may be in any encoding.
    pub fn next(&mut self) -> Result<Option<std::borrow::Cow<'_, str>>> {
        self.line.clear();
        self.number += 1;
        loop {
            let bytes = match self.input.fill_buf() {
                Ok([]) if self.line.is_empty() => return Ok(None),
                Ok([]) => break,
                Ok(bytes) => bytes,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => {
                    return Err(Error::new(ErrorKind::Io, error.to_string()).caused_by(&error));
                }
            };
            if std::mem::take(&mut self.after_return) && bytes[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = bytes.iter().position(|byte| matches!(byte, b'\n' | b'\r' | 0));
            let len = end.unwrap_or(bytes.len());
            if bytes.get(len) == Some(&0) {
                return Err(self.here(Error::input("this is binary data, not text")));
            }
            if self.line.len() + len > self.longest_mib << 20 {
                let message = format!("the line is over the limit of {} MiB", self.longest_mib);
                return Err(self.here(Error::limit(message)));
            }
            self.line.extend_from_slice(&bytes[..len]);
            self.after_return = bytes.get(len) == Some(&b'\r');
            self.input.consume(end.map_or(len, |end| end + 1));
            if end.is_some() {
                break;
            }
        }
        let line = self.line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.line);
        Ok(Some(str::from_utf8(line).map_or_else(|_| String::from_utf8_lossy(line), Into::into)))
    }

    /// The error with the number of the latest line in front.
    pub fn here(&self, error: Error) -> Error {
        on_line(self.number, error)
    }
}

pub(super) fn on_line(number: u64, error: Error) -> Error {
    error.at(format_args!("line {number}"))
}

/// Whether the character only sets fields apart or encloses them.
pub(super) fn is_filler(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '"' | '\'')
}

/// The error for text that starts with a spreadsheet's error value. Those look like comments, but
/// stand where a square was.
pub(super) fn failed_cell(text: &[u8]) -> Option<Error> {
    const VALUES: [&str; 10] = [
        "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!",
        "#ERROR!",
    ];
    let value = VALUES.iter().find(|value| text.starts_with(value.as_bytes()))?;
    Some(Error::input(format!("{value} is a spreadsheet's error, not a square")))
}

/// Whether the line reads as words, and so may be a title: it is mostly letters, and has a word that
/// is not a run of usual squares, has no letter three times in a row, and is not what programs write for a value.
pub(super) fn is_title(line: &str) -> bool {
    const VALUES: [&str; 8] = ["nan", "na", "inf", "infinity", "null", "none", "true", "false"];
    // The start of a long line tells enough, and every row of a large map is asked.
    let line = line.char_indices().nth(400).map_or(line, |(end, _)| &line[..end]);
    let mut words = line.split(|c: char| !c.is_alphabetic());
    let is_prose = |word: &str| {
        let are_alike =
            || word.chars().zip(word.chars().skip(1)).map(|(left, right)| left == right);
        are_alike().any(|is_alike| !is_alike)
            && !are_alike().zip(are_alike().skip(1)).any(|(first, second)| first && second)
            && !word.chars().all(|letter| "EGSOTW".contains(letter.to_ascii_uppercase()))
            && !VALUES.iter().any(|value| word.eq_ignore_ascii_case(value))
    };
    let is_sign = |c: &char| !c.is_alphanumeric() && !is_filler(*c) && !"-=/:".contains(*c);
    words.any(is_prose)
        && line.chars().filter(|c| c.is_alphabetic()).count() > line.chars().filter(is_sign).count()
        && !line
            .split([',', ';', '\t'])
            .any(|cell| cell.trim_matches(is_filler).parse::<f64>().is_ok())
}
