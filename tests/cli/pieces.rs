//! `hoptable pieces`, `--piece` and `--flip`.

use hoptable::Piece;
use serde_json::Value;

use crate::program::run;

#[test]
fn the_listing_has_every_name_and_its_spellings_agree() {
    let (text, json) = (run(&["pieces"]), run(&["pieces", "--json"]));
    assert!(text.answer().lines().map(|line| line.split(' ').next().unwrap()).eq(Piece::names()));
    assert_eq!(json.answer().lines().count(), 30);
    for line in json.answer().lines() {
        let entry: Value = serde_json::from_str(line).unwrap();
        let read = |value: &Value| value.as_str().map(|text| text.parse::<Piece>().unwrap());
        let others = entry["aliases"].as_array().unwrap().iter().chain([&entry["notation"]]);
        assert!(others.filter_map(read).all(|piece| Some(piece) == read(&entry["name"])), "{line}");
    }
}

#[test]
fn flip_turns_a_piece_around() {
    assert_eq!(run(&["distance", "a1", "a8", "--piece", "lance"]).answer(), "1");
    assert_eq!(run(&["distance", "a1", "a8", "--piece", "lance", "--flip"]).answer(), "-1");
    assert_eq!(run(&["path", "a3", "a1", "--piece", "(-1,0)", "--flip"]).answer(), "a3 a2 a1");
}

#[test]
fn flip_applies_to_generate_and_to_the_piece_of_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("pawn.hop");
    let file = file.to_str().unwrap();
    run(&["generate", "-o", file, "--piece", "shogi-pawn", "--flip", "--limit", "9"]).answer();
    assert!(run(&["info", file]).answer().contains("flipped shogi-pawn"));
    assert_eq!(run(&["distance", "a8", "a1", "--tables", file, "--table-only"]).answer(), "7");
    assert_eq!(run(&["distance", "a1", "a8", "--tables", file, "--flip"]).answer(), "7");
}

#[test]
fn notes_go_to_standard_error() {
    let run = run(&["distance", "a1", "a4", "--piece", "fmWfcF"]);
    assert_eq!((run.status, &*run.stdout), (Some(0), "3\n"));
    assert_eq!(run.stderr, "note: fmWfcF: dropped the capture-only move fcF at position 4\n");
}

#[test]
fn a_bad_piece_is_bad_input() {
    run(&["distance", "a1", "a4", "--piece", "WpR"]).fails(2, "'p' at position 2 is a hopper");
    run(&["distance", "a1", "a4", "--piece", "camle"]).fails(2, "did you mean camel?");
}
