//! Squares read in place from an N×2 array of any integer type, byte order and strides.

use bytemuck::cast;
use hoptable::internal::Pairs;
use hoptable::{Error, Square};
use numpy::npyffi::_PyArray_GET_ITEM_DATA;
use numpy::{
    IntoPyArray, PyArrayDescrMethods, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods,
};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

pub struct SquareArray {
    data: *const u8,
    pub len: usize,
    /// In bytes: to the next square, and from a row to its column.
    strides: [isize; 2],
    signed: bool,
    width: usize,
    swapped: bool,
    /// It keeps the memory alive.
    _owner: Py<PyUntypedArray>,
}

// SAFETY: the memory is only read. As with NumPy's own functions, the caller must
// not write to an array while a call reads it.
unsafe impl Sync for SquareArray {}

impl SquareArray {
    /// `None` unless the value is an array of numbers, and an error unless they are N×2 integers.
    pub fn read(value: &Bound<PyAny>) -> PyResult<Option<Self>> {
        let Ok(array) = value.cast::<PyUntypedArray>() else { return Ok(None) };
        let dtype = array.dtype();
        if matches!(dtype.kind(), b'O' | b'U' | b'T') || array.shape().first() == Some(&0) {
            return Ok(None);
        }
        if !matches!(dtype.kind(), b'i' | b'u') {
            return Err(PyTypeError::new_err(format!("squares must be integers, not {dtype}")));
        }
        if !matches!(array.shape(), [_, 2]) {
            let shape = value.getattr("shape")?;
            let message = format!("an array of squares must have shape (N, 2), not {shape}");
            return Err(PyValueError::new_err(message));
        }
        Ok(Some(Self::in_place(array)))
    }

    pub fn of(py: Python, squares: &[Square]) -> PyResult<Self> {
        let numbers = Vec::from_iter(squares.iter().flat_map(|square| [square.row, square.col]));
        Ok(Self::in_place(numbers.into_pyarray(py).reshape([squares.len(), 2])?.as_untyped()))
    }

    /// For an N×2 array of integers.
    fn in_place(array: &Bound<PyUntypedArray>) -> Self {
        let dtype = array.dtype();
        Self {
            // SAFETY: the pointer is that of a live array.
            data: unsafe { (*_PyArray_GET_ITEM_DATA(array.as_array_ptr())).data.cast() },
            len: array.shape()[0],
            strides: [array.strides()[0], array.strides()[1]],
            signed: dtype.kind() == b'i',
            width: dtype.itemsize(),
            swapped: dtype.is_native_byteorder() == Some(false),
            _owner: array.clone().unbind(),
        }
    }

    /// The only square, `len` times.
    pub fn repeated(self, len: usize) -> Self {
        assert_eq!(self.len, 1);
        Self { len, strides: [0, self.strides[1]], ..self }
    }

    /// The pairs as a slice, if they lie in memory as one of these signed integers.
    fn as_slice<T: bytemuck::Pod>(&self) -> Option<&[[T; 2]]> {
        let (data, width) = (self.data.cast::<[T; 2]>(), size_of::<T>() as isize);
        let same_type = self.signed && !self.swapped && self.width == size_of::<T>();
        (same_type && self.strides == [2 * width, width] && data.is_aligned())
            // SAFETY: type, layout and alignment have just been checked.
            .then(|| unsafe { std::slice::from_raw_parts(data, self.len) })
    }

    pub fn square(&self, index: usize) -> Result<Square, Error> {
        let mut pair = [[0; 2]];
        self.widen(index, &mut pair);
        let [[row, col]] = pair;
        if !self.signed && (row < 0 || col < 0) {
            let message = format!("square {},{} is off every board", row as u64, col as u64);
            return Err(Error::input(message));
        }
        Ok(Square::new(row, col))
    }

    /// Fills `wide` with the pairs from `first` on. A `u64` from 2^63 up comes out negative.
    fn widen(&self, first: usize, wide: &mut [[i64; 2]]) {
        match (self.signed, self.width) {
            (true, 1) => self.convert(first, wide, |bytes| i8::from_ne_bytes(bytes).into()),
            (true, 2) => self.convert(first, wide, |bytes| i16::from_ne_bytes(bytes).into()),
            (true, 4) => self.convert(first, wide, |bytes| i32::from_ne_bytes(bytes).into()),
            (false, 1) => self.convert(first, wide, |bytes| u8::from_ne_bytes(bytes).into()),
            (false, 2) => self.convert(first, wide, |bytes| u16::from_ne_bytes(bytes).into()),
            (false, 4) => self.convert(first, wide, |bytes| u32::from_ne_bytes(bytes).into()),
            _ => self.convert(first, wide, i64::from_ne_bytes),
        }
    }

    fn convert<const WIDTH: usize>(
        &self,
        first: usize,
        wide: &mut [[i64; 2]],
        number: impl Fn([u8; WIDTH]) -> i64,
    ) {
        assert!(WIDTH == self.width && first + wide.len() <= self.len);
        for (index, pair) in (first as isize..).zip(wide) {
            *pair = [0, self.strides[1]].map(|across| {
                let offset = index * self.strides[0] + across;
                // SAFETY: the item is within the array's shape, and bytes need no alignment.
                let mut bytes = unsafe { self.data.offset(offset).cast::<[u8; WIDTH]>().read() };
                if self.swapped {
                    bytes.reverse();
                }
                number(bytes)
            });
        }
    }
}

/// Sources, and as many targets.
pub struct Paired(pub [SquareArray; 2]);

impl Pairs for Paired {
    fn count(&self) -> usize {
        self.0[0].len
    }

    fn get(&self, index: usize) -> Result<[Square; 2], Error> {
        Ok([self.0[0].square(index)?, self.0[1].square(index)?])
    }

    fn narrow(&self, first: usize, queries: &mut [[u32; 4]]) -> bool {
        let [from, to] = &self.0;
        if let (Some(from), Some(to)) = (from.as_slice::<i32>(), to.as_slice::<i32>()) {
            for ((&from, &to), query) in from[first..].iter().zip(&to[first..]).zip(queries) {
                // Whole pairs move as vectors, which single coordinates do not. A negative one becomes
                // 2^31 or more, which is off the board of every table.
                *query = cast::<[u64; 2], _>([cast(from), cast(to)]);
            }
            return true;
        }
        if let (Some(from), Some(to)) = (from.as_slice(), to.as_slice()) {
            return narrow(&from[first..], &to[first..], queries);
        }
        let mut wide = vec![[0; 2]; 2 * queries.len()];
        let (sources, targets) = wide.split_at_mut(queries.len());
        from.widen(first, sources);
        to.widen(first, targets);
        narrow(sources, targets, queries)
    }
}

/// Fills `queries`, and says whether every coordinate kept its value.
fn narrow(from: &[[i64; 2]], to: &[[i64; 2]], queries: &mut [[u32; 4]]) -> bool {
    #[cfg(target_arch = "x86_64")]
    {
        // The compiler does not find this shuffle, which is twice as fast.
        use std::arch::x86_64::{_mm_or_ps, _mm_shuffle_ps};
        let mut bits = cast([0u64; 2]);
        for ((&from, &to), query) in from.iter().zip(to).zip(queries) {
            let (from, to) = (cast(from), cast(to));
            // SAFETY: every x86-64 processor has SSE.
            unsafe {
                bits = _mm_or_ps(bits, _mm_or_ps(from, to));
                *query = cast(_mm_shuffle_ps::<0b10_00_10_00>(from, to));
            }
        }
        cast::<_, [u64; 2]>(bits).iter().all(|bits| bits >> 32 == 0)
    }
    #[cfg(not(target_arch = "x86_64"))]
    from.iter().zip(to).zip(queries).all(|((&[a, b], &[c, d]), query)| {
        *query = [a as u32, b as u32, c as u32, d as u32];
        (a | b | c | d) >> 32 == 0
    })
}
