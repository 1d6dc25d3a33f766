//! The files that options name.

use std::borrow::Cow;
use std::io::{self, Read};
use std::path::Path;

use hoptable::internal::{
    Notation, WrittenSquare, open_file, parse_squares, read_squares, read_text,
};
use hoptable::{Result, Tables};

/// The squares of all `--blocked` options.
pub fn read_blocked(lists: &[String], notation: Notation) -> Result<Vec<WrittenSquare>> {
    let mut blocked = Vec::new();
    for list in lists {
        let is_file = list.starts_with('@');
        let named = |error: hoptable::Error| if is_file { error } else { error.at("--blocked") };
        blocked.extend(read_list(list, notation).map_err(named)?);
    }
    Ok(blocked)
}

/// The squares of a list, or of the file that it names after an `@`.
pub fn read_list(list: &str, notation: Notation) -> Result<Vec<WrittenSquare>> {
    match list.strip_prefix('@') {
        Some(path) => read_text(path.as_ref(), |text| read_squares(text, notation)),
        None => parse_squares(list),
    }
}

/// The files that `--blocked` options name.
pub fn blocked_files(lists: &[String]) -> impl Iterator<Item = &Path> {
    lists.iter().filter_map(|list| list.strip_prefix('@')).map(Path::new)
}

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// A file, or standard input for `-`.
pub fn open_input(path: &Path) -> Result<Box<dyn Read + Send>> {
    Ok(if is_standard_input(path) { Box::new(io::stdin()) } else { Box::new(open_file(path)?) })
}

/// What errors call it.
pub fn input_name(path: &Path) -> Cow<'_, str> {
    if is_standard_input(path) { "standard input".into() } else { path.to_string_lossy() }
}

/// Maps a table file, which opens it sooner, or loads it, so that no change to the file matters.
pub fn open_tables(path: &Path, mmap: bool) -> Result<Tables> {
    if mmap { crate::mapped::open(path) } else { Tables::load(path) }
}

/// Whether the path names an open descriptor, as `/dev/stdout` does, even one of a regular file.
/// The path could be opened, so its links end.
pub fn is_open_stream(path: &Path) -> bool {
    let folder = path.with_file_name(".").canonicalize();
    folder.is_ok_and(|folder| lists_descriptors(&folder))
        || std::fs::read_link(path).is_ok_and(|target| is_open_stream(&path.with_file_name(target)))
}

/// For a folder with no link in its path. On Linux, `/dev/fd` leads to `/proc/PID/fd`.
fn lists_descriptors(folder: &Path) -> bool {
    folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd")
}
