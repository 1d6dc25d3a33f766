//! NumPy's `.npy` format, version 1.0, for arrays of signed integers and of floats.

use std::io::{self, Write};

use hoptable::Cost;
use hoptable::internal::NumberType;

const MAGIC_AND_VERSION: &[u8] = b"\x93NUMPY\x01\x00";
const DATA_ALIGNMENT: usize = 64;

/// The type of an array's values.
#[derive(Clone, Copy)]
pub enum Dtype {
    /// A signed integer of so many bytes.
    Integer(usize),
    Float64,
}

impl From<NumberType> for Dtype {
    fn from(number: NumberType) -> Self {
        match number {
            NumberType::Int32 => Self::Integer(4),
            NumberType::Int64 => Self::Integer(8),
            NumberType::Float64 => Self::Float64,
        }
    }
}

/// Writes values of an array, with -1 for none. They must fit its type.
pub fn write_lengths(
    out: &mut impl Write,
    dtype: Dtype,
    mut lengths: impl Iterator<Item = Option<Cost>>,
) -> io::Result<()> {
    lengths.try_for_each(|length| match dtype {
        Dtype::Integer(bytes) => {
            let moves = length.and_then(Cost::to_whole).map_or(-1, i128::from);
            out.write_all(&moves.to_le_bytes()[..bytes])
        }
        Dtype::Float64 => out.write_all(&length.map_or(-1.0, Cost::to_f64).to_le_bytes()),
    })
}

/// Starts an array whose values will follow row by row.
pub fn write_header(
    out: &mut impl Write,
    (rows, cols): (usize, usize),
    dtype: Dtype,
) -> io::Result<()> {
    let dtype = match dtype {
        Dtype::Integer(bytes) => format!("<i{bytes}"),
        Dtype::Float64 => "<f8".into(),
    };
    let header =
        format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({rows},{cols},)}}");
    let before = MAGIC_AND_VERSION.len() + size_of::<u16>();
    let length = (before + header.len() + 1).next_multiple_of(DATA_ALIGNMENT) - before;
    out.write_all(MAGIC_AND_VERSION)?;
    out.write_all(&u16::try_from(length).map_err(io::Error::other)?.to_le_bytes())?;
    writeln!(out, "{header:0$}", length - 1)
}
