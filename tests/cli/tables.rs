//! Table files: writing, using, inspecting and refusing them.

use std::fs;

use tempfile::TempDir;

use crate::program::{feed, run};

/// A folder that lasts as long as its handle, and a table file in it.
fn generate(options: &[&str]) -> (TempDir, String) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("table.hop").to_str().unwrap().to_owned();
    assert_eq!(run(&[&["generate", "-o", &path], options].concat()).answer(), "");
    (folder, path)
}

#[test]
fn a_generated_file_answers_past_the_built_in_limit() {
    let (_folder, path) = generate(&["--limit", "601"]);
    let query = ["distance", "0,0", "600,600", "--board", "601", "--table-only", "--json"];
    let run = run(&[&query[..], &["--tables", &path]].concat());
    assert_eq!(run.answer(), r#"{"distance": 400, "method": "table"}"#);
}

#[test]
fn the_only_piece_in_a_file_is_the_default() {
    let (_folder, path) = generate(&["--piece", "bishop", "--piece", "Bishop", "--limit", "8"]);
    assert_eq!(run(&["distance", "a1", "h8", "--tables", &path]).answer(), "1");
    let (_folder, path) = generate(&["--piece", "bishop", "--piece", "knight", "--limit", "8"]);
    assert_eq!(run(&["distance", "a1", "h8", "--tables", &path]).answer(), "6");
}

#[test]
fn info_shows_the_default_table() {
    let (_folder, path) = generate(&[]);
    assert!(run(&["info", &path]).answer().contains("knight: all rectangles up to 500x500"));
    let info: serde_json::Value = run(&["info", &path, "--json"]).answer().parse().unwrap();
    assert_eq!(info["bytes"], fs::metadata(&path).unwrap().len());
    assert_eq!(info["tables"][0]["limit"], 500);
}

#[test]
fn info_says_which_boards_a_rider_has() {
    let (_small_folder, small) = generate(&["--piece", "rook", "--limit", "10"]);
    let (_large_folder, large) = generate(&["--piece", "rook", "--limit", "40"]);
    let older = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/golden/rider.hop");
    for (path, text, boards, rectangle_limit) in [
        (&*small, "rook: all rectangles up to 10x10, ", "rectangles", 10),
        (&large, "rook: square boards up to 40x40 and all rectangles up to 32x32, ", "squares", 32),
        (older, "bishop: square boards up to 6x6, ", "squares", 0),
    ] {
        let shown = run(&["info", path]);
        let lines: Vec<_> = shown.stdout.lines().collect();
        assert!(lines.len() == 2 && lines[1].starts_with(text), "{lines:?}");
        let info: serde_json::Value = run(&["info", path, "--json"]).answer().parse().unwrap();
        assert_eq!(info["tables"][0]["boards"], boards);
        assert_eq!(info["tables"][0]["rectangle_limit"], rectangle_limit);
    }
}

#[test]
fn verify_accepts_a_sound_file() {
    let (_folder, path) = generate(&["--piece", "knight", "--piece", "bishop", "--limit", "12"]);
    assert!(run(&["verify", &path]).answer().contains(": ok"));
    let run = run(&["verify", &path, "--deep", "--json"]);
    let report: serde_json::Value = run.answer().parse().unwrap();
    assert!(report["answers_compared"].as_u64().unwrap() > 0);
}

#[test]
fn a_refused_generate_leaves_the_old_file() {
    let (folder, path) = generate(&["--limit", "8"]);
    let before = fs::read(&path).unwrap();
    for limit in ["0", "-1", "4000000000", "99999999999999999999"] {
        run(&["generate", "-o", &path, "--limit", limit]).fails(2, limit);
    }
    assert_eq!(fs::read(&path).unwrap(), before);
    let nowhere = folder.path().join("absent/table.hop");
    run(&["generate", "-o", nowhere.to_str().unwrap(), "--limit", "8"]).fails(1, "absent");
}

#[test]
fn every_command_says_what_is_wrong_with_a_bad_file() {
    let (_folder, path) = generate(&["--limit", "40"]);
    let refused = |message| {
        for args in [
            &["info"][..],
            &["verify"],
            &["distance", "a1", "h8", "--tables"],
            &["batch", "--tables"],
        ] {
            let run = feed(&[args, &[&path]].concat(), "a1 h8\n");
            run.fails(1, message);
            run.fails(1, &path);
            assert_eq!(run.stdout, "");
        }
    };
    let sound = fs::read(&path).unwrap();
    let mut flipped = sound.clone();
    flipped[sound.len() / 2] ^= 4;
    for (bytes, message) in [
        (&b""[..], "empty"),
        (&sound[..sound.len() / 2], "truncated"),
        (&b"This is a letter, and has nothing to do with knights.\n"[..], "not a hoptable"),
        (&flipped[..], "checksum"),
    ] {
        fs::write(&path, bytes).unwrap();
        refused(message);
    }
    fs::remove_file(&path).unwrap();
    refused("cannot");
}
