//! What every part of the file shares: the header's encoding, pieces, and aligned arrays.

use std::ops::Range;

use bincode::config::Config;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::model::moves::Move;
use crate::model::piece::Piece;

/// Sections and arrays start at multiples of this many bytes.
pub(super) const ALIGNMENT: usize = 64;

/// Zero bytes that follow each array at the least, so that its last entry can be read as part of
/// a wider word.
pub(super) const SLACK: usize = 32;

/// Bounds what a damaged length can make the decoder allocate.
const MAX_HEADER_BYTES: usize = 1 << 22;

fn config() -> impl Config {
    bincode::config::standard()
        .with_little_endian()
        .with_fixed_int_encoding()
        .with_limit::<MAX_HEADER_BYTES>()
}

pub(super) fn encode(value: &impl Serialize) -> Vec<u8> {
    bincode::serde::encode_to_vec(value, config()).expect("wire structs encode into memory")
}

pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    match bincode::serde::decode_from_slice(bytes, config()) {
        Ok((value, used)) if used == bytes.len() => Ok(value),
        Ok(_) => Err(Error::damaged("its header has bytes left over")),
        Err(cause) => Err(Error::damaged(format_args!("its header cannot be read ({cause})"))),
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct WirePiece {
    name: String,
    moves: Vec<WireMove>,
}

#[derive(Serialize, Deserialize)]
struct WireMove {
    rows: i32,
    cols: i32,
    range: u32,
    legs: [Option<(i32, i32)>; 2],
}

impl WirePiece {
    pub fn new(piece: &Piece) -> Self {
        let wire =
            |m: &Move| WireMove { rows: m.step.0, cols: m.step.1, range: m.range, legs: m.legs };
        Self { name: piece.to_string(), moves: piece.moves().iter().map(wire).collect() }
    }

    pub fn piece(&self) -> Result<Piece> {
        if !self.name.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            return Err(Error::damaged("a piece's name is not printable ASCII"));
        }
        let moves = self.moves.iter().map(|m| Move {
            step: (m.rows, m.cols),
            range: m.range,
            legs: m.legs,
        });
        Piece::new(&self.name, moves.collect()).map_err(Error::damaged)
    }
}

/// Writes items of `N` bytes end to end.
pub(super) fn fill<const N: usize>(array: &mut [u8], items: impl Iterator<Item = [u8; N]>) {
    array.as_chunks_mut().0.iter_mut().zip(items).for_each(|(slot, item)| *slot = item);
}

/// Where arrays of these byte lengths lie in a section that starts at `start`, and where the
/// section ends. `None` if that overflows.
pub(super) fn place<const N: usize>(
    start: usize,
    lengths: [u64; N],
) -> Option<([Range<usize>; N], usize)> {
    let mut ranges = [const { 0..0 }; N];
    let mut at = start;
    for (range, length) in ranges.iter_mut().zip(lengths) {
        *range = at..at.checked_add(usize::try_from(length).ok()?)?;
        at = range.end.checked_add(SLACK)?.checked_next_multiple_of(ALIGNMENT)?;
    }
    Some((ranges, at))
}

/// As [`place`], for a section that is being read: the arrays must fill it exactly.
pub(super) fn locate<const N: usize>(
    section: &Range<usize>,
    lengths: [u64; N],
) -> Result<[Range<usize>; N]> {
    match place(section.start, lengths) {
        Some((ranges, end)) if end == section.end => Ok(ranges),
        _ => Err(Error::damaged("a section's length does not match its description")),
    }
}
