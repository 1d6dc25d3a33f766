//! Which layout a lookup gets. No answer shows that, only its speed.

use bytes::Bytes;

use super::bound::Lookup;
use super::classes::Index;
use super::table::Table;
use crate::board::generate::generator::Generator;
use crate::format::container;
use crate::model::board::Board;
use crate::model::piece::Piece;

fn lookups<const N: usize>(piece: &str, sizes: [(u64, u64); N]) -> [Lookup; N] {
    let piece: Piece = piece.parse().unwrap();
    let limit = sizes.iter().map(|&(rows, cols)| rows.max(cols)).max().unwrap() as u32;
    let file = Bytes::from(Generator::new().table(piece, limit).generate().unwrap());
    let sections = container::open(&file).unwrap();
    sizes.map(|(rows, cols)| {
        let board = Board::new(rows, cols).unwrap();
        let mut tables = sections.iter().map(|section| Table::read(&file, section).unwrap());
        tables.find_map(|table| Some(Lookup::new(table.covers(board)?, table))).unwrap()
    })
}

/// Whether the answers are dense, and their width.
fn layout(lookup: &Lookup) -> Option<(bool, usize)> {
    lookup.bound.answers.as_ref().map(|answers| (answers.dense, answers.width))
}

#[test]
fn small_boards_get_finished_answers_as_narrow_as_they_can_be() {
    let knight =
        lookups("knight", [(3, 3), (16, 16), (16, 17), (128, 128), (128, 129), (1, 181), (1, 182)]);
    let (dense, classes) = (Some((true, 1)), Some((false, 1)));
    assert_eq!(knight.each_ref().map(layout), [dense, dense, classes, classes, None, dense, None]);
    // The far corner is 254 moves away, and then 255, which in a byte would mean unreachable.
    let [narrow, wide] = lookups("(0,1) (1,-1)", [(100, 57), (100, 58)]);
    assert_eq!([&narrow, &wide].map(layout), [classes, Some((false, 2))]);
    assert_eq!(
        (narrow.distance((0, 0), (99, 56)), wide.distance((0, 0), (99, 57))),
        (Ok(Some(254)), Ok(Some(255)))
    );
}

#[test]
fn a_board_with_too_many_classes_is_read_in_place() {
    let [lookup] = lookups("nightrider", [(90, 90)]);
    assert_eq!(layout(&lookup), None);
}

#[test]
fn a_listed_distance_may_equal_the_mask_of_a_cell() {
    let [lookup] = lookups("(0,1) (0,-1) (4,4) (-4,4) (4,-4) (-4,-4) (1,0) (-1,0)", [(1, 190)]);
    assert_eq!(
        (lookup.bound.table.layout.width as u8, lookup.distance((0, 0), (0, 63))),
        (1, Ok(Some(63)))
    );
}

#[cfg(target_arch = "x86_64")]
#[test]
fn vectors_answer_every_whole_block() {
    let expected = if is_x86_feature_detected!("avx2") { 128 } else { 0 };
    for lookup in lookups("knight", [(8, 8), (2, 128), (30, 40), (130, 130)]) {
        let queries = [[0, 0, lookup.rows as u32 - 1, lookup.cols as u32 - 1]; 150];
        assert_eq!(super::gather::answer_leading(&lookup, &queries, &mut [0; 150]), expected);
    }
}

#[test]
fn an_index_must_hold_every_pair() {
    let index =
        |length: u32, start, stride| Index { offsets: (0..length).collect(), start, stride };
    assert_eq!((index(9, 0, 3).last_offset(3), index(5, 2, -1).last_offset(3)), (8, 4));
    for short in [index(8, 0, 3), index(4, 2, -1), index(5, 1, -1)] {
        assert!(std::panic::catch_unwind(|| short.last_offset(3)).is_err());
    }
}
