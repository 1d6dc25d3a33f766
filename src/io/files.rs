//! Opening the files that a user names.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use crate::error::{Error, Result};
use crate::io::decode::decoded;
use crate::io::map::file::MapFile;
use crate::io::map::legend::Legend;
use crate::model::map::Map;

impl Legend {
    /// Reads the map in a file, as [`Legend::read`] does.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Map> {
        let path = path.as_ref();
        self.read(open_file(path)?).map_err(|error| error.at(path.display()))
    }
}

impl MapFile {
    /// Parses a file in any form.
    pub fn from_path(path: &Path, legend: &Legend) -> Result<Self> {
        Self::read(open_file(path)?, Some(&path.to_string_lossy()), legend)
    }
}

/// Opens a file to read, and names it in any error.
pub fn open_file(path: &Path) -> Result<File> {
    File::open(path).map_err(|cause| Error::io("read", path, &cause))
}

/// Parses a file in any encoding as UTF-8, and names the file in any error.
pub fn read_text<T>(path: &Path, parse: impl FnOnce(&mut dyn BufRead) -> Result<T>) -> Result<T> {
    let text = File::open(path).and_then(decoded).map_err(|e| Error::io("read", path, &e))?;
    parse(&mut BufReader::with_capacity(1 << 16, text)).map_err(|error| error.at(path.display()))
}
