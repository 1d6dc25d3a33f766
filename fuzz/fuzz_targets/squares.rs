//! A square, a list of squares, a board and a file of walls. What parses is shown as text that
//! parses back.

#![no_main]

use hoptable::internal::{Notation, WrittenSquare, parse_squares, read_squares};
use hoptable::{Board, Square};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for xy in [false, true] {
        let notation = Notation { xy, one_based: xy };
        for square in read_squares(bytes, notation).unwrap_or_default() {
            round_trip(square, notation);
        }
    }
    let Ok(text) = str::from_utf8(bytes) else { return };
    if let Ok(square) = text.parse::<Square>() {
        assert_eq!(square.to_string().parse(), Ok(square));
    }
    for square in parse_squares(text).unwrap_or_default().into_iter().chain(text.parse()) {
        round_trip(square, Notation::default());
    }
    if let Ok(board) = text.parse::<Board>() {
        assert_eq!(board.to_string().parse(), Ok(board));
    }
});

fn round_trip(written: WrittenSquare, notation: Notation) {
    assert_eq!(written.to_string().parse(), Ok(written));
    for board in [Board::new(9, 12).unwrap(), Board::INFINITE] {
        if let Ok(square) = notation.place(written, board) {
            assert!(board.contains(square));
            assert_eq!(notation.write(square, board, written), written);
        }
    }
}
