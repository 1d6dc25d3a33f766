//! The names by which queries call their map, where there is only one map to be on.

use std::path::Path;
use std::sync::OnceLock;

use crate::error::{Error, Result, quoted};

/// Refuses the queries that were meant for another map. Folders are no part of a name.
#[derive(Default)]
pub(super) struct MapName {
    /// What the first query called a map that has no name of its own.
    first: OnceLock<String>,
}

impl MapName {
    /// `files` are the names of the file that the map was read from. A query may leave out their
    /// extension. If there are none, queries need only agree with each other.
    pub fn check(&self, named: &str, files: &[String]) -> Result<()> {
        let name = named.trim().rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or(named);
        let is_named =
            |file: &String| file == name || Path::new(file).file_stem() == Some(name.as_ref());
        let disagreement = match files.first() {
            Some(_) if files.iter().any(is_named) => return Ok(()),
            Some(file) => format!(
                "the one given is {}: give the map that it names, or make the names agree",
                quoted(file)
            ),
            None => match self.first.get_or_init(|| name.to_owned()) {
                first if first == name => return Ok(()),
                first => format!(
                    "an earlier one names {}: give each map's lines a batch of their own",
                    quoted(first)
                ),
            },
        };
        Err(Error::input(format!("the query names the map {}, but {disagreement}", quoted(name))))
    }
}
