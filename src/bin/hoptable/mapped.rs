//! The table file that a command has mapped. If it changes in place, as under `cp`, any answer may
//! be wrong, so all output passes a check that it has not.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, SystemTime};

use hoptable::internal::is_intact;
use hoptable::{Error, ErrorKind, Result, Tables};

use crate::notes;

/// The coarsest clock of a file system. A file that changed more recently than this may change
/// again and keep its times.
const CLOCK_TICK: Duration = Duration::from_secs(2);

/// A command maps at most one file.
static MAPPED: OnceLock<Mapped> = OnceLock::new();

struct Mapped {
    /// Kept open, because another file may rightly take its path.
    file: File,
    tables: Tables,
    checksum: u32,
    opened: Stamp,
    /// The stamp with which its bytes are known to be right.
    trusted: Mutex<Option<Stamp>>,
    complaint: String,
}

#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    length: u64,
    written: Option<SystemTime>,
    /// Unlike `written`, this cannot be set back. But a rename or a `chmod` moves it too.
    touched: Option<SystemTime>,
}

impl Stamp {
    fn of(file: &Metadata) -> Self {
        Self { length: file.len(), written: file.modified().ok(), touched: touched(file) }
    }

    fn is_settled(&self) -> bool {
        self.touched.is_some_and(|time| time.elapsed().is_ok_and(|age| age > CLOCK_TICK))
    }
}

/// Maps a table file and watches it. One that cannot be watched, such as a pipe, is loaded.
pub fn open(path: &Path) -> Result<Tables> {
    let file = if path.is_file() && MAPPED.get().is_none() { File::open(path).ok() } else { None };
    let Some((found, file)) = file.and_then(|file| Some((file.metadata().ok()?, file))) else {
        return Tables::load(path);
    };
    let opened = Stamp::of(&found);
    let trusted = Mutex::new(opened.is_settled().then_some(opened));
    let complaint = format!(
        "{}: the table file changed while it was in use: run the command again, and replace such \
         a file with mv, not cp",
        path.display()
    );
    #[cfg(unix)]
    bus_error::exit_with(&complaint);
    // SAFETY: nothing can keep another program from writing into the file. If one does, `check`
    // holds back what was read, and a read past the file's new end stops the program.
    let tables = unsafe { Tables::map(path) };
    if !fs::metadata(path).is_ok_and(|now| Stamp::of(&now) == opened) {
        // What was mapped may not be the file that would be watched.
        return Tables::load(path);
    }
    let tables = tables?;
    let checksum = tables.checksum();
    _ = MAPPED.set(Mapped { file, tables: tables.clone(), checksum, opened, trusted, complaint });
    explain_panics();
    Ok(tables)
}

/// Fails if a mapped file has changed since it was opened.
pub fn check() -> Result<()> {
    match MAPPED.get() {
        Some(mapped) if !mapped.is_unchanged() => {
            Err(Error::new(ErrorKind::Table, mapped.complaint.clone()))
        }
        _ => Ok(()),
    }
}

impl Mapped {
    fn is_unchanged(&self) -> bool {
        let Ok(now) = self.file.metadata().map(|found| Stamp::of(&found)) else { return false };
        if (now.length, now.written) != (self.opened.length, self.opened.written) {
            return false;
        }
        let trusted = || self.trusted.lock().unwrap_or_else(PoisonError::into_inner);
        if *trusted() == Some(now) {
            return true;
        }
        // The times leave it open, so the bytes decide.
        let is_same = self.tables.checksum() == self.checksum && is_intact(&self.tables);
        *trusted() = is_same.then_some(now);
        is_same
    }
}

/// A writer that lets nothing through once [`check`] fails.
pub struct Checked<W>(pub W);

impl<W: Write> Write for Checked<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        check().map_err(io::Error::other)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Bytes that changed after they were validated may send a lookup out of bounds.
fn explain_panics() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| match check() {
        Ok(()) => usual(panic),
        Err(error) => {
            notes::note(format_args!("error: {error}"));
            std::process::exit(1);
        }
    }));
}

#[cfg(unix)]
fn touched(file: &Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;

    let age = Duration::new(file.ctime().try_into().ok()?, file.ctime_nsec().try_into().ok()?);
    SystemTime::UNIX_EPOCH.checked_add(age)
}

#[cfg(not(unix))]
fn touched(file: &Metadata) -> Option<SystemTime> {
    file.modified().ok()
}

/// Reading a mapped file past its end raises SIGBUS.
#[cfg(unix)]
mod bus_error {
    use std::sync::OnceLock;

    static MESSAGE: OnceLock<String> = OnceLock::new();

    pub fn exit_with(complaint: &str) {
        MESSAGE.get_or_init(|| format!("error: {complaint}\n"));
        let handler: extern "C" fn(libc::c_int) = report;
        // SAFETY: the handler neither locks, allocates nor returns.
        unsafe { libc::signal(libc::SIGBUS, handler as libc::sighandler_t) };
    }

    extern "C" fn report(_signal: libc::c_int) {
        let message = MESSAGE.get().map_or("", String::as_str);
        // SAFETY: both calls are async-signal-safe, and the message is never freed.
        unsafe {
            libc::write(libc::STDERR_FILENO, message.as_ptr().cast(), message.len());
            libc::_exit(1);
        }
    }
}
