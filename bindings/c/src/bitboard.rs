//! Distances among an engine's men, on a board that fits 128 bits.

use std::mem::MaybeUninit;

use hoptable::{Bitboard, Board, Error};

use crate::arguments::{create, given};
use crate::lookup::code;
use crate::piece::hoptable_piece;
use crate::status::{guard, status};

/// One piece on one board of up to 128 squares, whose occupancy each query brings. A square is an
/// index from a1 = 0, the bottom left corner, row by row upward. A valid query does not allocate or
/// lock.
pub struct hoptable_bitboard(Bitboard);

/// A set of squares, a bit for each index. A chess engine's `uint64_t bits` is `{bits, 0}`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hoptable_bits {
    /// Squares 0 to 63.
    pub low: u64,
    /// Squares 64 to 127.
    pub high: u64,
}

impl From<hoptable_bits> for u128 {
    #[inline]
    fn from(bits: hoptable_bits) -> Self {
        Self::from(bits.high) << u64::BITS | Self::from(bits.low)
    }
}

impl From<u128> for hoptable_bits {
    #[inline]
    fn from(bits: u128) -> Self {
        Self { low: bits as u64, high: (bits >> u64::BITS) as u64 }
    }
}

/// Binds any piece and a board of up to 128 squares. It needs no tables. Binding works out moves
/// ahead, so keep the handle.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_bitboard_new(
    piece: Option<&hoptable_piece>,
    rows: u64,
    cols: u64,
    out: Option<&mut MaybeUninit<Option<Box<hoptable_bitboard>>>>,
) -> i32 {
    create(out, || {
        Ok(hoptable_bitboard(Bitboard::new(&given(piece, "piece")?.0, Board::new(rows, cols)?)?))
    })
}

/// Returns the least number of moves, HOPTABLE_UNREACHABLE or an error. Occupied squares block as
/// walls do, except `from`, where the piece stands, and `to`, where it may capture.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_bitboard_distance(
    bitboard: Option<&hoptable_bitboard>,
    from: u32,
    to: u32,
    occupied: hoptable_bits,
) -> i32 {
    guard(|| {
        let moves = given(bitboard, "bitboard")?.0.distance(from as usize, to as usize, occupied);
        Ok(code(moves.map_err(Error::from)?))
    })
}

/// Gives the squares to which hoptable_bitboard_distance is at most `moves`. They include `from`,
/// and the occupied squares on which the piece could capture. Returns HOPTABLE_OK or an error.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_bitboard_within(
    bitboard: Option<&hoptable_bitboard>,
    from: u32,
    moves: u32,
    occupied: hoptable_bits,
    squares: Option<&mut MaybeUninit<hoptable_bits>>,
) -> i32 {
    status(|| {
        let reached = given(bitboard, "bitboard")?.0.within(from as usize, moves, occupied);
        given(squares, "squares")?.write(reached.map_err(Error::from)?.into());
        Ok(())
    })
}

/// Frees a bitboard.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_bitboard_free(bitboard: Option<Box<hoptable_bitboard>>) {
    drop(bitboard);
}
