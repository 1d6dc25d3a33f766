//! Lists of squares as they are saved in files.

use std::io::BufRead;

use super::csv::{ColumnNames, Columns, CsvRows};
use super::lines::{Lines, failed_cell, is_filler, is_title, on_line};
use super::notation::Notation;
use super::number::integer;
use super::square::{WrittenSquare, parse_squares};
use crate::error::{Error, Result, quoted};

const MAX_MIB: usize = 16;

/// The most lines that may stand above a header.
const MAX_TITLE_LINES: u64 = 1000;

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
        if list.depth == 0 && !list.sheet.as_ref().is_some_and(|(rows, _)| rows.is_open()) {
            list.start = number;
        }
        list.read_line(&line).map_err(|error| match list.start {
            start if start < number => error.at(format_args!("lines {start} to {number}")),
            _ => on_line(number, error),
        })?;
    }
    if let Some((rows, _)) = &list.sheet {
        rows.finish().map_err(|error| on_line(list.start, error))?;
    }
    if list.grid_rows > list.other_rows {
        return Err(grid_error());
    }
    let found = list.squares.len();
    match list.count {
        _ if list.depth > 0 => Err(on_line(list.start, Error::input("a bracket is never closed"))),
        Some((number, count)) if count != found as i64 => {
            let message = format!("the count is {count}, but the number of squares is {found}");
            Err(on_line(number, Error::input(message)))
        }
        _ if found == 0 && list.titled && list.sheet.is_none() && list.count.is_none() => {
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
    sheet: Option<(CsvRows, Columns)>,
    /// The latest comment above the squares that names columns.
    commented_header: Option<String>,
    /// The columns of every pair of numbers, where a comment such as `# x,y` names just those.
    pair_order: Option<[usize; 2]>,
    /// How many lines of squares could be rows of a grid, and how many could not.
    grid_rows: usize,
    other_rows: usize,
    /// The line that promises a number of squares, and that number.
    count: Option<(u64, i64)>,
    /// The empty fields before that number. More than before a square, and it is half of one.
    count_margin: usize,
    /// The text since line `start`, kept while `depth` brackets are open.
    pending: String,
    start: u64,
    depth: usize,
}

fn find_columns(names: &ColumnNames) -> Result<Option<Columns>> {
    match names.coordinates("")? {
        Some(pair) => Ok(Some(Columns::RowAndCol(pair))),
        None => Ok(names.find("square")?.map(Columns::One)),
    }
}

/// The square in the latest row, which may end in a comment.
fn read_row(rows: &CsvRows, columns: Columns, notation: Notation) -> Result<WrittenSquare> {
    let has_comment = |cell: &[u8]| cell.contains(&b'#');
    if !rows.cells().iter().skip(rows.width() - 1).take(2).any(has_comment) {
        rows.check_width()?;
    }
    match columns {
        Columns::One(at) => uncommented(&rows.cell(at).unwrap_or_default()).parse(),
        Columns::RowAndCol(pair) => {
            let (first, second) = rows.coordinates(pair, notation)?;
            let [first, second] = [&first, &second].map(|cell| integer(uncommented(cell)));
            Ok(WrittenSquare::Numbers(first?, second?))
        }
    }
}

impl SquareList {
    fn read_line(&mut self, line: &str) -> Result<()> {
        if let Some((rows, columns)) = &mut self.sheet {
            if rows.push(format!("{line}\n").as_bytes())? && !rows.is_blank_from(0) {
                match read_row(rows, *columns, self.notation) {
                    Err(_) if rows.may_be_comment(columns.include(0)) => {}
                    square => self.squares.push(square?),
                }
            }
            return Ok(());
        }
        let (text, comment) = line.split_at(line.find('#').unwrap_or(line.len()));
        let text = text.trim_matches(is_filler);
        failed_cell(comment.as_bytes()).map_or(Ok(()), Err)?;
        let at_top = self.depth == 0 && self.squares.is_empty();
        if text.is_empty() {
            if at_top && !matches!(self.header(comment.trim_start_matches('#')), Ok(None)) {
                self.commented_header = Some(comment.to_owned());
            } else if at_top && !self.notation.xy && puts_x_first(comment) {
                self.doubt = Some(format!(
                    "{} above may put the column first: write just # x,y or # row,col",
                    quoted(comment)
                ));
            }
            return Ok(());
        }
        if at_top {
            self.sheet = self.header(line)?;
            if self.sheet.is_some() || self.read_preamble(line, text) {
                return Ok(());
            }
            if let Some(comment) = self.commented_header.take() {
                self.adopt(&comment, line)?;
                return self.read_line(line);
            }
        }
        self.read_list(line, text)
            .map_err(|error| if has_grid_row(text) { grid_error() } else { error })
    }

    fn header(&self, line: &str) -> Result<Option<(CsvRows, Columns)>> {
        if self.start > MAX_TITLE_LINES {
            return Ok(None);
        }
        CsvRows::headed_by(line.as_bytes(), find_columns)
    }

    /// Takes a comment for the header. One that names only the coordinates orders a list of any form.
    fn adopt(&mut self, comment: &str, first_row: &str) -> Result<()> {
        match self.header(comment.trim_start_matches('#')) {
            Ok(Some((rows, Columns::RowAndCol(pair)))) if rows.width() == 2 => {
                (self.pair_order, self.doubt) = (Some(pair), None);
            }
            Ok(Some((rows, _))) if rows.width() == 1 => {}
            // Prose may mention x and y above a list of squares.
            _ if parse_squares(first_row).is_ok() && first_row.contains(['(', '[']) => {}
            _ => {
                let (comment, first_row) = (comment.as_bytes(), first_row.as_bytes());
                self.sheet = CsvRows::headed_by_comment(comment, first_row, find_columns)?;
            }
        }
        Ok(())
    }

    /// Reads a line of squares that stand under no header. `text` is the line without its comment.
    fn read_list(&mut self, line: &str, text: &str) -> Result<()> {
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
        let is_grid = has_grid_row(&text);
        // One flat line is pairs, unless it is all 0 and 1.
        let is_flat = self.squares.is_empty() && text.matches(['(', '[']).count() < 2;
        let may_be_pairs = is_flat && text.contains(|digit| ('2'..='9').contains(&digit));
        self.grid_rows += usize::from(is_grid && !may_be_pairs);
        self.other_rows += usize::from(!is_grid);
        let squares = match text.replacen(';', ",", 1).parse() {
            Ok(square) => vec![square],
            Err(_) => {
                parse_squares(&text).map_err(|error| if is_grid { grid_error() } else { error })?
            }
        };
        self.squares.extend(squares.into_iter().map(|square| match (square, self.pair_order) {
            (WrittenSquare::Numbers(first, second), Some(pair)) => {
                let [row, col] = pair.map(|at| [first, second][at]);
                let (first, second) = self.notation.order(row, col);
                WrittenSquare::Numbers(first, second)
            }
            _ => square,
        }));
        Ok(())
    }

    /// Takes in a count or a title, and says whether the line was one.
    fn read_preamble(&mut self, line: &str, text: &str) -> bool {
        if let (Ok(count), None) = (integer(text), self.count) {
            (self.count, self.count_margin) = (Some((self.start, count)), margin(line));
            return true;
        }
        // A line that may hold a square is never dropped as a title.
        let words = || text.split(|c: char| is_filler(c) || "()[]:=".contains(c));
        let is_title = is_title(text)
            && words().filter(|word| word.parse::<f64>().is_ok()).count() < 2
            && !words().any(|word| word.parse::<WrittenSquare>().is_ok());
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
        is_title
    }
}

/// A cell without the comment that follows its value.
fn uncommented(cell: &str) -> &str {
    cell.split('#').next().map(str::trim).filter(|value| !value.is_empty()).unwrap_or(cell)
}

/// Whether the text, or a bracket in it, is three or more numbers with one kind of separator.
fn has_grid_row(text: &str) -> bool {
    text.split(['(', '[', ')', ']']).any(|row| {
        let separator = [',', ';', '\t'].into_iter().find(|&c| row.contains(c)).unwrap_or(' ');
        let spaced = row.matches(", ").count();
        if spaced > 0 && spaced < row.matches(',').count() {
            return false;
        }
        let cells = row.split(separator).map(|cell| cell.trim_matches(is_filler));
        let mut cells = cells.filter(|cell| !cell.is_empty());
        cells.clone().count() > 2 && cells.all(|cell| cell.parse::<f64>().is_ok())
    })
}

fn grid_error() -> Error {
    Error::input(
        "this is rows of three or more numbers, not a list of squares: write each square as a pair, or \
         give a grid of 0 and 1 as --map, with --walls 1 or --walls 0 to say which is the wall",
    )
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

/// Whether a comment has the two coordinates side by side, and the column's first.
fn puts_x_first(comment: &str) -> bool {
    let comment = comment.to_ascii_lowercase();
    let words =
        comment.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|it| !it.is_empty());
    let names = Vec::from_iter(words.map(|word| word.rsplit('_').next().unwrap_or(word)));
    let is_prose = names.len() > 4 && !comment.contains(',');
    !is_prose && names.windows(2).any(|pair| matches!(pair, ["x", "y"] | ["col" | "column", "row"]))
}

/// The empty fields that a line starts with.
fn margin(line: &str) -> usize {
    let before = &line[..line.len() - line.trim_start_matches(is_filler).len()];
    before.matches([',', ';', '\t']).count()
}
