//! Lists of squares as they are saved in files.

use std::io::BufRead;

use super::lines::{Lines, failed_cell, is_filler, margin, on_line};
use super::notation::Notation;
use super::number::integer;
use super::square::{WrittenSquare, parse_squares};
use crate::error::{Error, Result, quoted};

const MAX_MIB: usize = 16;

/// What programs write for a missing number.
const MISSING: [&str; 6] = ["nan", "na", "inf", "infinity", "null", "none"];

/// Reads squares one or more a line, as a bracketed list over any number of lines, or as CSV with a
/// header. A header's column names say which number is the row; the squares come back as
/// `notation` would write them.
pub fn read_squares(input: impl BufRead, notation: Notation) -> Result<Vec<WrittenSquare>> {
    let mut lines = Lines::new(input, MAX_MIB);
    let mut list = SquareList { notation, ..SquareList::default() };
    let (mut number, mut bytes) = (0, 0);
    while let Some(line) = lines.next()? {
        number += 1;
        bytes += line.len() + 1;
        if bytes > MAX_MIB << 20 {
            let message = format!("the list is over the limit of {MAX_MIB} MiB: use a map instead");
            return Err(Error::limit(message));
        }
        if list.depth == 0 {
            list.start = number;
        }
        list.read_line(&line).map_err(|error| match list.start {
            start if start < number => error.at(format_args!("lines {start} to {number}")),
            _ => on_line(number, error),
        })?;
    }
    let found = list.squares.len();
    match list.count {
        _ if list.depth > 0 => Err(on_line(list.start, Error::input("a bracket is never closed"))),
        Some((number, count)) if count != found as i64 => {
            let message = format!("the count is {count}, but the number of squares is {found}");
            Err(on_line(number, Error::input(message)))
        }
        _ if found == 0 && list.titled && list.header.is_none() && list.count.is_none() => {
            Err(Error::input("the text has no squares: write ROW,COL or a square such as b3"))
        }
        _ => Ok(list.squares),
    }
}

#[derive(Default)]
struct SquareList {
    notation: Notation,
    squares: Vec<WrittenSquare>,
    titled: bool,
    /// Why the lines above would make the first square doubtful, unless a header comes first.
    doubt: Option<String>,
    header: Option<(char, Columns)>,
    /// The line that promises a number of squares, and that number.
    count: Option<(u64, i64)>,
    /// The empty fields before that number. More than before a square, and it is half of one.
    count_margin: usize,
    /// The text since line `start`, kept while `depth` brackets are open.
    pending: String,
    start: u64,
    depth: usize,
}

#[derive(Clone, Copy)]
enum Columns {
    Square(usize),
    RowAndCol(usize, usize),
}

impl SquareList {
    fn read_line(&mut self, line: &str) -> Result<()> {
        let (text, comment) = line.split_at(line.find('#').unwrap_or(line.len()));
        let text = text.trim_matches(is_filler);
        if let Some(cell) = failed_cell(comment.as_bytes()) {
            return match self.header {
                Some((delimiter, columns)) => self.read_record(&fields(line, delimiter), columns),
                None => Err(cell),
            };
        }
        if text.is_empty() {
            return Ok(());
        }
        if self.depth == 0 && self.squares.is_empty() && self.read_preamble(line, text) {
            return Ok(());
        }
        if let Some((delimiter, columns)) = self.header {
            return self.read_record(&fields(line, delimiter), columns);
        }
        if let Some(doubt) = self.doubt.take() {
            return Err(Error::input(doubt));
        }
        if let Some((number, _)) = self.count.filter(|_| margin(line) < self.count_margin) {
            return Err(Error::input(format!("line {number} above has an empty field")));
        }
        self.pending.extend(text.chars().filter(|c| !matches!(c, '"' | '\'')));
        let opened = self.depth + text.matches(['(', '[']).count();
        self.depth = opened.saturating_sub(text.matches([')', ']']).count());
        if self.depth > 0 {
            // Trimming took the comma that may join this line's number to the next one's.
            let joined = line.split('#').next().is_some_and(|text| text.trim_end().ends_with(','));
            self.pending.push(if joined { ',' } else { ' ' });
            return Ok(());
        }
        let text = std::mem::take(&mut self.pending);
        match text.replacen(';', ",", 1).parse() {
            Ok(square) => self.squares.push(square),
            Err(_) => self.squares.extend(parse_squares(&text)?),
        }
        Ok(())
    }

    /// Takes in a count, a header or a title, and says whether the line was one.
    fn read_preamble(&mut self, line: &str, text: &str) -> bool {
        if self.header.is_some() {
            return false;
        }
        if let (Ok(count), None) = (integer(text), self.count) {
            (self.count, self.count_margin) = (Some((self.start, count)), margin(line));
            return true;
        }
        let by = |delimiter| Some((delimiter, columns(&fields(line, delimiter))?));
        self.header = [',', ';', '\t', ' '].into_iter().find_map(by);
        // A line that may hold a square is never dropped as a title.
        let words = || text.split(|c: char| is_filler(c) || "()[]:=".contains(c));
        let is_title = text.chars().take(2).filter(|c| c.is_alphabetic()).count() == 2
            && words().filter(|word| integer(word).is_ok()).count() < 2
            && !words().any(|word| word.parse::<WrittenSquare>().is_ok())
            && !words().any(|word| MISSING.iter().any(|name| word.eq_ignore_ascii_case(name)))
            && !text
                .split([',', ';', '\t'])
                .any(|cell| integer(cell.trim_matches(is_filler)).is_ok());
        self.titled |= is_title;
        if is_title {
            self.doubt = may_name_columns(text).then(|| {
                format!(
                    "{} above looks like a header, but does not say which number is the row: name \
                     the columns row and col, or x and y, or remove that line",
                    quoted(text)
                )
            });
        }
        self.header.is_some() || is_title
    }

    fn read_record(&mut self, fields: &[&str], columns: Columns) -> Result<()> {
        let field = |at: usize| {
            let missing =
                || Error::input(format!("{} lacks field {}", quoted(&fields.join(",")), at + 1));
            let text = fields.get(at).and_then(|&field| {
                if failed_cell(field.as_bytes()).is_some() {
                    Some(field)
                } else {
                    field.split('#').next()
                }
            });
            text.map(str::trim).filter(|text| !text.is_empty()).ok_or_else(missing)
        };
        self.squares.push(match columns {
            Columns::Square(at) => field(at)?.parse()?,
            Columns::RowAndCol(row, col) => {
                let (first, second) =
                    self.notation.order(integer(field(row)?)?, integer(field(col)?)?);
                WrittenSquare::Numbers(first, second)
            }
        });
        Ok(())
    }
}

/// Whether a line has several short cells, or two words that start with the column's, as in
/// `tile_x tile_y`.
fn may_name_columns(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    let cells: Vec<Vec<&str>> =
        text.split([',', ';', '\t']).map(|cell| cell.split_whitespace().collect()).collect();
    match &cells[..] {
        [words] => {
            matches!(words[..], [first, _] if first.ends_with('x') || first.starts_with("col"))
        }
        _ => cells.iter().all(|words| words.len() <= 2),
    }
}

fn columns(names: &[&str]) -> Option<Columns> {
    let find = |known: &[&str]| {
        names.iter().position(|name| known.iter().any(|known| name.eq_ignore_ascii_case(known)))
    };
    match (find(&["row", "r", "y"]), find(&["col", "column", "c", "x"])) {
        (Some(row), Some(col)) => Some(Columns::RowAndCol(row, col)),
        _ => find(&["square"]).map(Columns::Square),
    }
}

/// The fields of a CSV line, without their quotes.
fn fields(line: &str, delimiter: char) -> Vec<&str> {
    let mut in_quotes = false;
    let ends_field = |character| {
        in_quotes ^= character == '"';
        character == delimiter && !in_quotes
    };
    let fields = line.split(ends_field).filter(|field| delimiter != ' ' || !field.is_empty());
    fields.map(|field| field.trim().trim_matches(['"', '\'']).trim()).collect()
}
