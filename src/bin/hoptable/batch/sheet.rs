//! The queries in CSV with a header, and that CSV with their answers added.

use std::borrow::Cow;

use csv::WriterBuilder;
use hoptable::internal::{Catalog, ColumnNames, Columns, CsvRows, Fields, Key, Notation};
use hoptable::{Error, Result};

pub struct Sheet {
    pub rows: CsvRows,
    sources: Vec<(Key, Columns)>,
}

impl Sheet {
    /// The sheet that this row heads, if it names a start and a target.
    pub fn headed_by(row: &[u8]) -> Result<Option<Self>> {
        Ok(CsvRows::headed_by(row, sources)?.map(|(rows, sources)| Self { rows, sources }))
    }

    /// The sheet that a comment heads, if it names the cells of the first row. A comment that only
    /// describes plain lines heads nothing, so that those may go on to take any form.
    pub fn headed_by_comment(
        comment: &[u8],
        first_row: &[u8],
        notation: Notation,
    ) -> Result<Option<Self>> {
        let sheet = CsvRows::headed_by_comment(comment, first_row, sources)?;
        let sheet = sheet.map(|(rows, sources)| Self { rows, sources });
        Ok(sheet.filter(|sheet| !sheet.describes_plain_lines(notation)))
    }

    fn describes_plain_lines(&self, notation: Notation) -> bool {
        let first = self.rows.header()[0].to_ascii_lowercase();
        let pair = |at: usize| Columns::RowAndCol(notation.order(at, at + 1).into());
        let [from, to] = match (self.rows.width(), &first[..]) {
            (2, _) => [Columns::One(0), Columns::One(1)],
            (4, _) => [pair(0), pair(2)],
            (5, b"side" | b"size" | b"n") => [pair(1), pair(3)],
            (6, b"rows" | b"height" | b"width") => [pair(2), pair(4)],
            _ => return false,
        };
        self.sources == [(Key::From, from), (Key::To, to)]
    }

    /// Whether a query's field comes from this column.
    pub fn reads(&self, column: usize) -> bool {
        self.sources.iter().any(|(_, columns)| columns.include(column))
    }

    /// The query in the latest row, or `None` for an empty row or a comment.
    pub fn fields(&self, catalog: &Catalog) -> Result<Option<Fields<'_>>> {
        if self.rows.is_blank_from(0) {
            return Ok(None);
        }
        let fields = self.named_cells(catalog.settings.notation);
        let is_query = |fields: &Fields<'_>| fields.request(catalog).and(fields.ends()).is_ok();
        if self.rows.may_be_comment(self.reads(0)) && !fields.as_ref().is_ok_and(is_query) {
            return Ok(None);
        }
        fields.map(Some)
    }

    fn named_cells(&self, notation: Notation) -> Result<Fields<'_>> {
        self.rows.check_width()?;
        let mut fields = Fields::default();
        for &(key, source) in &self.sources {
            let text = match source {
                Columns::One(at) => self.rows.cell(at),
                Columns::RowAndCol(pair) => {
                    let (first, second) = self.rows.coordinates(pair, notation)?;
                    Some(format!("{first},{second}").into())
                }
            };
            if let Some(text) = text {
                fields.set(key, text)?;
            }
        }
        for (at, name) in self.rows.header().iter().enumerate().filter(|&(at, _)| !self.reads(at)) {
            let text = |_| self.rows.cell(at).unwrap_or_default();
            fields.set_other(String::from_utf8_lossy(name).trim(), text);
        }
        Ok(fields)
    }

    /// Writes the latest row with one more cell. Cells past the header's width follow that one.
    pub fn write_row(&self, out: &mut Vec<u8>, added: &str) {
        let (cells, width) = (self.rows.cells(), self.rows.width());
        let cell = |at: usize| cells.get(at).unwrap_or_default();
        let past = (width..cells.len()).map(cell).filter(|cell| !cell.is_empty());
        let row = (0..width).map(cell).chain([added.as_bytes()]).chain(past);
        let inert =
            |cell| if would_run(cell) { [b"'", cell].concat().into() } else { Cow::from(cell) };
        let delimiter = if self.rows.delimiter() == b' ' { b',' } else { self.rows.delimiter() };
        let mut writer =
            WriterBuilder::new().delimiter(delimiter).buffer_capacity(128).from_writer(out);
        // Writing to memory cannot fail, and dropping the writer flushes it.
        _ = writer.write_record(row.map(inert));
    }
}

/// The fields that a header names, if a start and a target are among them.
fn sources(names: &ColumnNames) -> Result<Option<Vec<(Key, Columns)>>> {
    let end = |key: Key| match (names.find(key.name())?, names.coordinates(key.name())?) {
        (Some(_), Some(_)) => Err(Error::input(format!(
            "the header gives '{}' both as one column and as two: rename the one to ignore",
            key.name()
        ))),
        (cell, pair) => Ok(cell.map(Columns::One).or(pair.map(Columns::RowAndCol))),
    };
    // A title may say "to" twice, so a clash counts only once both ends are named.
    let (Some(from), Some(to)) = (end(Key::From).transpose(), end(Key::To).transpose()) else {
        return Ok(None);
    };
    let mut sources = vec![(Key::From, from?), (Key::To, to?)];
    for (key, name) in Key::ALL.into_iter().filter(|(key, _)| !matches!(key, Key::From | Key::To)) {
        sources.extend(names.find(&name.replace('_', ""))?.map(|at| (key, Columns::One(at))));
    }
    Ok(Some(sources))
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
