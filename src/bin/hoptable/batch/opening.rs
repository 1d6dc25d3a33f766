//! The top of a batch, where a line that is no query may turn out to be a title.

use hoptable::internal::{Line, Notation, parse_line};
use hoptable::{Error, Result};

use super::scenario::Scenarios;
use super::sheet::Sheet;

/// The most lines, and bytes, that may stand above a header.
const MAX_LINES: usize = 1000;
const MAX_BYTES: usize = 1 << 20;

/// What the lines of a batch are.
pub enum Form {
    /// Each is read on its own: numbers, squares, a tuple or a JSON object.
    Lines,
    Sheet(Box<Sheet>),
    Scenarios(Scenarios),
}

/// The lines that have been held back until the form is known.
#[derive(Default)]
pub struct Opening {
    pub held: Vec<u8>,
    pub lines: usize,
    /// Where a row starts that has an open quote, and so may be a header of several lines.
    open_row: Option<usize>,
    /// The latest comment that names columns.
    commented_header: Option<Vec<u8>>,
    /// Whether the line that showed the form is its first query, not its header.
    pub ends_in_query: bool,
}

impl Opening {
    /// Takes the next line, and gives the form once that is known. For any form but `Lines`, what
    /// is held then is the header and its title, and perhaps the first query.
    pub fn take(&mut self, line: &[u8], notation: Notation) -> Result<Option<Form>> {
        let start = self.held.len();
        self.held.extend(line);
        self.lines += 1;
        let text = line.trim_ascii();
        let is_bracketed = text.starts_with(b"{")
            || matches!(text, [b'(' | b'[', b'(' | b'[' | b' ' | b'0'..=b'9', ..]);
        if is_bracketed
            || line.contains(&0)
            || self.lines > MAX_LINES
            || self.held.len() > MAX_BYTES
        {
            return Ok(Some(Form::Lines));
        }
        let plain = parse_line(line);
        let is_query = matches!(plain, Ok(Line::Query(_)));
        if !is_query {
            let words = String::from_utf8_lossy(text);
            if let Some(scenarios) = Scenarios::headed_by(&words) {
                return Ok(Some(Form::Scenarios(scenarios)));
            }
            if Scenarios::is_short_form(&words) {
                self.ends_in_query = true;
                return Ok(Some(Form::Scenarios(Scenarios::default())));
            }
            if let Some(sheet) = self.header(start)? {
                return Ok(Some(Form::Sheet(sheet.into())));
            }
        }
        if let Some(comment) = text.strip_prefix(b"#") {
            if !matches!(Sheet::headed_by(comment), Ok(None)) {
                self.commented_header = Some(text.to_vec());
            } else if let Some(header) = in_known_names(comment) {
                self.commented_header = Some(header.into());
            }
        } else if let Some(sheet) = self.under_comment(text, &plain, notation)? {
            self.ends_in_query = true;
            return Ok(Some(Form::Sheet(sheet.into())));
        }
        Ok(is_query.then_some(Form::Lines))
    }

    /// The sheet whose header is a comment above this row. `plain` is the row as a plain line.
    fn under_comment(
        &self,
        row: &[u8],
        plain: &Result<Line>,
        notation: Notation,
    ) -> Result<Option<Sheet>> {
        let sheet = match &self.commented_header {
            Some(comment) if *plain != Ok(Line::Nothing) => {
                Sheet::headed_by_comment(comment, row, notation)?
            }
            _ => None,
        };
        let may_have_size = matches!(plain, Ok(Line::Query(query)) if query.board.is_some());
        if may_have_size && sheet.as_ref().is_some_and(|sheet| !sheet.reads(0)) {
            return Err(Error::input(
                "the first number may be the board's size, or a column to ignore: remove the # from \
                 the header above to ignore it, or remove that line",
            ));
        }
        Ok(sheet)
    }

    /// The sheet whose header ends with the latest line, which is held from `start` on.
    fn header(&mut self, start: usize) -> Result<Option<Sheet>> {
        let line = &self.held[start..];
        let mut row = start;
        if line.iter().filter(|&&byte| byte == b'"').count() % 2 == 1 {
            let Some(opened) = self.open_row.take() else {
                self.open_row = Some(start);
                return Ok(None);
            };
            row = opened;
        }
        // In `# from to`, a space does not part a column named `#` from the others.
        let is_comment =
            |sheet: &Sheet| line.trim_ascii().starts_with(b"#") && sheet.rows.delimiter() == b' ';
        Ok(Sheet::headed_by(&self.held[row..])?.filter(|sheet| !is_comment(sheet)))
    }

    /// Whether a held line is due an error unless a header follows.
    pub fn is_owed_an_answer(&self) -> bool {
        self.held.split(|byte| matches!(byte, b'\n' | b'\r')).any(|line| parse_line(line).is_err())
    }
}

/// The header that a comment such as `x1,y1,x2,y2` or `sy sx gy gx` stands for: two pairs of names
/// that differ only in their axis. The start is the first pair, as in a plain line.
fn in_known_names(comment: &[u8]) -> Option<&'static str> {
    let comment = String::from_utf8_lossy(comment).to_lowercase();
    let names = comment.split(|c: char| c.is_whitespace() || ",;|".contains(c));
    let names: Vec<_> = names.filter(|name| !name.is_empty()).take(5).collect();
    let are_pairs = |first: char, second: &str| {
        let is_pair = |pair: &[&str]| {
            let with_second = |at| [&pair[0][..at], second, &pair[0][at + 1..]].concat();
            pair[0].match_indices(first).any(|(at, _)| with_second(at) == pair[1])
        };
        names.len() == 4 && names.chunks(2).all(is_pair)
    };
    if are_pairs('x', "y") {
        Some("# from_x,from_y,to_x,to_y")
    } else {
        are_pairs('y', "x").then_some("# from_y,from_x,to_y,to_x")
    }
}
