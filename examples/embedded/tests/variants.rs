//! Chess variants whose boards are not square.

use hoptable::{Board, Tables};

/// The moves of each piece from one corner to the opposite one.
fn across(tables: &Tables, pieces: [&str; 3], (rows, cols): (u64, u64)) -> [Option<u32>; 3] {
    let board = Board::new(rows, cols).unwrap();
    pieces.map(|piece| {
        let lookup = tables.lookup(&piece.parse().unwrap(), board).unwrap();
        lookup.distance((0, 0), (rows - 1, cols - 1)).unwrap()
    })
}

#[test]
fn xiangqi_has_ten_rows_and_nine_columns() {
    let tables = hoptable::include_tables!("xiangqi");
    assert_eq!(across(tables, ["rook", "horse", "elephant"], (10, 9)), [Some(2), Some(7), None]);
}

#[test]
fn capablanca_chess_has_eight_rows_and_ten_columns() {
    let tables = hoptable::include_tables!("capablanca");
    let moves = across(tables, ["bishop", "archbishop", "chancellor"], (8, 10));
    assert_eq!(moves, [Some(3), Some(3), Some(2)]);
}
