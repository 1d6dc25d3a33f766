//! Writing a file so that readers see the old one or the new one, whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use crate::error::{Error, Result};

const PREFIX: &str = ".hoptable-";
const SUFFIX: &str = ".tmp";

/// A temporary file beside its destination. It is locked while its writer lives, which is how a
/// later writer tells it from the litter of one that was killed.
pub(crate) struct Staged {
    file: File,
    path: PathBuf,
    destination: PathBuf,
}

impl Staged {
    /// Call this before long work: it fails at once where the file could never be written.
    pub fn create(destination: &Path) -> Result<Self> {
        Self::try_create(destination).map_err(|cause| Error::io("write", destination, &cause))
    }

    fn try_create(destination: &Path) -> io::Result<Self> {
        static COUNTER: AtomicU64 = AtomicU64::new(0);
        let destination = behind_links(destination)?;
        if fs::metadata(&destination).is_ok_and(|found| !found.is_file()) {
            return Err(io::Error::other("it exists and is not a regular file"));
        }
        let folder = folder_of(&destination);
        sweep(folder);
        loop {
            let count = COUNTER.fetch_add(1, Ordering::Relaxed);
            let path = folder.join(format!("{PREFIX}{}-{count}{SUFFIX}", std::process::id()));
            let file = match File::create_new(&path) {
                Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => continue,
                other => other?,
            };
            // Where the file system has no locks, nothing is swept either.
            let _ = file.lock();
            // Another writer's sweep may have come between creating and locking.
            if path.try_exists()? {
                return Ok(Self { file, path, destination });
            }
        }
    }

    /// Puts the bytes in the destination's place, durably.
    pub fn publish(mut self, bytes: &[u8]) -> Result<()> {
        self.try_publish(bytes).map_err(|cause| Error::io("write", &self.destination, &cause))
    }

    fn try_publish(&mut self, bytes: &[u8]) -> io::Result<()> {
        if let Ok(old) = fs::metadata(&self.destination) {
            self.file.set_permissions(old.permissions())?;
        }
        self.file.write_all(bytes)?;
        self.file.sync_all()?;
        fs::rename(&self.path, &self.destination)?;
        if cfg!(unix) {
            File::open(folder_of(&self.destination))?.sync_all()?;
        }
        Ok(())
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
