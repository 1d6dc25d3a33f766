//! CSV with a header.

use std::borrow::Cow;
use std::io::{self, Cursor, SeekFrom, Stdout};

use csv::{ByteRecord, Position, Reader, ReaderBuilder, Writer, WriterBuilder};
use hoptable::internal::{Catalog, Fields, Key, Notation, failed_cell};
use hoptable::{Error, Result};

/// In the order in which a header is tried with them.
const DELIMITERS: &[u8] = b",;\t| ";

/// The columns that are read, as they are named once case and punctuation are gone.
const COLUMNS: [&str; 10] =
    ["from", "fromrow", "fromcol", "to", "torow", "tocol", "board", "piece", "blocked", "map"];

pub struct Sheet {
    pub delimiter: u8,
    /// For each cell of the header, which of `COLUMNS` it is.
    columns: Vec<Option<&'static str>>,
    header: ByteRecord,
    reader: Reader<Cursor<Vec<u8>>>,
    /// The row that was read last.
    pub cells: ByteRecord,
}

impl Sheet {
    /// The sheet that this row heads, if it names a start and a target.
    pub fn headed_by(row: &[u8]) -> Result<Option<Self>> {
        let tried = DELIMITERS.iter().filter(|delimiter| row.contains(delimiter));
        let Some(sheet) = tried
            .map(|&delimiter| Self::new(row, delimiter))
            .find(|sheet| ["from", "to"].iter().all(|end| sheet.has(end) || sheet.has_pair(end)))
        else {
            return Ok(None);
        };
        let count = |name| sheet.columns.iter().filter(|&&column| column == Some(name)).count();
        if let Some(name) = COLUMNS.into_iter().find(|&name| count(name) > 1) {
            return Err(Error::input(format!(
                "the header has more than one '{name}' column: rename all but one"
            )));
        }
        if let Some(end) =
            ["from", "to"].into_iter().find(|end| sheet.has(end) && sheet.has_pair(end))
        {
            return Err(Error::input(format!(
                "the header gives '{end}' both as one column and as two: rename the one to ignore"
            )));
        }
        Ok(Some(sheet))
    }

    fn new(header: &[u8], delimiter: u8) -> Self {
        let mut builder = ReaderBuilder::new();
        let reader = builder.has_headers(false).flexible(true).delimiter(delimiter);
        let reader = reader.from_reader(Cursor::new(Vec::new()));
        let mut sheet = Self {
            delimiter,
            columns: Vec::new(),
            header: ByteRecord::new(),
            reader,
            cells: ByteRecord::new(),
        };
        sheet.read(header);
        sheet.columns = sheet.cells.iter().map(column).collect();
        sheet.header = sheet.cells.clone();
        sheet
    }

    fn has(&self, name: &str) -> bool {
        self.columns.iter().flatten().any(|&column| column == name)
    }

    fn has_pair(&self, end: &str) -> bool {
        self.has(&format!("{end}row")) && self.has(&format!("{end}col"))
    }

    /// Splits a row into `cells`. One reader serves all rows, since building one takes microseconds.
    pub fn read(&mut self, row: &[u8]) {
        let text = self.reader.get_mut().get_mut();
        text.clear();
        text.extend(row);
        // Reading memory with a flexible reader cannot fail.
        _ = self.reader.seek_raw(SeekFrom::Start(0), Position::new());
        _ = self.reader.read_byte_record(&mut self.cells);
        if self.delimiter == b' ' {
            self.cells = self.cells.iter().filter(|cell| !cell.is_empty()).collect();
        }
    }

    /// Whether a line ends inside a quoted cell, given whether it starts in one.
    pub fn is_open(&self, line: &[u8], mut quoted: bool) -> bool {
        let mut may_open = true;
        for &byte in line {
            let toggles = byte == b'"' && (quoted || may_open);
            quoted ^= toggles;
            may_open = toggles || byte == self.delimiter;
        }
        quoted
    }

    /// The query in `cells`, or `None` for an empty row or a comment.
    pub fn fields(&self, catalog: &Catalog) -> Result<Option<Fields<'_>>> {
        let blank = |skip| self.cells.iter().skip(skip).all(|cell| cell.trim_ascii().is_empty());
        if blank(0) {
            return Ok(None);
        }
        let is_missing =
            |at: usize| self.cells.get(at).is_none_or(|cell| cell.trim_ascii().is_empty());
        let coordinates = (0..).zip(&self.columns).filter_map(|(at, name)| Some((at, (*name)?)));
        let mut coordinates =
            coordinates.filter(|(_, name)| name.ends_with("row") || name.ends_with("col"));
        let fields = if let Some((at, _)) = coordinates.find(|&(at, _)| is_missing(at)) {
            Err(Error::input(format!("the coordinate in column {} is missing", at + 1)))
        } else if blank(self.columns.len()) {
            self.named_cells(catalog.settings.notation)
        } else {
            Err(Error::input("the row has more cells than the header: quote cells such as \"0,0\""))
        };
        // A whole row that starts with `#1` has an id, and is due an answer even if it is bad.
        let has_id = self.columns[0].is_none() && self.cells.len() == self.columns.len();
        let first = self.cells[0].trim_ascii();
        let is_comment = first.starts_with(b"#") && !has_id && failed_cell(first).is_none();
        let is_query = |fields: &Fields<'_>| fields.request(catalog).and(fields.ends()).is_ok();
        if is_comment && !fields.as_ref().is_ok_and(is_query) { Ok(None) } else { fields.map(Some) }
    }

    fn named_cells(&self, notation: Notation) -> Result<Fields<'_>> {
        let mut fields = Fields::default();
        for (key, name) in Key::ALL {
            self.field(name, notation).map_or(Ok(()), |text| fields.set(key, text))?;
        }
        for ((name, cell), column) in self.header.iter().zip(&self.cells).zip(&self.columns) {
            if column.is_none() {
                fields.set_other(String::from_utf8_lossy(name).trim(), |_| {
                    String::from_utf8_lossy(cell)
                });
            }
        }
        Ok(fields)
    }

    fn field(&self, name: &str, notation: Notation) -> Option<Cow<'_, str>> {
        let cell = |suffix: &str| {
            let is_it =
                |column: &Option<&str>| column.and_then(|c| c.strip_prefix(name)) == Some(suffix);
            Some(String::from_utf8_lossy(self.cells.get(self.columns.iter().position(is_it)?)?))
        };
        cell("").or_else(|| {
            // In a cell that holds one number, a comma can only be a decimal one.
            let [row, col] = [cell("row")?, cell("col")?].map(|number| number.replace(',', "."));
            let (first, second) = notation.order(row, col);
            Some(format!("{first},{second}").into())
        })
    }

    pub fn width(&self) -> usize {
        self.columns.len()
    }
}

fn column(cell: &[u8]) -> Option<&'static str> {
    let mut name = String::from_utf8_lossy(cell).to_lowercase();
    name.retain(|character| !character.is_whitespace() && !"_-.\"".contains(character));
    for (ending, same) in [("column", "col"), ("x", "col"), ("y", "row")] {
        if let Some(end @ ("from" | "to")) = name.strip_suffix(ending) {
            name = [end, same].concat();
        }
    }
    COLUMNS.into_iter().find(|&column| column == name)
}

/// The input's rows on their way to standard output, each with one more cell.
pub struct Extended(Writer<Stdout>);

impl Extended {
    pub fn new(sheet: &Sheet) -> Self {
        let delimiter = if sheet.delimiter == b' ' { b',' } else { sheet.delimiter };
        let mut builder = WriterBuilder::new();
        Self(builder.flexible(true).delimiter(delimiter).from_writer(io::stdout()))
    }

    /// Writes the sheet's last row. Cells past the header's width follow the added one.
    pub fn push(&mut self, sheet: &Sheet, added: &str) -> io::Result<()> {
        let cell = |at: usize| sheet.cells.get(at).unwrap_or_default();
        let past = (sheet.width()..sheet.cells.len()).map(cell).filter(|cell| !cell.is_empty());
        for cell in (0..sheet.width()).map(cell).chain([added.as_bytes()]).chain(past) {
            if would_run(cell) {
                self.0.write_field([b"'", cell].concat()).map_err(io_error)?;
            } else {
                self.0.write_field(cell).map_err(io_error)?;
            }
        }
        self.0.write_record(None::<&[u8]>).map_err(io_error)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Keeps the kind, so that a closed pipe is still told from a full disk.
fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(cause) => cause,
        other => io::Error::other(format!("{other:?}")),
    }
}

/// Whether a spreadsheet would take the cell for a formula. Numbers, and squares such as `-1,2`,
/// are no formulas.
fn would_run(cell: &[u8]) -> bool {
    let text = cell.trim_ascii();
    let is_number = |part: &[u8]| {
        str::from_utf8(part).is_ok_and(|part| part.trim().parse::<f64>().is_ok_and(f64::is_finite))
    };
    matches!(cell, [b'\t' | b'\r', ..])
        || matches!(text, [b'=' | b'+' | b'-' | b'@', ..])
            && !text.split(|&byte| byte == b',').all(is_number)
}
