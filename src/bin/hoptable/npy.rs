//! NumPy's `.npy` format, version 1.0, for arrays of signed integers and of floats.

use std::io::{self, Write};

use hoptable::internal::Length;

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

    fn bits(self) -> u32 {
        8 * self as u32
    }
}

/// Writes the values of an array, with -1 for none: integers that fit `dtype`, or else `float64`.
pub fn write_lengths(
    out: &mut impl Write,
    dtype: Option<Dtype>,
    mut lengths: impl Iterator<Item = Option<Length>>,
) -> io::Result<()> {
    lengths.try_for_each(|length| match (dtype, length) {
        (Some(dtype), Some(Length::Moves(moves))) => {
            out.write_all(&moves.to_le_bytes()[..dtype as usize])
        }
        (Some(dtype), _) => out.write_all(&(-1_i64).to_le_bytes()[..dtype as usize]),
        (None, _) => out.write_all(&length.map_or(-1.0, Length::to_f64).to_le_bytes()),
    })
}

/// Starts an array whose values will fill `shape` with the last index running fastest.
pub fn write_header(out: &mut impl Write, shape: &[usize], dtype: Option<Dtype>) -> io::Result<()> {
    let dtype = dtype.map_or("<f8".into(), |dtype| format!("<i{}", dtype as usize));
    let sides: String = shape.iter().map(|side| format!("{side},")).collect();
    let header = format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({sides})}}");
    let before = MAGIC_AND_VERSION.len() + size_of::<u16>();
    let length = (before + header.len() + 1).next_multiple_of(DATA_ALIGNMENT) - before;
    out.write_all(MAGIC_AND_VERSION)?;
    out.write_all(&u16::try_from(length).map_err(io::Error::other)?.to_le_bytes())?;
    writeln!(out, "{header:0$}", length - 1)
}
