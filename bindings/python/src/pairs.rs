//! Squares read in place from an N×2 array of any integer type, byte order and strides.

use std::marker::PhantomData;

use hoptable::{Error, Square};
use numpy::npyffi::_PyArray_GET_ITEM_DATA;
use numpy::{PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

#[derive(Clone, Copy)]
pub struct Pairs<'a> {
    data: *const u8,
    len: usize,
    /// In bytes: to the next square, and from a row to its column.
    strides: [isize; 2],
    signed: bool,
    width: usize,
    swapped: bool,
    owner: PhantomData<&'a [u8]>,
}

// SAFETY: the memory is only read, and its owner outlives `'a`. As with NumPy's own functions, the
// caller must not write to an array while a call reads it.
unsafe impl Sync for Pairs<'_> {}

impl<'a> Pairs<'a> {
    /// `None` unless the value is an array of numbers, and an error unless they are N×2 integers.
    pub fn of_array(value: &'a Bound<PyAny>) -> PyResult<Option<Self>> {
        let Ok(array) = value.cast::<PyUntypedArray>() else { return Ok(None) };
        let dtype = array.dtype();
        if matches!(dtype.kind(), b'O' | b'U' | b'T') || array.shape().first() == Some(&0) {
            return Ok(None);
        }
        if !matches!(dtype.kind(), b'i' | b'u') {
            return Err(PyTypeError::new_err(format!("squares must be integers, not {dtype}")));
        }
        let (&[len, 2], &[down, across]) = (array.shape(), array.strides()) else {
            let shape = value.getattr("shape")?;
            let message = format!("an array of squares must have shape (N, 2), not {shape}");
            return Err(PyValueError::new_err(message));
        };
        Ok(Some(Self {
            // SAFETY: the pointer is that of a live array.
            data: unsafe { (*_PyArray_GET_ITEM_DATA(array.as_array_ptr())).data.cast() },
            len,
            strides: [down, across],
            signed: dtype.kind() == b'i',
            width: dtype.itemsize(),
            swapped: dtype.is_native_byteorder() == Some(false),
            owner: PhantomData,
        }))
    }

    pub fn of_slice(pairs: &'a [[i64; 2]]) -> Self {
        let (data, len, owner) = (pairs.as_ptr().cast(), pairs.len(), PhantomData);
        Self { data, len, strides: [16, 8], signed: true, width: 8, swapped: false, owner }
    }

    /// The only square, `len` times.
    pub fn repeated(self, len: usize) -> Self {
        assert_eq!(self.len, 1);
        Self { len, strides: [0, self.strides[1]], ..self }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The pairs as a slice, if they lie in memory as one of `i32` or `i64`.
    pub fn as_slice<T: Native>(&self) -> Option<&'a [[T; 2]]> {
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
    pub fn widen(&self, first: usize, wide: &mut [[i64; 2]]) {
        match (self.signed, self.width) {
            (true, 1) => self.read(first, wide, |bytes| i8::from_ne_bytes(bytes).into()),
            (true, 2) => self.read(first, wide, |bytes| i16::from_ne_bytes(bytes).into()),
            (true, 4) => self.read(first, wide, |bytes| i32::from_ne_bytes(bytes).into()),
            (false, 1) => self.read(first, wide, |bytes| u8::from_ne_bytes(bytes).into()),
            (false, 2) => self.read(first, wide, |bytes| u16::from_ne_bytes(bytes).into()),
            (false, 4) => self.read(first, wide, |bytes| u32::from_ne_bytes(bytes).into()),
            _ => self.read(first, wide, i64::from_ne_bytes),
        }
    }

    fn read<const WIDTH: usize>(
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

/// The integer types that are read without a copy. Every bit pattern is a value of theirs.
pub trait Native {}
impl Native for i32 {}
impl Native for i64 {}
