//! Where the bytes of a table file live.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Deref;
use std::path::Path;

use memmap2::{Mmap, MmapMut};

use crate::error::{Error, Result};
use crate::format::container::{self, PREAMBLE};

/// Bytes that neither move nor change while this value lives.
pub(crate) enum Storage {
    Memory(Cow<'static, [u8]>),
    /// From [`Storage::zeroed`], and filled since.
    Pages(MmapMut),
    Mapped(Mmap),
}

impl Storage {
    /// Zeros to fill and then keep as [`Storage::Pages`]. They start on a page, so the alignment of
    /// a file's sections holds in memory. It fails where there is no virtual memory, as on wasm.
    pub fn zeroed(length: usize) -> io::Result<MmapMut> {
        let pages = MmapMut::map_anon(length)?;
        // Filling fresh memory is mostly page faults. A kernel with no huge pages refuses this.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        Ok(pages)
    }

    pub fn load(path: &Path) -> Result<Self> {
        Self::load_from(open(path)?, path)
    }

    /// # Safety
    ///
    /// Nothing may change the file in place while the result lives.
    pub unsafe fn map(path: &Path) -> Result<Self> {
        let file = open(path)?;
        // A pipe cannot be mapped, and reading a folder gives the clearer error.
        if !file.metadata().is_ok_and(|found| found.is_file()) {
            return Self::load_from(file, path);
        }
        // SAFETY: the caller keeps the file as it is.
        unsafe { Mmap::map(&file) }.map(Self::Mapped).map_err(|e| Error::io("map", path, &e))
    }

    fn load_from(file: File, path: &Path) -> Result<Self> {
        Self::read(file).map_err(|cause| Error::io("read the table file", path, &cause))
    }

    /// Reads no more than the preamble states, so that a foreign file of any size costs nothing.
    fn read(mut file: File) -> io::Result<Self> {
        let mut bytes = Vec::new();
        (&file).take(PREAMBLE as u64).read_to_end(&mut bytes)?;
        let Ok(stated) = container::check_preamble(&bytes) else {
            return Ok(Self::Memory(bytes.into()));
        };
        let on_disk = file.metadata().map_or(0, |found| found.len());
        let expected = usize::try_from(stated.min(on_disk)).unwrap_or(usize::MAX);
        if on_disk == stated
            && expected >= PREAMBLE
            && let Ok(mut pages) = Self::zeroed(expected)
        {
            pages[..PREAMBLE].copy_from_slice(&bytes);
            return match file.read_exact(&mut pages[PREAMBLE..]) {
                Err(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => {
                    Err(io::Error::other("it shrank while it was read"))
                }
                read => read.map(|()| Self::Pages(pages)),
            };
        }
        // A pipe, or a damaged file: only reading shows its length. The preamble is read already,
        // so this goes past the stated end and notices extra bytes.
        bytes.try_reserve_exact(expected)?;
        file.take(stated).read_to_end(&mut bytes)?;
        Ok(Self::aligned(bytes))
    }

    fn aligned(bytes: Vec<u8>) -> Self {
        let Ok(mut pages) = Self::zeroed(bytes.len()) else { return Self::Memory(bytes.into()) };
        pages.copy_from_slice(&bytes);
        Self::Pages(pages)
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
            Self::Pages(bytes) => bytes,
            Self::Mapped(bytes) => bytes,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Storage;
    use crate::generate::generator::Generator;
    use crate::model::piece::Piece;

    #[test]
    fn loaded_and_zeroed_bytes_are_aligned() {
        let bytes = Generator::new().table(Piece::knight(), 8).generate().unwrap();
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, &bytes).unwrap();
        for storage in [Storage::load(file.path()).unwrap(), Storage::aligned(bytes.clone())] {
            assert_eq!((&storage[..], storage.as_ptr().addr() % 64), (&bytes[..], 0));
        }
        for length in [0, 1, (2 << 20) + 1] {
            let zeros = Storage::zeroed(length).unwrap();
            assert!(zeros[..] == vec![0; length] && zeros.as_ptr().addr().is_multiple_of(64));
        }
    }
}
