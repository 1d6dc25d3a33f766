//! Checks what C passes in.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::path::Path;
use std::slice;
use std::sync::{Mutex, MutexGuard, PoisonError};

use hoptable::Square;

use crate::status::{Coded, ErrorCode, HOPTABLE_ERROR_NULL, status};

/// A square: its row and column from 0, with row 0 on top.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hoptable_square {
    /// Rows run down. Forward is toward row 0.
    pub row: i64,
    /// Columns run right.
    pub col: i64,
}

impl From<hoptable_square> for Square {
    #[inline]
    fn from(square: hoptable_square) -> Self {
        Self::new(square.row, square.col)
    }
}

impl From<Square> for hoptable_square {
    fn from(Square { row, col }: Square) -> Self {
        Self { row, col }
    }
}

#[inline(always)]
pub(crate) fn given<T>(pointer: Option<T>, name: &str) -> Coded<T> {
    pointer.ok_or_else(|| ErrorCode::new(HOPTABLE_ERROR_NULL, format_args!("'{name}' is null")))
}

/// Waits for a handle's turn. A panic has been reported to its own caller, and is no error for the next.
#[inline]
pub(crate) fn lock<T>(handle: &Mutex<T>) -> MutexGuard<'_, T> {
    handle.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A bound, or `None` if it is negative, as the constant `any` is.
pub(crate) fn limit(value: f64, name: &str, any: &str) -> Coded<Option<f64>> {
    if value.is_nan() {
        return Err(ErrorCode::input(format_args!("'{name}' is NaN: write {any} for no limit")));
    }
    Ok((value >= 0.0).then_some(value))
}

/// As `status`, for a function that makes a handle.
pub(crate) fn create<T>(
    out: Option<&mut MaybeUninit<Option<Box<T>>>>,
    make: impl FnOnce() -> Coded<T>,
) -> i32 {
    status(|| {
        let out = given(out, "out")?.write(None);
        *out = Some(Box::new(make()?));
        Ok(())
    })
}

/// Where an array starts, in a form that a slice accepts even if it is empty.
fn start<T>(items: *const T, count: usize, name: &str) -> Coded<*const T> {
    if count == 0 {
        return Ok(std::ptr::dangling());
    }
    if std::alloc::Layout::array::<T>(count).is_err() {
        let message = format_args!("'{name}' cannot hold {count} items: is the count negative?");
        return Err(ErrorCode::input(message));
    }
    given((!items.is_null()).then_some(items), name)
}

/// Safety: `items` is null or points to `count` items.
pub(crate) unsafe fn array<'a, T>(items: *const T, count: usize, name: &str) -> Coded<&'a [T]> {
    // SAFETY: the caller's promise, and `start` has refused null and impossible sizes.
    Ok(unsafe { slice::from_raw_parts(start(items, count, name)?, count) })
}

/// Safety: `items` is null or points to `count` items that nothing else uses.
pub(crate) unsafe fn buffer<'a, T>(
    items: *mut T,
    count: usize,
    name: &str,
) -> Coded<&'a mut [MaybeUninit<T>]> {
    // SAFETY: as in `array`.
    Ok(unsafe { slice::from_raw_parts_mut(start(items, count, name)?.cast_mut().cast(), count) })
}

/// The caller's `answers`, set to zero. Safety: as for `buffer`.
pub(crate) unsafe fn zeroed<'a, T: Copy + Default>(
    answers: *mut T,
    count: usize,
) -> Coded<&'a mut [T]> {
    // SAFETY: the caller's promise.
    let room = unsafe { buffer(answers, count, "answers") }?;
    room.fill(MaybeUninit::new(T::default()));
    // SAFETY: every item has just been initialised.
    Ok(unsafe { &mut *(std::ptr::from_mut(room) as *mut [T]) })
}

/// Safety: as for `array`.
pub(crate) unsafe fn square_list(
    items: *const hoptable_square,
    count: usize,
    name: &str,
) -> Coded<Vec<Square>> {
    // SAFETY: the caller's promise.
    Ok(unsafe { array(items, count, name) }?.iter().map(|&square| square.into()).collect())
}

/// Safety: `items` is null or points to `count` pointers, each null or a live handle.
pub(crate) unsafe fn handles<'a, T>(
    items: *const *const T,
    count: usize,
    name: &str,
) -> Coded<Vec<&'a T>> {
    // SAFETY: the caller's promise, and an optional reference has the layout of a pointer.
    let items = unsafe { array(items.cast::<Option<&T>>(), count, name) }?;
    items.iter().enumerate().map(|(at, &item)| given(item, &format!("{name}[{at}]"))).collect()
}

/// Safety: `text` is null or ends with NUL.
unsafe fn string<'a>(text: *const c_char, name: &str) -> Coded<&'a CStr> {
    // SAFETY: the caller's promise, and it is not null.
    Ok(unsafe { CStr::from_ptr(start(text, 1, name)?) })
}

/// Safety: `text` is null or ends with NUL.
pub(crate) unsafe fn utf8<'a>(text: *const c_char, name: &str) -> Coded<&'a str> {
    // SAFETY: the caller's promise.
    let text = unsafe { string(text, name) }?.to_str();
    text.map_err(|cause| ErrorCode::input(format_args!("'{name}' is not UTF-8: {cause}")))
}

/// Safety: `path` is null or ends with NUL.
pub(crate) unsafe fn file<'a>(path: *const c_char) -> Coded<&'a Path> {
    #[cfg(unix)]
    let path: &std::ffi::OsStr = {
        // SAFETY: the caller's promise.
        std::os::unix::ffi::OsStrExt::from_bytes(unsafe { string(path, "path") }?.to_bytes())
    };
    #[cfg(not(unix))]
    // SAFETY: the caller's promise.
    let path = unsafe { utf8(path, "path") }?;
    Ok(Path::new(path))
}
