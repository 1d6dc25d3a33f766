//! Opening the text files that a user names.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use crate::error::{Error, Result};
use crate::model::map::Map;
use crate::text::decode::decoded;
use crate::text::map::read_map;

/// Reads a map file in any encoding.
pub fn open_map(path: &Path) -> Result<Map> {
    read_text(path, |text| read_map(text))
}

/// Parses a file in any encoding as UTF-8, and names the file in any error.
pub fn read_text<T>(path: &Path, parse: impl FnOnce(&mut dyn BufRead) -> Result<T>) -> Result<T> {
    let text = File::open(path).and_then(decoded).map_err(|e| Error::io("read", path, &e))?;
    parse(&mut BufReader::with_capacity(1 << 16, text)).map_err(|error| error.at(path.display()))
}
