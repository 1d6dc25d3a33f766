//! Where the bytes of a table file live.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Deref;
use std::path::Path;

use memmap2::Mmap;

use crate::error::{Error, Result};
use crate::format::container::{self, PREAMBLE};

/// Bytes that neither move nor change while this value lives.
pub(crate) enum Storage {
    Memory(Cow<'static, [u8]>),
    Mapped(Mmap),
}

impl Storage {
    pub fn load(path: &Path) -> Result<Self> {
        Self::read(open(path)?, path)
    }

    /// # Safety
    ///
    /// Nothing may change the file in place while the result lives.
    pub unsafe fn map(path: &Path) -> Result<Self> {
        let file = open(path)?;
        // A pipe cannot be mapped, and reading a folder gives the clearer error.
        if !file.metadata().is_ok_and(|found| found.is_file()) {
            return Self::read(file, path);
        }
        // SAFETY: the caller keeps the file as it is.
        unsafe { Mmap::map(&file) }.map(Self::Mapped).map_err(|e| Error::io("map", path, &e))
    }

    /// Reads no more than the preamble states, so that a foreign file of any size costs nothing.
    fn read(file: File, path: &Path) -> Result<Self> {
        let failed = |cause: io::Error| Error::io("read the table file", path, &cause);
        let mut bytes = Vec::new();
        (&file).take(PREAMBLE as u64).read_to_end(&mut bytes).map_err(failed)?;
        if let Ok(stated) = container::check_preamble(&bytes) {
            let on_disk = file.metadata().map_or(0, |found| found.len());
            let expected = usize::try_from(stated.min(on_disk)).unwrap_or(usize::MAX);
            bytes.try_reserve_exact(expected).map_err(|cause| failed(cause.into()))?;
            // The preamble is read already, so this goes past the end and notices extra bytes.
            file.take(stated).read_to_end(&mut bytes).map_err(failed)?;
        }
        Ok(Self::Memory(bytes.into()))
    }
}

fn open(path: &Path) -> Result<File> {
    File::open(path).map_err(|cause| {
        let missing = io::Error::other("it is missing (no such file)");
        let worded = if cause.kind() == io::ErrorKind::NotFound { &missing } else { &cause };
        Error::io("open the table file", path, worded).caused_by(&cause)
    })
}

impl Deref for Storage {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Memory(bytes) => bytes,
            Self::Mapped(bytes) => bytes,
        }
    }
}
