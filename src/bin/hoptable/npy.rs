//! NumPy's `.npy` format, version 1.0, for arrays of signed integers and of floats.

use std::io::{self, Write};

const MAGIC_AND_VERSION: &[u8] = b"\x93NUMPY\x01\x00";
const DATA_ALIGNMENT: usize = 64;

/// A signed integer type, with its size in bytes as its value.
#[derive(Clone, Copy)]
pub enum Dtype {
    I8 = 1,
    I16 = 2,
    I32 = 4,
    I64 = 8,
}

impl Dtype {
    /// The narrowest type that holds every number from -1 to `max`.
    pub fn holding(max: u64) -> Self {
        let fits = |dtype: &Self| max >> (dtype.bits() - 1) == 0;
        [Self::I8, Self::I16, Self::I32].into_iter().find(fits).unwrap_or(Self::I64)
    }

    pub fn bits(self) -> u32 {
        8 * self as u32
    }
}

/// Writes an array. `values` fill `shape` with the last index running fastest, and fit `dtype`.
pub fn write(
    out: &mut impl Write,
    shape: &[usize],
    dtype: Dtype,
    values: impl IntoIterator<Item = i64>,
) -> io::Result<()> {
    let size = dtype as usize;
    write_header(out, shape, &format!("<i{size}"))?;
    values.into_iter().try_for_each(|value| out.write_all(&value.to_le_bytes()[..size]))
}

/// As `write`, for `float64`.
pub fn write_floats(
    out: &mut impl Write,
    shape: &[usize],
    values: impl IntoIterator<Item = f64>,
) -> io::Result<()> {
    write_header(out, shape, "<f8")?;
    values.into_iter().try_for_each(|value| out.write_all(&value.to_le_bytes()))
}

fn write_header(out: &mut impl Write, shape: &[usize], dtype: &str) -> io::Result<()> {
    let sides: String = shape.iter().map(|side| format!("{side},")).collect();
    let header = format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({sides})}}");
    let before = MAGIC_AND_VERSION.len() + size_of::<u16>();
    let length = (before + header.len() + 1).next_multiple_of(DATA_ALIGNMENT) - before;
    out.write_all(MAGIC_AND_VERSION)?;
    out.write_all(&u16::try_from(length).map_err(io::Error::other)?.to_le_bytes())?;
    writeln!(out, "{header:0$}", length - 1)
}
