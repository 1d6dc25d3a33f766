//! CSV with a header.

use csv::{ReaderBuilder, StringRecord};
use hoptable::Result;

use crate::query::{Request, bad};

pub struct Sheet {
    delimiter: u8,
    names: Vec<String>,
}

impl Sheet {
    /// The sheet that this line heads, if it names a start and a target.
    pub fn headed_by(line: &[u8]) -> Option<Self> {
        // With CR line endings the whole file is one line, whose rows must not pass for a header.
        if line.trim_ascii().contains(&b'\r') {
            return None;
        }
        b",;\t".iter().find_map(|&delimiter| {
            let mut sheet = Self { delimiter, names: Vec::new() };
            let name = |cell: &str| {
                cell.trim()
                    .to_lowercase()
                    .replace([' ', '-'], "_")
                    .replace("_x", "_col")
                    .replace("_y", "_row")
            };
            sheet.names = sheet.cells(line).iter().map(name).collect();
            let has = |name: String| sheet.names.contains(&name);
            let gives = |end: &str| {
                has(end.into()) || has(format!("{end}_row")) && has(format!("{end}_col"))
            };
            (!line.starts_with(b"#") && gives("from") && gives("to")).then_some(sheet)
        })
    }

    fn cells(&self, row: &[u8]) -> StringRecord {
        let reader =
            ReaderBuilder::new().has_headers(false).delimiter(self.delimiter).from_reader(row);
        let record = reader.into_byte_records().flatten().next();
        StringRecord::from_byte_record_lossy(record.unwrap_or_default())
    }

    /// Whether the row's last line ends inside a quoted cell.
    pub fn is_open(&self, line: &[u8], mut quoted: bool) -> bool {
        let mut may_open = true;
        for &byte in line {
            let toggles = byte == b'"' && (quoted || may_open);
            quoted ^= toggles;
            may_open = toggles || byte == self.delimiter;
        }
        quoted
    }

    /// The query in a row, or `None` for an empty row or a comment.
    pub fn request(&self, row: &[u8], xy: bool) -> Result<Option<Request>> {
        let cells = self.cells(row);
        let blank = |skip| cells.iter().skip(skip).all(|cell| cell.trim().is_empty());
        if blank(0) || row.starts_with(b"#") && cells.len() < self.names.len() {
            return Ok(None);
        }
        if !blank(self.names.len()) {
            return Err(bad("the row has more cells than the header: quote cells such as \"0,0\""));
        }
        let cell = |name: &str| cells.get(self.names.iter().position(|known| known == name)?);
        let field = |name: &str| {
            cell(name).map(str::to_owned).or_else(|| {
                let (row, col) = (cell(&format!("{name}_row"))?, cell(&format!("{name}_col"))?);
                Some(if xy { format!("{col},{row}") } else { format!("{row},{col}") })
            })
        };
        Request::from_fields(field).map(Some)
    }

    /// The row with one more cell, and with nothing that a spreadsheet would run as a formula.
    pub fn extended(&self, row: &[u8], last: &str) -> Vec<u8> {
        let inert = |cell: &str| {
            let number = cell.trim().parse::<f64>().is_ok_and(f64::is_finite);
            let runs = !number
                && (cell.starts_with(['\t', '\r'])
                    || cell.trim_start().starts_with(['=', '+', '-', '@']));
            format!("{}{cell}", if runs { "'" } else { "" })
        };
        let mut cells: Vec<_> = self.cells(row).iter().map(inert).collect();
        cells.resize(cells.len().max(self.names.len()), String::new());
        cells.insert(self.names.len(), last.into());
        let mut writer =
            csv::WriterBuilder::new().delimiter(self.delimiter).from_writer(Vec::new());
        // Writing to memory cannot fail.
        _ = writer.write_record(cells);
        writer.into_inner().unwrap_or_default()
    }
}
