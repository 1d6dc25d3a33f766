//! NumPy's `.npy` format, versions 1 to 3, for arrays of booleans, integers and floats.
//!
//! The format is described in `numpy.lib.format`: a signature, a version, the length of a header,
//! the header as a Python dictionary, and the values.

use std::io::{self, BufReader, Read};

use super::grid::wrong_axes;
use super::numbers::NumberGrid;
use super::unreadable;
use super::walls::{check_size, no_squares};
use crate::error::{Error, Result, quoted};
use crate::model::tiling::MAX_GRID_SQUARES;

pub(super) const SIGNATURE: &[u8] = b"\x93NUMPY";
const LONGEST_HEADER: u32 = u16::MAX as u32;

pub(super) fn read(input: impl Read) -> Result<NumberGrid> {
    let mut input = BufReader::with_capacity(1 << 16, input);
    let header = read_header(&mut input)?;
    let element = Element::parse(entry(&header, "descr")?)?;
    let shape = parse_shape(entry(&header, "shape")?)?;
    let is_column_major = entry(&header, "fortran_order")?.starts_with("True");

    // The values grow as they arrive, so a header's claim alone takes no memory.
    let (mut values, mut bytes) = (Vec::new(), [0; 8]);
    for _ in 0..shape.iter().product() {
        fill(&mut input, &mut bytes[..element.size])?;
        values.push(element.value(bytes));
    }
    if input.read(&mut bytes).map_err(unreadable)? > 0 {
        return Err(Error::input("more follows the array: save one array to a file"));
    }
    if is_column_major {
        let (rows, cols, depth) = (shape[0], shape[1], shape.get(2).copied().unwrap_or(1));
        let stored_at = |at| at / (cols * depth) + rows * (at / depth % cols + cols * (at % depth));
        values = (0..values.len()).map(|at: usize| values[stored_at(at)]).collect::<Vec<f64>>();
    }
    Ok(NumberGrid { shape, values, single: (element.kind, element.size) == (b'f', 4) })
}

fn read_header(input: &mut impl Read) -> Result<String> {
    let (mut start, mut length) = ([0; SIGNATURE.len() + 2], [0; 4]);
    fill(input, &mut start)?;
    match start[SIGNATURE.len()] {
        1 => fill(input, &mut length[..2])?,
        2 | 3 => fill(input, &mut length)?,
        _ => return Err(damaged("its version is unknown")),
    }
    let length = u32::from_le_bytes(length);
    if length > LONGEST_HEADER {
        return Err(damaged("its header is too long"));
    }
    let mut header = vec![0; length as usize];
    fill(input, &mut header)?;
    Ok(String::from_utf8_lossy(&header).replace('"', "'"))
}

/// The header from the value of this key onward.
fn entry<'a>(header: &'a str, key: &str) -> Result<&'a str> {
    let after = header.split_once(&format!("'{key}'")).map(|(_, after)| after.trim_start());
    let value = after.and_then(|after| after.strip_prefix(':'));
    value.map(str::trim_start).ok_or_else(|| damaged(&format!("its header has no {key}")))
}

fn parse_shape(entry: &str) -> Result<Vec<usize>> {
    let tuple = entry.strip_prefix('(').and_then(|rest| rest.split_once(')'));
    let shape: Option<Vec<usize>> = tuple.and_then(|(sides, _)| {
        let sides = sides.split(',').map(str::trim).filter(|side| !side.is_empty());
        // Python 2 wrote long integers with an L.
        sides.map(|side| side.trim_end_matches('L').parse().ok()).collect()
    });
    let shape = shape.ok_or_else(|| damaged("its shape is not a tuple of sizes"))?;
    let (&[rows, cols] | &[rows, cols, _]) = &shape[..] else {
        return Err(wrong_axes(shape.len()));
    };
    check_size(rows, cols)?;
    match (rows * cols).saturating_mul(shape.get(2).copied().unwrap_or(1)) as u64 {
        0 => Err(no_squares()),
        1..=MAX_GRID_SQUARES => Ok(shape),
        _ => Err(Error::limit(format!(
            "the array is too large: the limit is {MAX_GRID_SQUARES} values"
        ))),
    }
}

/// The type of an array's values.
struct Element {
    is_big_endian: bool,
    /// NumPy's letter: `b`, `i`, `u` or `f`.
    kind: u8,
    size: usize,
}

impl Element {
    fn parse(entry: &str) -> Result<Self> {
        let name = entry.strip_prefix('\'').and_then(|rest| rest.split('\'').next());
        let written = name.unwrap_or_default();
        let is_big_endian =
            written.starts_with('>') || cfg!(target_endian = "big") && !written.starts_with('<');
        match *written.strip_prefix(['<', '>', '|', '=']).unwrap_or(written).as_bytes() {
            [b'?'] => Ok(Self { is_big_endian, kind: b'b', size: 1 }),
            [kind, size]
                if matches!(
                    (kind, size),
                    (b'b', b'1') | (b'i' | b'u', b'1' | b'2' | b'4' | b'8') | (b'f', b'4' | b'8')
                ) =>
            {
                Ok(Self { is_big_endian, kind, size: usize::from(size - b'0') })
            }
            _ => Err(Error::input(format!(
                "the array's type is {}: save it as booleans, integers, float32 or float64",
                name.map_or("a record".to_owned(), quoted)
            ))),
        }
    }

    /// The value in the first `size` bytes. The others are zero.
    fn value(&self, mut bytes: [u8; 8]) -> f64 {
        if self.is_big_endian {
            bytes[..self.size].reverse();
        }
        let (bits, unused) = (u64::from_le_bytes(bytes), 64 - 8 * self.size);
        match (self.kind, self.size) {
            (b'f', 4) => f32::from_bits(bits as u32).into(),
            (b'f', _) => f64::from_bits(bits),
            (b'i', _) => ((bits << unused).cast_signed() >> unused) as f64,
            (b'b', _) => bits.min(1) as f64,
            _ => bits as f64,
        }
    }
}

fn fill(input: &mut impl Read, bytes: &mut [u8]) -> Result<()> {
    input.read_exact(bytes).map_err(|cause| match cause.kind() {
        io::ErrorKind::UnexpectedEof => damaged("it ends too soon"),
        _ => unreadable(cause),
    })
}

fn damaged(fault: &str) -> Error {
    Error::input(format!("the .npy file is damaged: {fault}"))
}
