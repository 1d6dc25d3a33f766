//! Writing a file so that readers see the old one or the new one, whole. A file that is read-only, or
//! that the job has read, is never replaced.

use std::fs::{self, File};
use std::io::{self, Write};
#[cfg(unix)]
use std::os::{fd::AsFd, unix::fs::MetadataExt};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use super::access::{check_writable, copy_access, private};
use crate::error::{Error, ErrorKind, Result};

const PREFIX: &str = ".hoptable-";
const SUFFIX: &str = ".tmp";

/// Writes the bytes that `make` gives. A file that could never be written fails before that work.
pub(crate) fn publish(path: &Path, make: impl FnOnce() -> Result<Vec<u8>>) -> Result<()> {
    let failed = |cause: io::Error| match cause.downcast::<Error>() {
        Ok(worded) => worded.at(format_args!("cannot write {}", path.display())),
        Err(cause) => Error::io("write", path, &cause),
    };
    let staged = Staged::create(path).map_err(failed)?;
    staged.file().write_all(&make()?).map_err(failed)?;
    staged.commit().map_err(failed)
}

/// The files that a job reads, which its output must not replace. They are known by identity, so
/// no link or other spelling of a path hides one.
#[derive(Clone, Debug, Default)]
pub struct Inputs(Vec<(String, Identity)>);

impl Inputs {
    /// Adds the file at this path, if there is one.
    pub fn add(&mut self, path: &Path) {
        self.0.extend(identity(path).map(|found| (path.display().to_string(), found)));
    }

    /// Adds the file that standard input comes from, where the system tells which that is.
    pub fn add_standard_input(&mut self) {
        self.0.extend(identity_of_standard_input().map(|found| ("standard input".into(), found)));
    }

    /// Refuses a destination that is one of these files. A terminal or a pipe has nothing to lose.
    pub fn protect_from(&self, destination: &Path) -> Result<()> {
        let written = identity(destination).filter(|_| destination.is_file());
        match self.0.iter().find(|(_, read)| Some(read) == written.as_ref()) {
            Some((name, _)) => Err(Error::input(format!(
                "cannot write {}: it is read as {name} and would be lost; write to another file",
                destination.display()
            ))),
            None => Ok(()),
        }
    }
}

/// A file's device and inode.
#[cfg(unix)]
type Identity = (u64, u64);

#[cfg(unix)]
fn identity(path: &Path) -> Option<Identity> {
    fs::metadata(path).ok().map(|file| (file.dev(), file.ino()))
}

#[cfg(unix)]
fn identity_of_standard_input() -> Option<Identity> {
    let file = File::from(io::stdin().as_fd().try_clone_to_owned().ok()?);
    file.metadata().ok().map(|file| (file.dev(), file.ino()))
}

/// A file's path, with no link in it.
#[cfg(not(unix))]
type Identity = PathBuf;

#[cfg(not(unix))]
fn identity(path: &Path) -> Option<Identity> {
    path.canonicalize().ok()
}

#[cfg(not(unix))]
fn identity_of_standard_input() -> Option<Identity> {
    None
}

/// A temporary file beside its destination. It is locked while its writer lives, which is how a
/// later writer tells it from the litter of one that was killed.
pub struct Staged {
    file: File,
    path: PathBuf,
    destination: PathBuf,
}

impl Staged {
    /// An empty file, with the owner, permissions and ACL of the one that it is to replace.
    pub fn create(destination: &Path) -> io::Result<Self> {
        static COUNTER: AtomicU64 = AtomicU64::new(0);
        let destination = behind_links(destination)?;
        let old = fs::metadata(&destination).ok();
        if let Some(old) = &old {
            if !old.is_file() {
                return Err(io::Error::other("it exists and is not a regular file"));
            }
            check_writable(&destination, old)?;
        }
        let folder = folder_of(&destination);
        sweep(folder);
        let mut options = if old.is_some() { private() } else { File::options() };
        options.read(true).write(true).create_new(true);
        loop {
            let count = COUNTER.fetch_add(1, Ordering::Relaxed);
            let path = folder.join(format!("{PREFIX}{}-{count}{SUFFIX}", std::process::id()));
            let file = match options.open(&path) {
                Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => continue,
                Err(cause) => {
                    let message = format!("cannot make a file in {}: {cause}", folder.display());
                    // An `io::Error` holds a message or the system's number, and ours holds both.
                    let worded = Error::new(ErrorKind::Io, message).caused_by(&cause);
                    return Err(io::Error::new(cause.kind(), worded));
                }
                Ok(file) => file,
            };
            // Where the file system has no locks, nothing is swept either.
            let _ = file.lock();
            // Another writer's sweep may have come between creating and locking.
            if path.try_exists()? {
                let staged = Self { file, path, destination };
                old.map_or(Ok(()), |old| copy_access(&staged.destination, &old, &staged.file))?;
                return Ok(staged);
            }
        }
    }

    /// Where to write.
    pub fn file(&self) -> &File {
        &self.file
    }

    /// Puts what was written in the destination's place, durably.
    pub fn commit(self) -> io::Result<()> {
        use io::ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
        self.file.sync_all()?;
        fs::rename(&self.path, &self.destination)?;
        match File::open(folder_of(&self.destination)).and_then(|folder| folder.sync_all()) {
            // Windows, some network drives and a folder that cannot be listed allow no such sync.
            Err(cause) if matches!(cause.kind(), InvalidInput | PermissionDenied | Unsupported) => {
                Ok(())
            }
            synced => synced,
        }
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        // After a rename there is nothing here to remove.
        let _ = fs::remove_file(&self.path);
    }
}

/// The file that a link points to, whether or not it exists yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..40 {
        match fs::read_link(&path) {
            Ok(target) => path = folder_of(&path).join(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("its symbolic links go in a circle"))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Removes the temporary files of writers that are gone. Failing to is no reason to stop.
fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let ours = name.to_str().is_some_and(|n| n.starts_with(PREFIX) && n.ends_with(SUFFIX));
        if ours
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}
