//! Writing an output file whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;

/// Names of streams that are already open, which may lead to a regular file.
const OPEN_STREAMS: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];

/// Lets `write` fill a temporary file, which then takes the place of `path`. Pipes and devices
/// are written directly.
pub fn file(path: &Path, write: impl FnOnce(File) -> io::Result<()>) -> io::Result<()> {
    let old = match fs::metadata(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => None,
        found => Some(found?),
    };
    if let Some(old) = &old {
        // Opening also refuses a read-only file, which a rename would replace.
        let opened = File::options().append(true).open(path)?;
        if !old.is_file() || OPEN_STREAMS.iter().any(|stream| path.starts_with(stream)) {
            return write(opened);
        }
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    // Links in a circle have failed above.
    if let Ok(target) = fs::read_link(path) {
        return file(&folder.join(target), write);
    }
    // Unlike `tempfile_in`, this leaves the permissions of a new file to the umask.
    let staged =
        tempfile::Builder::new().prefix(".hoptable-").make_in(folder, |at| File::create_new(at))?;
    if let Some(old) = old {
        staged.as_file().set_permissions(old.permissions())?;
    }
    write(staged.as_file().try_clone()?)?;
    staged.as_file().sync_all()?;
    staged.persist(path)?;
    Ok(())
}
