//! Writing an output file whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;

use hoptable::internal::Staged;

/// Names of streams that are already open, which may lead to a regular file.
const OPEN_STREAMS: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];

/// Lets `write` fill a temporary file, which then takes the place of `path`. Pipes and devices
/// are written directly.
pub fn file(path: &Path, write: impl FnOnce(File) -> io::Result<()>) -> io::Result<()> {
    // Opening also refuses a read-only file, which a rename would replace.
    match File::options().append(true).open(path) {
        Ok(old) if !old.metadata()?.is_file() || is_open_stream(path) => return write(old),
        Err(cause) if cause.kind() != ErrorKind::NotFound => return Err(cause),
        _ => {}
    }
    let staged = Staged::create(path)?;
    write(staged.file().try_clone()?)?;
    staged.commit()
}

/// For a path that could be opened, whose links therefore end.
fn is_open_stream(path: &Path) -> bool {
    OPEN_STREAMS.iter().any(|stream| path.starts_with(stream))
        || fs::read_link(path).is_ok_and(|target| is_open_stream(&path.with_file_name(target)))
}
