//! One query, and the options that all queries share.

use crate::program::{Run, run};

/// Runs `distance` with these arguments, apart by spaces.
fn distance(args: &str) -> Run {
    run(&["distance"].into_iter().chain(args.split(' ')).collect::<Vec<_>>())
}

#[test]
fn every_notation_names_the_same_squares() {
    for squares in ["0,0 7,7", "a8 H1", "(0,0) [7,7]", "1,1 8,8 --one-based", "a8 8,8 --one-based"]
    {
        assert_eq!(distance(squares).answer(), "6", "{squares}");
    }
    assert_eq!(run(&["distance", "(0, 0)", " 1 , 2 "]).answer(), "1");
    assert_eq!(distance("a12 0,0 --board 12x3").answer(), "0");
    assert_eq!(distance("a1 11,0 --board 12x3").answer(), "0");
}

#[test]
fn answers_on_large_small_and_infinite_boards() {
    assert_eq!(distance("0,0 499,499 --board 500").answer(), "334");
    assert_eq!(distance("0,0 1,1 --board 3").answer(), "-1");
    assert_eq!(distance("a1 h8 --piece BISHOP").answer(), "1");
    assert_eq!(distance("0,0 0,1000000000000000 --board infinite").answer(), "500000000000000");
}

#[test]
fn numbers_of_every_length_are_printed_whole() {
    for moves in [0, 9, 10, 99, 100, 101, 999, 1000, 9999, 10_000_u64] {
        let run = distance(&format!("0,0 {moves},{} --board infinite", 2 * moves));
        assert_eq!(run.answer(), moves.to_string());
    }
}

#[test]
fn negative_coordinates_need_no_dashes() {
    assert_eq!(distance("0,0 -1,-1 --board infinite").answer(), "2");
    assert_eq!(distance("--board infinite -1,-2 -2,0").answer(), "1");
    assert_eq!(distance("--board infinite -- -1,-2 -2,0").answer(), "1");
    distance("0,0 1,2 --blocked -1,2").fails(2, "--blocked: square -1,2 is off");
    distance("--bord 8 0,0 1,2").fails(2, "--board");
}

#[test]
fn blocked_lists_are_read_in_every_form() {
    for list in ["1,2 2,1", "c4 b3", "c4,b3", "[(1, 2), (2, 1)]", "[[1,2],[2,1]]", "1, 2; 2, 1"] {
        let run = run(&["distance", "0,0", "4,4", "--board", "5", "--blocked", list]);
        assert_eq!(run.answer(), "-1", "{list}");
    }
    assert_eq!(
        distance("1,1 5,5 --board 5 --blocked 2,3 --blocked 3,2 --one-based").answer(),
        "-1"
    );
    assert_eq!(distance("0,0 4,4 --board 5 --blocked []").answer(), "4");
    for list in ["1,2 3", "(1), (2)", "[(1, 2)", "(1, 2]", "1 2,3 4", "1,,2"] {
        run(&["distance", "0,0", "4,4", "--blocked", list]).fails(2, "--blocked: ");
    }
}

#[test]
fn json_gives_the_distance_and_the_method() {
    let run = distance("0,0 4,4 --board 5 --blocked 1,2 --blocked 2,1 --json");
    assert_eq!(run.answer(), r#"{"distance": null, "method": "search"}"#);
    if cfg!(feature = "builtin") {
        assert_eq!(distance("a1 h8 --json").answer(), r#"{"distance": 6, "method": "table"}"#);
    }
}

#[test]
fn a_square_off_the_board_is_named_in_the_users_notation() {
    distance("0,0 9,3").fails(2, "9,3 is off the 8x8 board (rows and columns run from 0 to 7)\n");
    distance("1,1 8,8").fails(2, "add --one-based");
    distance("1,1 9,3 --one-based")
        .fails(2, "9,3 is off the 8x8 board (rows and columns run from 1 to 8)");
    distance("0,0 1,1 --one-based").fails(2, "leave out --one-based");
    distance("a1 i1").fails(2, "i1 is off the 8x8 board (squares run from a1 to h8)");
    distance("a0 a1").fails(2, "a0 is off");
}

#[test]
fn bad_input_is_named_and_exits_with_2() {
    for (args, message) in [
        ("0,0 0,0 --board 0", "0x0"),
        ("0,0 0,0 --board -3", "-3x-3"),
        ("0,0 0,0 --board 8y8", "'8y8'"),
        ("0,0 0,0 --board 99999999999999999999", "99999999999999999999"),
        ("0,0 0,0 --piece unicorn", "'unicorn'"),
        ("0,0 1,2,3", "'1,2,3'"),
        ("0,0 é1", "'é1'"),
        ("0,0 0,99999999999999999999", "too large"),
        ("1,1 1,-9223372036854775808 --one-based", "-9223372036854775808"),
        ("0,0 0,1000000000000001 --board infinite", "10^15"),
        ("a1 b3 --board infinite", "letters"),
        ("a1 b3 --board 27", "26 columns"),
        ("0,0 7,7 --blocked 1,2 --table-only", "search"),
    ] {
        let run = distance(args);
        run.fails(2, message);
        assert_eq!(run.stdout, "");
    }
}

#[test]
fn an_end_on_a_wall_draws_a_note_and_keeps_its_answer() {
    for (walls, words, member) in [
        ("a1", "the start is a wall", r#"["from"]"#),
        ("h8", "the target is a wall", r#"["to"]"#),
        ("a1 h8", "the start and the target are walls", r#"["from", "to"]"#),
    ] {
        for command in ["distance", "path"] {
            let plain = run(&[command, "a1", "h8", "--blocked", walls]);
            assert_eq!((plain.status, &*plain.stdout), (Some(0), "-1\n"));
            assert!(plain.stderr.starts_with(&format!("note: {words}")), "{plain:?}");
            let json = run(&[command, "a1", "h8", "--blocked", walls, "--json"]);
            assert!(json.stdout.contains(&format!(r#""on_wall": {member}"#)), "{json:?}");
        }
    }
    assert_eq!(run(&["distance", "a1", "h8", "--blocked", "b3 c2"]).answer(), "-1");
    assert!(
        run(&["field", "a1", "b1", "--blocked", "b1"]).stderr.starts_with("note: b1 is a wall")
    );
}

#[test]
fn count_prints_the_whole_number_of_shortest_paths() {
    let count = |args: &str| run(&["count"].into_iter().chain(args.split(' ')).collect::<Vec<_>>());
    assert_eq!(count("a1 h8 --json").answer(), r#"{"distance": 6, "paths": "108"}"#);
    assert_eq!(count("a1 h7 --piece bishop").answer(), "0");
    // 200 choose 100.
    let paths = "90548514656103281165404177077484163874504589675413336841320";
    assert_eq!(count("0,0 100,100 --board 101 --piece wazir").answer(), paths);
    let on_wall = r#"{"distance": null, "paths": "0", "on_wall": ["to"]}"#;
    assert_eq!(count("a1 h8 --blocked h8 --json").answer_despite_walls(), on_wall);
    count("a1 h8 --piece king --diagonal sqrt2").fails(2, "takes no costs");
    count("0,0 4999,4999 --board 5000").fails(2, "16777216 squares");
}
