//! The frame of a table file: preamble, checksums, and the list of sections.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::wire::{self, ALIGNMENT};
use crate::error::{Error, ErrorKind, Result};

pub(crate) const VERSION: u32 = 1;

const MAGIC: [u8; 8] = *b"\x89HOPTAB\n";
const VERSION_AT: usize = 8;
const HEADER_LENGTH_AT: usize = 12;
const FILE_LENGTH_AT: usize = 16;
const BODY_CHECKSUM_AT: usize = 24;
const PREAMBLE_CHECKSUM_AT: usize = 28;
pub(crate) const PREAMBLE: usize = 32;

/// The most tables in one file.
pub(crate) const MAX_TABLES: usize = 256;

/// A rider's table may take two sections.
const MAX_SECTIONS: usize = 2 * MAX_TABLES;

/// A section of `N` arrays that is yet to be written.
pub(crate) struct Draft<const N: usize> {
    pub kind: u32,
    pub description: Vec<u8>,
    /// The bytes of each array.
    pub lengths: [u64; N],
}

/// A section of a file whose frame is valid.
pub(crate) struct Section {
    pub kind: u32,
    pub description: Vec<u8>,
    pub bytes: Range<usize>,
}

#[derive(Serialize, Deserialize)]
struct WireSection {
    kind: u32,
    offset: u64,
    length: u64,
    description: Vec<u8>,
}

/// Lays out a file, lets `fill` write the zeroed arrays of each section in place, and seals the whole.
pub(crate) fn assemble<const N: usize>(
    drafts: Vec<Draft<N>>,
    mut fill: impl FnMut(usize, [&mut [u8]; N]),
) -> Vec<u8> {
    let (mut sections, mut arrays) = (Vec::new(), Vec::new());
    for Draft { kind, description, lengths } in drafts {
        let (ranges, length) = wire::place(0, lengths).expect("limits bound the arrays");
        sections.push(WireSection { kind, offset: 0, length: length as u64, description });
        arrays.push(ranges);
    }
    // Integers have a fixed width, so the offsets do not change the header's length.
    let header_length = wire::encode(&sections).len();
    let mut end = (PREAMBLE + header_length).next_multiple_of(ALIGNMENT) as u64;
    for section in &mut sections {
        section.offset = end;
        end += section.length;
    }

    let mut file = vec![0; end as usize];
    put(&mut file, PREAMBLE, &wire::encode(&sections));
    for (index, (section, ranges)) in sections.iter().zip(arrays).enumerate() {
        let bytes = &mut file[section.offset as usize..];
        fill(index, bytes.get_disjoint_mut(ranges).expect("the arrays follow one another"));
    }
    put(&mut file, 0, &MAGIC);
    put(&mut file, VERSION_AT, &VERSION.to_le_bytes());
    put(&mut file, HEADER_LENGTH_AT, &(header_length as u32).to_le_bytes());
    put(&mut file, FILE_LENGTH_AT, &end.to_le_bytes());
    let body = crc32fast::hash(&file[PREAMBLE..]);
    put(&mut file, BODY_CHECKSUM_AT, &body.to_le_bytes());
    let preamble = preamble_checksum(&file);
    put(&mut file, PREAMBLE_CHECKSUM_AT, &preamble.to_le_bytes());
    file
}

/// Checks the frame and every byte's checksum, and lists the sections.
pub(crate) fn open(file: &[u8]) -> Result<Vec<Section>> {
    check_length(check_preamble(file)?, file.len() as u64)?;
    let (stored, found) = (checksum(file), crc32fast::hash(&file[PREAMBLE..]));
    if stored != found {
        return Err(Error::damaged(format_args!(
            "checksum mismatch (stored {stored:08x}, computed {found:08x})"
        )));
    }

    let header = file[PREAMBLE..]
        .get(..u32_at(file, HEADER_LENGTH_AT) as usize)
        .ok_or_else(|| Error::damaged("its header runs past its end"))?;
    let listed: Vec<WireSection> = wire::decode(header)?;
    if !(1..=MAX_SECTIONS).contains(&listed.len()) {
        return Err(Error::damaged(format_args!("it lists {} sections", listed.len())));
    }
    let misplaced = || Error::damaged("its sections do not follow one another to its end");
    let mut at = (PREAMBLE + header.len()).next_multiple_of(ALIGNMENT);
    let mut sections = Vec::with_capacity(listed.len());
    for WireSection { kind, offset, length, description } in listed {
        let end = offset.checked_add(length).filter(|&end| end <= file.len() as u64);
        let end = end.filter(|_| offset == at as u64).ok_or_else(misplaced)? as usize;
        sections.push(Section { kind, description, bytes: at..end });
        at = end;
    }
    if at == file.len() { Ok(sections) } else { Err(misplaced()) }
}

/// Checks the first [`PREAMBLE`] bytes, and gives the length that they state for the file.
pub(crate) fn check_preamble(file: &[u8]) -> Result<u64> {
    let refuse = |message: String| Err(Error::new(ErrorKind::Table, message));
    if file.is_empty() {
        return refuse("the table file is empty".into());
    }
    let sealed =
        file.len() >= PREAMBLE && preamble_checksum(file) == u32_at(file, PREAMBLE_CHECKSUM_AT);
    if !MAGIC.starts_with(&file[..file.len().min(MAGIC.len())]) {
        return if sealed {
            Err(Error::damaged("checksum mismatch in its magic number"))
        } else {
            refuse("not a hoptable table file: it does not start with the magic number".into())
        };
    }
    if file.len() < PREAMBLE {
        return refuse(format!("the table file is truncated: it has only {} bytes", file.len()));
    }
    match u32_at(file, VERSION_AT) {
        VERSION if sealed => Ok(u64::from_le_bytes(array_at(file, FILE_LENGTH_AT))),
        newer if newer > VERSION && sealed => refuse(format!(
            "the table file has format version {newer} and this hoptable reads version \
             {VERSION}: upgrade hoptable"
        )),
        newer if newer > VERSION => refuse(format!(
            "the table file is damaged (checksum mismatch in its first bytes), or it has the \
             newer format version {newer}: generate it again, or upgrade hoptable"
        )),
        _ if sealed => Err(Error::damaged("there is no format version 0")),
        _ => Err(Error::damaged("checksum mismatch in its first bytes")),
    }
}

fn check_length(stated: u64, found: u64) -> Result<()> {
    if found < stated {
        let message = format!("the table file is truncated: it has {found} of {stated} bytes");
        Err(Error::new(ErrorKind::Table, message))
    } else if found > stated {
        Err(Error::damaged(format_args!("it goes on past its stated {stated} bytes")))
    } else {
        Ok(())
    }
}

/// The stored checksum of everything after the preamble.
pub(crate) fn checksum(file: &[u8]) -> u32 {
    u32_at(file, BODY_CHECKSUM_AT)
}

pub(crate) fn unknown_kind(kind: u32) -> Error {
    let message =
        format!("the table file has a section of the newer kind {kind}: upgrade hoptable");
    Error::new(ErrorKind::Table, message)
}

/// Hashes the true magic in place of the stored one, which tells a damaged magic number from a
/// foreign file.
fn preamble_checksum(file: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&MAGIC);
    hasher.update(&file[MAGIC.len()..PREAMBLE_CHECKSUM_AT]);
    hasher.finalize()
}

fn put(file: &mut [u8], at: usize, bytes: &[u8]) {
    file[at..][..bytes.len()].copy_from_slice(bytes);
}

fn array_at<const N: usize>(file: &[u8], at: usize) -> [u8; N] {
    std::array::from_fn(|index| file[at + index])
}

fn u32_at(file: &[u8], at: usize) -> u32 {
    u32::from_le_bytes(array_at(file, at))
}
