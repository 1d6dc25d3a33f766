//! Pieces.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use hoptable::Piece;

use crate::arguments::{create, utf8};

/// How a piece moves.
pub struct hoptable_piece(pub(crate) Piece);

/// Reads a piece as the program's --piece does: "knight", "king-no-corners", "flipped fW".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hoptable_piece_parse(
    text: *const c_char,
    out: Option<&mut MaybeUninit<Option<Box<hoptable_piece>>>>,
) -> i32 {
    // SAFETY: the header's pointer rules.
    create(out, || Ok(hoptable_piece(unsafe { utf8(text, "text") }?.parse()?)))
}

/// Frees a piece.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_piece_free(piece: Option<Box<hoptable_piece>>) {
    drop(piece);
}
