//! `verify` against files that are sound in all but one entry.

use fastrand::Rng;
use hoptable::{Baker, Board, Costs, ErrorKind, Map, Tables};

use crate::golden;
use crate::image::Image;

/// Every answer on every board. On a large baked map, those to every 31st square.
fn answers(tables: &Tables) -> Vec<Option<f64>> {
    let pairs = |board: Board| {
        let (rows, cols) = board.size().map(|(rows, cols)| (rows as i64, cols as i64)).unwrap();
        let squares = (0..rows * cols).map(move |at| (at / cols, at % cols));
        let apart = if rows * cols > 1000 { 31 } else { 1 };
        squares.clone().flat_map(move |a| squares.clone().step_by(apart).map(move |b| (a, b)))
    };
    if let Some(baked) = tables.baked() {
        return pairs(baked.board())
            .map(|(a, b)| baked.distance(a, b).unwrap().map(f64::from))
            .collect();
    }
    if let Some(baked) = tables.baked_costs() {
        return pairs(baked.board())
            .map(|(a, b)| baked.distance(a, b).unwrap().map(f64::from))
            .collect();
    }
    let info = tables.contents().next().unwrap();
    let sides = 1..=u64::from(info.limit());
    (sides.clone().flat_map(|rows| sides.clone().map(move |cols| Board::new(rows, cols).unwrap())))
        .filter_map(|board| tables.lookup(info.piece(), board).ok())
        .flat_map(|l| pairs(l.board()).map(move |(a, b)| l.distance(a, b).unwrap().map(f64::from)))
        .collect()
}

/// Flips these bits one at a time. Each flip that changes an answer must be found.
fn check_flips(name: &str, bits: impl Iterator<Item = usize>) {
    let file = Image::of(name);
    let right = answers(&Tables::from_bytes(file.bytes.clone()).unwrap());
    let mut found = 0;
    for bit in bits {
        let flipped = file.put(bit / 8, &[file.bytes[bit / 8] ^ 1 << (bit % 8)]);
        let Ok(tables) = Tables::from_bytes(flipped.sealed()) else { continue };
        if answers(&tables) != right {
            let Err(error) = tables.verify() else { panic!("{name}: bit {bit} was missed") };
            assert_eq!(error.kind(), ErrorKind::Table, "{error}");
            found += 1;
        }
    }
    println!("{name}: {found} wrong entries found");
    assert!(found > 0, "no flip changed an answer of {name}");
}

#[test]
fn a_sound_file_passes_and_a_wrong_first_entry_does_not() {
    for name in ["leaper", "rider", "dense"] {
        assert!(Tables::load(golden::path(name)).unwrap().verify().unwrap() > 0);
        let first = Image::of(name).array(if name == "dense" { "records" } else { "cells" }).start;
        check_flips(name, [first * 8].into_iter());
    }
}

#[test]
fn sound_labels_are_proved_entry_by_entry() {
    for name in ["labels", "flat-labels"] {
        let tables = Tables::load(golden::path(name)).unwrap();
        let baked = tables.baked().unwrap();
        let (rows, cols) = baked.board().size().unwrap();
        // Eight searches, and at least one stored distance for each open square.
        let least = 8 * rows * cols + baked.open_squares() as u64;
        assert!(!baked.is_dense() && tables.verify().unwrap() > least);
    }
}

#[test]
fn a_wrong_key_rest_or_pattern_is_found() {
    let mut rng = Rng::with_seed(4);
    for name in ["flat-sqrt2", "flat-swamp", "flat-lanes", "flat-dear", "flat-wide"] {
        let arrays = ["records", "patterns"].map(|array| Image::of(name).array(array));
        check_flips(
            name,
            arrays.iter().cycle().take(16).map(|a| rng.usize(a.start * 8..a.end * 8)),
        );
    }
}

#[test]
fn the_first_pattern_must_have_no_path() {
    let file = Image::of("flat-sqrt2");
    let tables = Tables::from_bytes(file.put(file.array("patterns").start, &[0, 0]).sealed());
    assert!(tables.unwrap().verify().unwrap_err().to_string().contains("is wrong"));
}

#[test]
fn labels_must_suit_the_costs_beside_them() {
    let fault = |image: Image| {
        Tables::from_bytes(image.sealed()).unwrap().verify().unwrap_err().to_string()
    };
    for names in [["sqrt2", "swamp", "lanes"], ["flat-sqrt2", "flat-swamp", "flat-lanes"]] {
        let [sqrt2, swamp, lanes] = names.map(Image::of);
        assert!(fault(sqrt2.set("diagonal", 1414)).contains("is wrong"));
        assert!(fault(lanes.set("diagonal", 1400)).contains("is wrong"));
        assert!(fault(swamp.set("form", 0)).contains("the way back"));
        assert!(fault(swamp.put(swamp.array("palette").start, &[0; 4])).contains("has no cost"));
    }
}

#[test]
fn a_fraction_for_the_root_of_2_must_be_near_enough() {
    // Labels for a diagonal of 3/2 are sound for √2 as 3/2 too, but only while paths are short.
    let (king, costs) = ("king".parse().unwrap(), Costs::new().diagonal(1.5).unwrap());
    let as_root = |side| {
        let map = Map::new(Board::square(side).unwrap());
        let file = Image::new(Baker::new(&king, &map).costs(&costs).bake().unwrap(), true);
        Tables::from_bytes(file.set("diagonal", 0).set("most units", 0).sealed()).unwrap().verify()
    };
    as_root(2).unwrap();
    assert!(as_root(3).unwrap_err().to_string().contains("too coarse"));
}

#[test]
fn heavy_any_flipped_bit_that_changes_a_weighted_answer_is_found() {
    for name in [
        "one-way",
        "sqrt2",
        "swamp",
        "lanes",
        "flat-sqrt2",
        "flat-swamp",
        "flat-lanes",
        "flat-dear",
    ] {
        // One bit of each byte.
        let bytes = Image::of(name).arrays.into_iter().flat_map(|(_, array)| array);
        check_flips(name, bytes.map(|at| 8 * at + at % 101 % 8));
    }
}

#[test]
fn heavy_any_flipped_bit_that_changes_an_answer_is_found() {
    for name in golden::NAMES {
        Tables::load(golden::path(name)).unwrap().verify().unwrap();
    }
    for name in ["leaper", "lopsided", "rider", "dense"] {
        check_flips(
            name,
            Image::of(name).arrays.into_iter().flat_map(|a| a.1.start * 8..a.1.end * 8),
        );
    }
    let mut rng = Rng::with_seed(3);
    for name in ["labels", "flat-labels", "wide", "flat-wide"] {
        let arrays = Vec::from_iter(Image::of(name).arrays.into_iter().map(|(_, array)| array));
        let arrays = arrays.iter().filter(|array| !array.is_empty()).cycle().take(120);
        check_flips(name, arrays.map(|a| rng.usize(a.start * 8..a.end * 8)));
    }

    // Every cell of this table is some query's distance.
    let file = Image::of("two-byte");
    for at in file.array("cells").step_by(2 * 97) {
        let tables = Tables::from_bytes(file.put(at, &[file.bytes[at] ^ 1]).sealed()).unwrap();
        assert!(tables.verify().is_err(), "the cell at byte {at} was missed");
    }
}
