//! The top of a batch, where a line that is no query may turn out to be a title.

use hoptable::Result;
use hoptable::internal::{Line, parse_line};

use super::sheet::Sheet;

/// The most lines, and bytes, that may stand above a header.
const MAX_LINES: usize = 1000;
const MAX_BYTES: usize = 1 << 20;

/// What the lines of a batch are.
pub enum Form {
    /// Each is read on its own: numbers, squares, a tuple or a JSON object.
    Lines,
    Sheet(Box<Sheet>),
    Scenarios,
}

/// The lines that have been held back until the form is known.
#[derive(Default)]
pub struct Opening {
    pub held: Vec<u8>,
    pub lines: usize,
    /// Where a row starts that has an open quote, and so may be a header of several lines.
    open_row: Option<usize>,
}

impl Opening {
    /// Takes the next line, and gives the form once that is known. For any form but `Lines`, what
    /// is held then is the header and its title.
    pub fn take(&mut self, line: &[u8]) -> Result<Option<Form>> {
        let start = self.held.len();
        self.held.extend(line);
        self.lines += 1;
        let text = line.trim_ascii();
        let is_query = text.starts_with(b"{")
            || matches!(text, [b'(' | b'[', b'(' | b'[' | b' ' | b'0'..=b'9', ..])
            || matches!(parse_line(line), Ok(Line::Query(_)));
        if is_query || line.contains(&0) || self.lines > MAX_LINES || self.held.len() > MAX_BYTES {
            return Ok(Some(Form::Lines));
        }
        let words: Vec<&[u8]> =
            text.split(u8::is_ascii_whitespace).filter(|w| !w.is_empty()).collect();
        if matches!(words[..], [first, b"1" | b"1.0"] if first.eq_ignore_ascii_case(b"version")) {
            return Ok(Some(Form::Scenarios));
        }

        let mut row = start;
        if line.iter().filter(|&&byte| byte == b'"').count() % 2 == 1 {
            let Some(opened) = self.open_row.take() else {
                self.open_row = Some(start);
                return Ok(None);
            };
            row = opened;
        }
        // In `# from to`, a space does not part a column named `#` from the others.
        let is_comment = |sheet: &Sheet| text.starts_with(b"#") && sheet.delimiter == b' ';
        let sheet = Sheet::headed_by(&self.held[row..])?.filter(|sheet| !is_comment(sheet));
        Ok(sheet.map(|sheet| Form::Sheet(sheet.into())))
    }

    /// Whether a held line is due an error unless a header follows.
    pub fn is_owed_an_answer(&self) -> bool {
        self.held.split(|&byte| byte == b'\n').any(|line| parse_line(line).is_err())
    }
}
