//! Version-1 files, which every later hoptable must read. They are never generated again.
//!
//! NAME.txt has the answers of NAME.hop. After a comment come blocks: a start square, then the
//! board with each square's distance from it, -1 for no path and # for a wall.
//!
//! flat-NAME.hop has the map of NAME.hop in a section of kind 4, and shares its answers.

use std::fs;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use hoptable::{Board, Piece, Tables};

use crate::golden_costs;
use crate::reference::{Grid, Move, Point, UNLIMITED, symmetric};

pub const NAMES: [&str; 18] = [
    "leaper",
    "lopsided",
    "two-byte",
    "rider",
    "dense",
    "labels",
    "one-way",
    "sqrt2",
    "swamp",
    "lanes",
    "dear",
    "wide",
    "flat-labels",
    "flat-sqrt2",
    "flat-swamp",
    "flat-lanes",
    "flat-dear",
    "flat-wide",
];

/// Apart from [`NAMES`], whose files have one section each.
pub const TWO_SECTIONS: &str = "rider-rectangles";

/// The name that a file's map and answers go by.
pub fn subject(name: &str) -> &str {
    name.strip_prefix("flat-").unwrap_or(name)
}

pub fn has_costs(name: &str) -> bool {
    golden_costs::NAMES.contains(&subject(name))
}

pub fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/golden/{name}.hop"))
}

pub fn bytes(name: &str) -> Vec<u8> {
    fs::read(path(name)).unwrap()
}

/// A file's piece, as the crate knows it and as the reference does.
pub fn piece(name: &str) -> (Piece, Vec<Move>) {
    let leaper = |steps: &[Point]| {
        let text: Vec<_> = steps.iter().map(|(rows, cols)| format!("({rows},{cols})")).collect();
        let moves = steps.iter().map(|&step| Move { step, range: 1, via: Vec::new() });
        (text.join(" "), moves.collect())
    };
    let (text, moves) = match subject(name) {
        "lopsided" => leaper(&[(1, 2), (-2, 1), (0, -1)]),
        "two-byte" => leaper(&[(1, 0), (-1, 0), (0, 2), (0, -2), (0, 3), (0, -3)]),
        "one-way" => leaper(&[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, 0)]),
        "rider" | "rider-rectangles" => ("bishop".into(), symmetric((1, 1), UNLIMITED)),
        "labels" => ("wazir".into(), symmetric((0, 1), 1)),
        _ => ("knight".into(), symmetric((1, 2), 1)),
    };
    (text.parse().unwrap(), moves)
}

/// Each block's board, start and distances.
pub fn answers<T: FromStr>(name: &str) -> Vec<(Grid, Point, Vec<Option<T>>)> {
    let text =
        fs::read_to_string(path(subject(name)).with_extension("txt")).unwrap().replace('\r', "");
    let block = |block: &str| {
        let (from, board) = block.strip_prefix("from ").unwrap().split_once('\n').unwrap();
        let (row, col) = from.split_once(',').unwrap();
        let (cells, rows): (Vec<_>, _) =
            (board.split_whitespace().collect(), board.lines().count());
        let mut grid = Grid::new(rows as i64, (cells.len() / rows) as i64);
        grid.squares().zip(&cells).filter(|(_, c)| **c == "#").for_each(|(at, _)| grid.block(at));
        let from = (row.parse().unwrap(), col.parse().unwrap());
        let distance = |cell: &&str| cell.parse().ok().filter(|_| !["#", "-1"].contains(cell));
        (grid, from, cells.iter().map(distance).collect())
    };
    let blocks: Vec<_> = text.split("\n\n").skip(1).map(block).collect();
    assert!(!blocks.is_empty());
    blocks
}

/// Compares single queries and slices with the recorded answers.
pub fn check(name: &str, tables: &Tables) {
    if has_costs(name) {
        return golden_costs::check(name, tables);
    }
    let piece = piece(name).0;
    for (grid, from, expected) in answers::<u32>(name) {
        let board = Board::new(grid.rows as u64, grid.cols as u64).unwrap();
        let queries: Vec<_> =
            grid.squares().map(|to| [from.0, from.1, to.0, to.1].map(|at| at as u32)).collect();
        let mut slice = vec![i32::MIN; queries.len()];
        let found: Vec<_> = if let Some(baked) = tables.baked() {
            assert_eq!((baked.piece(), baked.board()), (&piece, board));
            baked.distances(&queries, &mut slice).unwrap();
            grid.squares().map(|to| baked.distance(from, to).unwrap()).collect()
        } else {
            let lookup = tables.lookup(&piece, board).unwrap();
            lookup.distances(&queries, &mut slice).unwrap();
            grid.squares().map(|to| lookup.distance(from, to).unwrap()).collect()
        };
        assert_eq!(found, expected, "{name} on {board} from {from:?}");
        let signed: Vec<_> = expected.iter().map(|d| d.map_or(-1, |d| d as i32)).collect();
        assert_eq!(slice, signed, "{name} on {board} from {from:?}");
    }
}

#[test]
fn version_1_files_give_their_recorded_answers() {
    for name in NAMES.into_iter().chain([TWO_SECTIONS]) {
        let (tables, bytes) = (Tables::load(path(name)).unwrap(), bytes(name));
        check(name, &tables);
        assert_eq!((tables.format_version(), tables.byte_len()), (1, bytes.len()));
        assert_eq!(tables.checksum(), crc32fast::hash(&bytes[32..]));
    }
}

#[test]
fn the_recorded_answers_are_those_of_the_reference() {
    let names = NAMES.into_iter().chain([TWO_SECTIONS]);
    for name in names.filter(|name| !has_costs(name) && subject(name) == *name) {
        for (grid, from, recorded) in answers(name) {
            assert_eq!(recorded, grid.distances(&piece(name).1, from), "{name} from {from:?}");
        }
    }
}

#[test]
fn the_files_are_of_every_kind() {
    let image = crate::image::Image::of;
    let kinds = NAMES.map(|name| image(name).get("kind"));
    assert_eq!(kinds, [1, 1, 1, 1, 2, 2, 3, 3, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4]);
    let widths = ["leaper", "two-byte", "dense", "labels"].map(|name| image(name).get("width"));
    assert_eq!(widths, [1, 2, 1, 0]);
    assert_eq!(image("lopsided").get("folded"), 0);
    for name in ["leaper", "lopsided", "two-byte"] {
        assert!(image(name).get("entries") > 2, "{name} has no lists");
    }
}

#[test]
fn a_file_of_several_tables_keeps_its_pieces_legs_and_ranges() {
    let tables = Tables::load(path("several")).unwrap();
    let held: Vec<Piece> = tables.contents().map(|table| table.piece().clone()).collect();
    assert_eq!(held, ["horse", "king-no-corners", "W2", "lance"].map(|text| text.parse().unwrap()));
    let recorded = answers::<u32>("several");
    assert_eq!(recorded.len(), held.len());
    for (piece, (grid, from, expected)) in held.iter().zip(recorded) {
        let lookup = tables.lookup(piece, Board::square(4).unwrap()).unwrap();
        assert!(
            grid.squares().map(|to| lookup.distance(from, to).unwrap()).eq(expected),
            "{piece}"
        );
    }
    assert!(tables.verify().is_ok());
}
