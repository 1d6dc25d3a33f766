//! A name, a Betza string or a list of leaps is refused, or is shown as text that parses back.

#![no_main]

use hoptable::Piece;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(piece) = text.parse::<Piece>() else { return };
    let flipped = piece.flipped();
    assert_eq!(flipped.flipped(), piece);
    for piece in [piece, flipped] {
        assert_eq!(piece.to_string().parse(), Ok(piece));
    }
});
