//! CSV with a header, as lists of walls and batches both read it.
//!
//! The csv crate splits the cells. Lines are pushed in one at a time, so that a row can be answered
//! before the next one is written.

use std::borrow::Cow;
use std::io::{Cursor, SeekFrom};

use csv::{ByteRecord, Position, Reader, ReaderBuilder};

use super::lines::failed_cell;
use super::notation::Notation;
use crate::error::{Error, Result};

/// In the order in which a header is tried with them.
const DELIMITERS: [u8; 5] = *b",;\t| ";

/// The most bytes of a row that a quoted cell keeps open.
const MAX_OPEN_ROW: usize = 1 << 20;

/// Names for a row and a column that belong together.
const AXES: [[&str; 2]; 4] = [["row", "col"], ["row", "column"], ["y", "x"], ["r", "c"]];

/// Where a value stands in each row.
#[derive(Clone, Copy, PartialEq)]
pub enum Columns {
    /// In one cell.
    One(usize),
    /// A square, in a cell for each coordinate.
    RowAndCol([usize; 2]),
}

impl Columns {
    /// Whether this column is among them.
    pub fn include(self, column: usize) -> bool {
        match self {
            Self::One(at) => at == column,
            Self::RowAndCol(pair) => pair.contains(&column),
        }
    }
}

/// The names in a header, without their case, spaces and punctuation.
pub struct ColumnNames(Vec<String>);

impl ColumnNames {
    fn of(header: &ByteRecord) -> Self {
        let name = |cell| {
            let mut name = String::from_utf8_lossy(cell).to_lowercase();
            name.retain(|character| !character.is_whitespace() && !"_-.\"'".contains(character));
            name
        };
        Self(header.iter().map(name).collect())
    }

    /// The column of this name. Two of them are an error.
    pub fn find(&self, name: &str) -> Result<Option<usize>> {
        let first = self.0.iter().position(|own| own == name);
        if first != self.0.iter().rposition(|own| own == name) {
            return Err(Error::input(format!(
                "the header has more than one '{name}' column: rename all but one"
            )));
        }
        Ok(first)
    }

    /// The columns of a row and a column whose names start with `prefix`. Names that belong
    /// together win over a lone one, such as the radius in `r,x,y`.
    pub fn coordinates(&self, prefix: &str) -> Result<Option<[usize; 2]>> {
        let suffix = |at: usize| self.0[at].strip_prefix(prefix).unwrap_or_default();
        // Two of each name are enough to show a clash.
        let named = |axis: usize| {
            let all = |name| (0..self.0.len()).filter(move |&at| suffix(at) == name).take(2);
            let mut columns: Vec<_> = AXES.iter().flat_map(|names| all(names[axis])).collect();
            columns.sort_unstable();
            columns.dedup();
            columns
        };
        let (rows, cols) = (named(0), named(1));
        let mut pairs: Vec<_> =
            rows.iter().flat_map(|&row| cols.iter().map(move |&col| [row, col])).collect();
        let belongs_together = |pair: &[usize; 2]| AXES.contains(&pair.map(suffix));
        if pairs.iter().any(belongs_together) {
            pairs.retain(belongs_together);
        }
        match pairs[..] {
            [first, second, ..] => {
                let axis = usize::from(first[0] == second[0]);
                let [one, other] = [first, second].map(|pair| &self.0[pair[axis]]);
                Err(Error::input(format!(
                    "the header has more than one column for a coordinate, '{one}' and \
                     '{other}': rename those to ignore"
                )))
            }
            _ => Ok(pairs.pop()),
        }
    }
}

/// The rows under one header.
pub struct CsvRows {
    delimiter: u8,
    header: ByteRecord,
    /// One reader serves all rows, since building one takes microseconds.
    reader: Reader<Cursor<Vec<u8>>>,
    /// The lines of a row so far, while a quoted cell keeps it open.
    open_row: Vec<u8>,
    cells: ByteRecord,
}

impl CsvRows {
    /// The rows that `header` heads and their columns, if `find` knows its names.
    pub fn headed_by<C>(
        header: &[u8],
        find: impl Fn(&ColumnNames) -> Result<Option<C>>,
    ) -> Result<Option<(Self, C)>> {
        for rows in Self::splits(header) {
            if let Some(columns) = find(&ColumnNames::of(&rows.header))? {
                return Ok(Some((rows, columns)));
            }
        }
        Ok(None)
    }

    /// As `headed_by`, for a header behind a `#`, as numpy.savetxt writes it. It must be as wide
    /// as the first row, whose delimiter may be another.
    pub fn headed_by_comment<C>(
        comment: &[u8],
        first_row: &[u8],
        find: impl Fn(&ColumnNames) -> Result<Option<C>>,
    ) -> Result<Option<(Self, C)>> {
        for named in Self::splits(comment.strip_prefix(b"#").unwrap_or(comment)) {
            if let Some(rows) = Self::splits(first_row).find(|rows| rows.width() == named.width())
                && let Some(columns) = find(&ColumnNames::of(&named.header))?
            {
                let mut header = named.header;
                header.trim();
                return Ok(Some((Self { cells: header.clone(), header, ..rows }, columns)));
            }
        }
        Ok(None)
    }

    /// The row as a header, with each delimiter that it may have.
    fn splits(row: &[u8]) -> impl Iterator<Item = Self> {
        let delimiters = DELIMITERS.into_iter().filter(|&byte| byte == b',' || row.contains(&byte));
        delimiters.map(|delimiter| {
            let mut builder = ReaderBuilder::new();
            builder.has_headers(false).flexible(true).delimiter(delimiter);
            let mut rows = Self {
                delimiter,
                header: ByteRecord::new(),
                reader: builder.from_reader(Cursor::new(Vec::new())),
                open_row: row.to_vec(),
                cells: ByteRecord::new(),
            };
            rows.split_row();
            rows.header = rows.cells.clone();
            rows
        })
    }

    /// Takes a line with its ending, and says whether it completes a row. After an error, there is
    /// no telling where the next row starts.
    pub fn push(&mut self, line: &[u8]) -> Result<bool> {
        let stays_open = self.ends_in_quotes(line)?;
        self.open_row.extend(line);
        if !stays_open {
            self.split_row();
        } else if self.open_row.len() > MAX_OPEN_ROW {
            return Err(Error::input("a quoted cell does not end within 1 MiB"));
        }
        Ok(!stays_open)
    }

    /// Whether a quoted cell has begun and not ended.
    pub fn is_open(&self) -> bool {
        !self.open_row.is_empty()
    }

    /// Forgets the latest row.
    pub fn discard(&mut self) {
        self.open_row.clear();
        self.cells.clear();
    }

    /// Checks that the input may end here.
    pub fn finish(&self) -> Result<()> {
        if self.is_open() { Err(Error::input("a quoted cell never ends")) } else { Ok(()) }
    }

    /// The csv crate forgives text after a closing quote. In a cell from an earlier line, that is
    /// the sign of a stray quote that has swallowed rows.
    fn ends_in_quotes(&self, line: &[u8]) -> Result<bool> {
        let (mut quoted, mut from_earlier_line) = (self.is_open(), self.is_open());
        let mut may_open = true;
        for &byte in line {
            let toggles = byte == b'"' && (quoted || may_open);
            if from_earlier_line && !quoted && !toggles {
                if byte != self.delimiter && !byte.is_ascii_whitespace() {
                    return Err(Error::input(
                        "a quote opens a cell here, and text follows the quote that closes it on \
                         a later line: close the cell, or remove the stray quote",
                    ));
                }
                from_earlier_line = byte != self.delimiter;
            }
            quoted ^= toggles;
            may_open = toggles || byte == self.delimiter;
        }
        Ok(quoted)
    }

    fn split_row(&mut self) {
        std::mem::swap(self.reader.get_mut().get_mut(), &mut self.open_row);
        self.open_row.clear();
        // Reading memory with a flexible reader cannot fail.
        _ = self.reader.seek_raw(SeekFrom::Start(0), Position::new());
        _ = self.reader.read_byte_record(&mut self.cells);
        if self.delimiter == b' ' {
            // A run of spaces parts two cells, but `""` is a cell.
            let row = self.reader.get_ref().get_ref();
            let mut is_quoted = false;
            let written = row.trim_ascii_start().split(|&byte| {
                is_quoted ^= byte == b'"';
                byte == b' ' && !is_quoted
            });
            let indent = row.iter().take_while(|&&byte| byte == b' ').count();
            let mut written = written.map(|cell| cell.trim_ascii() == b"\"\"");
            let cells = self.cells.iter().skip(indent);
            self.cells =
                cells.filter(|cell| written.next() == Some(true) || !cell.is_empty()).collect();
        }
    }

    /// What parts the cells.
    pub fn delimiter(&self) -> u8 {
        self.delimiter
    }

    /// The header's cells as they were written.
    pub fn header(&self) -> &ByteRecord {
        &self.header
    }

    /// The latest row's cells as they were written. At first, that row is the header.
    pub fn cells(&self) -> &ByteRecord {
        &self.cells
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.header.len()
    }

    /// A cell of the latest row without the spaces and quotes around it, among them the `'` that
    /// keeps a spreadsheet from running it.
    pub fn cell(&self, at: usize) -> Option<Cow<'_, str>> {
        let mut cell = self.cells.get(at)?.trim_ascii();
        while let [b'"' | b'\'', rest @ ..] | [rest @ .., b'"' | b'\''] = cell {
            cell = rest;
        }
        Some(String::from_utf8_lossy(cell))
    }

    /// The numbers in the columns of a row and a column, in the order of the notation.
    pub fn coordinates(&self, columns: [usize; 2], notation: Notation) -> Result<(String, String)> {
        let [row, col] = columns.map(|at| match self.cell(at) {
            // In a cell that holds one number, a comma can only be a decimal one.
            Some(number) if !number.is_empty() => Ok(number.replace(',', ".")),
            _ => Err(Error::input(format!("the coordinate in column {} is missing", at + 1))),
        });
        Ok(notation.order(row?, col?))
    }

    /// Whether the latest row has nothing from this column on.
    pub fn is_blank_from(&self, at: usize) -> bool {
        self.cells.iter().skip(at).all(|cell| cell.trim_ascii().is_empty())
    }

    /// Refuses a row with more cells than the header, since they may all have moved.
    pub fn check_width(&self) -> Result<()> {
        if self.is_blank_from(self.width()) {
            return Ok(());
        }
        Err(Error::input("the row has more cells than the header: quote cells such as \"0,0\""))
    }

    /// Whether the latest row is a comment, should it fail to read as data. A whole row with `#1`
    /// in a column that is not read has an id, and is due its error.
    pub fn may_be_comment(&self, reads_first_column: bool) -> bool {
        let first = self.cells.get(0).unwrap_or_default().trim_ascii();
        let has_id = !reads_first_column && self.cells.len() == self.width();
        first.starts_with(b"#") && !has_id && failed_cell(first).is_none()
    }
}
