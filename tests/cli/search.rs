//! Paths, fields and the work limit.

use serde_json::{Value, json};

use crate::program::{Run, run};

/// Runs the program with these arguments, apart by spaces.
fn hoptable(args: &str) -> Run {
    run(&args.split(' ').collect::<Vec<_>>())
}

fn object(args: &str) -> Value {
    serde_json::from_str(hoptable(args).answer()).unwrap()
}

#[test]
fn a_path_is_written_in_the_notation_of_its_start() {
    assert_eq!(hoptable("path a1 3,2").answer(), "a1 b3 c5");
    assert_eq!(hoptable("path 7,0 c5").answer(), "7,0 5,1 3,2");
    assert_eq!(hoptable("path 8,1 c5 --one-based").answer(), "8,1 6,2 4,3");
    assert_eq!(hoptable("path -1,-2 1,2 --board infinite").answer(), "-1,-2 0,0 1,2");
    assert_eq!(hoptable("path d4 d4").answer(), "d4");
}

#[test]
fn a_path_goes_round_walls_or_is_minus_one() {
    assert_eq!(hoptable("path a1 d4 --blocked b3").answer(), "a1 c2 d4");
    assert_eq!(hoptable("path a1 d4 --blocked c2 --blocked c2").answer(), "a1 b3 d4");
    assert_eq!(hoptable("path a1 d4 --blocked b3,c2").answer(), "-1");
    hoptable("path a1 d4 --blocked 9,3").fails(2, "square 9,3 is off the 8x8 board");
}

#[test]
fn a_path_in_json_is_pairs_of_numbers_or_null() {
    let found = object("path a1 c5 --json");
    assert_eq!((&found["distance"], &found["path"]), (&json!(2), &json!([[7, 0], [5, 1], [3, 2]])));
    assert_eq!(object("path a1 b3 --json --one-based")["path"], json!([[8, 1], [6, 2]]));
    let none = object("path 0,0 1,1 --board 3 --json");
    assert_eq!([none.get("distance"), none.get("path")], [Some(&Value::Null); 2]);
}

#[test]
fn a_path_too_long_to_print_is_refused() {
    let refused = hoptable("path 0,0 0,1000000000000000 --board infinite");
    refused.fails(2, "path");
    assert_eq!(refused.stdout, "");
}

#[test]
fn a_field_as_text_has_labels_and_tells_walls_from_unreached_squares() {
    let lettered = "    a b c\n3 | 0 3 2\n2 | 3 . 1\n1 | 2 1 #";
    assert_eq!(hoptable("field a3 --board 3 --blocked c1").answer(), lettered);
    assert_eq!(
        hoptable("field 1,1 --board 2x3 --one-based").answer(),
        "    1 2 3\n1 | 0 . .\n2 | . . 1"
    );
}

#[test]
fn a_field_as_csv_is_the_bare_grid() {
    let csv = |args| hoptable(&format!("field {args} --board 3 --format csv")).answer().to_owned();
    assert_eq!(csv("0,0"), "0,3,2\n3,-1,1\n2,1,4");
    assert_eq!(csv("0,0 --to"), csv("0,0"));
    assert_eq!(csv("0,0 2,2"), "0,1,2\n1,-1,1\n2,1,0");
    assert_eq!(csv("0,0 --max-moves 1 --blocked 1,2"), "0,-1,-1\n-1,-1,-1\n-1,1,-1");
}

#[test]
fn a_field_on_the_infinite_board_spans_what_its_moves_reach() {
    let window = object("field -5,10 --board infinite --max-moves 1 --json");
    assert_eq!([&window["origin"], &window["rows"]], [&json!([-7, 8]), &json!(5)]);
    assert_eq!(window["field"][0], json!([null, 1, null, 1, null]));
    hoptable("field 0,0 --board infinite").fails(2, "moves");
}

#[test]
fn a_field_goes_to_a_file_in_the_format_of_its_extension() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, extra: &[&str]| {
        let file = folder.path().join(name);
        let done = run(&[&["field", "0,0", "-o", file.to_str().unwrap()], extra].concat());
        (done, std::fs::read_to_string(file).unwrap_or_default())
    };
    let (done, csv) = write("f.CSV", &["--board", "2x3"]);
    assert_eq!((done.answer(), &*csv), ("", "0,-1,-1\n-1,-1,1\n"));
    assert_eq!(write("f.CSV", &["--blocked", "9,9"]).1, csv, "a refused query keeps the old file");
    assert_eq!(write("f.csv", &["--format", "json"]).1, hoptable("field 0,0 --json").stdout);
    write("missing/f.csv", &[]).0.fails(1, "f.csv");
}

#[test]
fn a_field_refuses_bad_arguments() {
    hoptable("field").fails(2, "SQUARE");
    hoptable("field a1 9,9").fails(2, "square 9,9 is off");
    hoptable("field a1 --max-moves -1").fails(2, "--max-moves");
    hoptable("field 0,0 --board infinite --piece rook --max-moves 1").fails(2, "and one move is");
    hoptable("field a1 --json --format csv").fails(2, "--format");
}

#[test]
fn a_search_past_the_work_limit_is_refused_by_name() {
    for query in ["distance 0,0 900,900", "path 0,0 900,900", "field 0,0 --max-moves 50"] {
        let query = format!("{query} --board infinite --blocked 1,2 --blocked 2,1 --work-limit 5");
        hoptable(&query).fails(2, "work limit of 5");
    }
}

#[test]
fn a_higher_work_limit_is_suggested_only_if_it_can_help() {
    for (query, message) in [
        ("0,1 --piece 22,23 --work-limit 1000", "steps; --work-limit raises it\n"),
        (
            "22000000,23000000 --piece 22,23 --work-limit 100000",
            "too long for the 1 GiB that a search may keep\n",
        ),
        ("1,7 --piece vRsW", "to turn on, on a board this large\n"),
        ("1,7 --piece vRsW --work-limit 18446744073709551615", "at any work limit"),
    ] {
        hoptable(&format!("distance --board infinite 0,0 {query}")).fails(2, message);
    }
}

#[test]
fn sorting_the_walls_does_not_make_a_way_seem_too_long() {
    let walls: Vec<_> = (0..1_000).map(|n| format!("0,{}", 10_000_000 + n)).collect();
    let query = "distance 0,0 0,300000 --piece bishop --board 3x1000000000 --work-limit 33000";
    let args: Vec<_> = query.split(' ').collect();
    crate::program::run(&[&args[..], &["--blocked", &walls.join(" ")]].concat())
        .fails(2, "--work-limit raises it");
}
