//! The distances to all squares.

use std::mem::MaybeUninit;

use hoptable::Field;

use crate::arguments::{given, hoptable_square};
use crate::status::status;

/// The distance of every square, from hoptable_solver_field.
pub struct hoptable_field(pub(crate) Field);

/// A field's contents, valid until the field is freed.
#[repr(C)]
pub struct hoptable_grid {
    /// The top left square. It is 0,0 unless the board is infinite or huge, where a field spans
    /// only the squares that its moves can reach.
    pub origin: hoptable_square,
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub cols: usize,
    /// Row by row, with HOPTABLE_UNREACHABLE for walls and for squares out of reach.
    pub distances: *const i32,
}

/// Gives a field's contents, without a copy.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_field_grid(
    field: Option<&hoptable_field>,
    grid: Option<&mut MaybeUninit<hoptable_grid>>,
) -> i32 {
    status(|| {
        let field = &given(field, "field")?.0;
        given(grid, "grid")?.write(hoptable_grid {
            origin: field.origin().into(),
            rows: field.rows(),
            cols: field.cols(),
            distances: field.as_slice().as_ptr(),
        });
        Ok(())
    })
}

/// Frees a field.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_field_free(field: Option<Box<hoptable_field>>) {
    drop(field);
}
