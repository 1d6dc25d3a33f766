//! Opening the files that a user names.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use crate::error::{Error, Result};
use crate::io::decode::decode;
use crate::io::map::file::MapFile;
use crate::io::map::legend::Legend;
use crate::io::map::ros::image_of;
use crate::io::publish::Inputs;
use crate::model::map::Map;

impl Legend {
    /// Reads the map in a file, as [`Legend::read`] does, or a ROS map from its `.yaml` file.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Map> {
        MapFile::from_path(path.as_ref())?.map(self, &[])
    }
}

impl MapFile {
    /// Parses a file in any form.
    pub fn from_path(path: &Path) -> Result<Self> {
        if let Some(file) = Self::from_ros(path)? {
            return Ok(file);
        }
        Self::read(open_file(path)?, Some(&path.to_string_lossy()))
    }
}

impl Inputs {
    /// Adds a file, and the image that it names if it is a ROS map's YAML.
    pub fn add_with_image(&mut self, path: &Path) {
        self.add(path);
        if let Some(image) = image_of(path) {
            self.add(&image);
        }
    }
}

/// Opens a file to read, and names it in any error.
pub fn open_file(path: &Path) -> Result<File> {
    File::open(path).map_err(|cause| Error::io("read", path, &cause))
}

/// Parses a file in any encoding as UTF-8, and names the file in any error.
pub fn read_text<T>(path: &Path, parse: impl FnOnce(&mut dyn BufRead) -> Result<T>) -> Result<T> {
    let text = File::open(path).and_then(decode).map_err(|e| Error::io("read", path, &e))?;
    parse(&mut BufReader::with_capacity(1 << 16, text)).map_err(|error| error.at(path.display()))
}
