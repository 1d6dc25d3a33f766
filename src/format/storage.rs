//! Where the bytes of a table file live.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use bytes::Bytes;
use memmap2::{Mmap, MmapMut};

use super::container::{self, PREAMBLE};
use crate::error::{Error, Result};

/// Zeros that start on a page, so that the alignment of a file's sections holds in memory. It fails
/// where there is no virtual memory, as on wasm.
fn zeroed(length: usize) -> io::Result<MmapMut> {
    let pages = MmapMut::map_anon(length)?;
    // Filling fresh memory is mostly page faults. A kernel with no huge pages refuses this.
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    Ok(pages)
}

/// What `fill` makes of so many zeros, aligned where the system allows.
pub(super) fn filled(length: usize, fill: impl FnOnce(&mut [u8])) -> Bytes {
    if let Ok(mut pages) = zeroed(length) {
        fill(&mut pages);
        return Bytes::from_owner(pages);
    }
    let mut bytes = vec![0; length];
    fill(&mut bytes);
    bytes.into()
}

pub(crate) fn load(path: &Path) -> Result<Bytes> {
    load_from(open(path)?, path)
}

/// # Safety
///
/// Nothing may change the file in place while the result lives.
pub(crate) unsafe fn map(path: &Path) -> Result<Bytes> {
    let file = open(path)?;
    // A pipe cannot be mapped, and reading a folder gives the clearer error.
    if !file.metadata().is_ok_and(|found| found.is_file()) {
        return load_from(file, path);
    }
    // SAFETY: the caller keeps the file as it is.
    unsafe { Mmap::map(&file) }.map(Bytes::from_owner).map_err(|e| Error::io("map", path, &e))
}

fn load_from(file: File, path: &Path) -> Result<Bytes> {
    read(file).map_err(|cause| Error::io("read the table file", path, &cause))
}

/// Reads no more than the preamble states, so that a foreign file of any size costs nothing.
fn read(mut file: File) -> io::Result<Bytes> {
    let mut bytes = Vec::new();
    (&file).take(PREAMBLE as u64).read_to_end(&mut bytes)?;
    let Ok(stated) = container::check_preamble(&bytes) else { return Ok(bytes.into()) };
    let on_disk = file.metadata().map_or(0, |found| found.len());
    let expected = usize::try_from(stated.min(on_disk)).unwrap_or(usize::MAX);
    if on_disk == stated
        && expected >= PREAMBLE
        && let Ok(mut pages) = zeroed(expected)
    {
        pages[..PREAMBLE].copy_from_slice(&bytes);
        return match file.read_exact(&mut pages[PREAMBLE..]) {
            Err(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => {
                Err(io::Error::other("it shrank while it was read"))
            }
            read => read.map(|()| Bytes::from_owner(pages)),
        };
    }
    // A pipe, or a damaged file: only reading shows its length. The preamble is read already,
    // so this goes past the stated end and notices extra bytes.
    bytes.try_reserve_exact(expected)?;
    file.take(stated).read_to_end(&mut bytes)?;
    Ok(filled(bytes.len(), |aligned| aligned.copy_from_slice(&bytes)))
}

fn open(path: &Path) -> Result<File> {
    File::open(path).map_err(|cause| {
        let missing = io::Error::other("it is missing (no such file)");
        let worded = if cause.kind() == io::ErrorKind::NotFound { &missing } else { &cause };
        Error::io("open the table file", path, worded).caused_by(&cause)
    })
}

#[test]
fn loaded_and_filled_bytes_are_aligned() {
    let bytes = crate::Generator::new().table(crate::Piece::knight(), 8).generate().unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, &bytes).unwrap();
    for held in [load(file.path()).unwrap(), filled(bytes.len(), |to| to.copy_from_slice(&bytes))] {
        assert_eq!((&held[..], held.as_ptr().addr() % 64), (&bytes[..], 0));
    }
    for length in [0, 1, (2 << 20) + 1] {
        assert!(filled(length, |_| {}) == vec![0; length]);
    }
}
