//! `--map`, `--blocked @FILE` and `--xy`.

use crate::program::{Run, run};

const GRID: &str = "..#.\n.##.\n....\n";
const FIELD: &str = "0,1,-1,7\n1,-1,-1,6\n2,3,4,5";

/// Runs the words of `command`, with `FILE` standing for a file of these bytes.
fn with_file(bytes: impl AsRef<[u8]>, command: &str) -> Run {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let path = file.path().to_str().unwrap();
    let args: Vec<_> = command.split(' ').map(|word| word.replace("FILE", path)).collect();
    run(&args.iter().map(String::as_str).collect::<Vec<_>>())
}

fn on_map(bytes: impl AsRef<[u8]>) -> Run {
    with_file(bytes, "field 0,0 --piece wazir --format csv --map FILE")
}

fn on_list(bytes: impl AsRef<[u8]>) -> Run {
    with_file(bytes, "field 0,0 --piece wazir --format csv --board 3x4 --blocked @FILE")
}

#[test]
fn a_map_reads_the_same_however_it_was_saved() {
    for text in [
        GRID,
        "type octile\nheight 3\nwidth 4\nmap\nS.@G\n.TW.\n....",
        "\u{feff}TYPE octile\r\nWidth\t4\r\nHeight 3.0\r\nMAP\r\ns.og\r\n.tw. \r\n....\r\n\r\n",
        "# The first level\n3 4\n..#.\n.##.\n....",
        "3\r..#.\r.##.\r....\r",
        "Level one;;;\n.;.;#;.\n.;#;#;.\n\".\";\".\";\".\";\".\"\n",
        ". . # .\n. # # .\n. . . .\n",
    ] {
        assert_eq!(on_map(text).answer(), FIELD, "{text:?}");
    }
}

#[test]
fn utf16_is_read_only_with_its_mark() {
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let text: Vec<_> = format!("\u{feff}{GRID}").encode_utf16().flat_map(bytes).collect();
        assert_eq!(on_map(&text).answer(), FIELD);
        on_map(&text[2..]).fails(2, "UTF-16 with no byte-order mark");
    }
}

#[test]
fn a_bad_map_is_refused_with_its_line() {
    for (text, message) in [
        ("...\n\n..\n", "line 2: the row is empty"),
        ("...\n..\n", "line 2: the map is ragged"),
        ("type octile\nheight 3\nwidth 2\nmap\n..\n..\n", "line 2: the header gives height 3"),
        ("type octile\nheight 1\nwidth 3\nmap\n..\n", "line 3: the header gives width 3"),
        (".x.\n...\n", "line 1: square 2 of the row: 'x'"),
        ("#S#D#E#\n#.....#\n", "line 1: square 4 of the row: 'D'"),
        ("My map\nS . x . E\n. . . . .\n", "line 2: square 3 of the row: 'x'"),
        ("0,1,0\n0,0,0\n", "which is the wall"),
        ("#,,#\n", "line 1: square 2 of the row: ' '"),
        ("#,#,\n,#,#\n", "line 1: square 3 of the row: ' '"),
        ("## #\n", "spaces do not say"),
        ("", "no grid"),
        ("\x7fELF\0\0\0\0", "binary"),
        (&".".repeat(2 << 20), "limit of 1 MiB"),
        (&".\n".repeat(1_000_001), "the map is too large"),
    ] {
        on_map(text).fails(2, message);
    }
}

#[test]
fn a_map_needs_a_piece_and_its_own_board() {
    with_file(GRID, "distance 0,0 0,3 --map FILE").fails(2, "king-no-corners");
    let query = "distance 0,0 0,3 --piece wazir --map FILE";
    with_file(GRID, &format!("{query} --board 8")).fails(2, "disagrees with the map");
    assert_eq!(with_file(GRID, &format!("{query} --board 3x4")).answer(), "7");
    assert_eq!(with_file(GRID, &format!("{query} --blocked 2,2")).answer(), "-1");
}

#[test]
fn a_list_of_walls_reads_the_same_however_it_was_saved() {
    for text in [
        "0,2\n1,1\n1,2\n",
        "# walls\n3\n0 2 # first\n\n1\t1\r\n\"1\";\"2\"",
        "c3 B2\nc2",
        "[\n [\n  0,\n  2\n ],\n [1, 1],\n \"c2\"\n]\n",
        "My walls\nNote;X;Y\n\"a;b\";2;0\n;;\n;1.0;1\n;2;1\n",
        "square\nc3\nb2\n\"1,2\"\n",
    ] {
        assert_eq!(on_list(text).answer(), FIELD, "{text:?}");
    }
}

#[test]
fn a_bad_list_of_walls_is_refused_with_its_line() {
    on_list("0,2\n1\n").fails(2, "line 2: '1' is not a square");
    on_list("1.23E+05,2\n").fails(2, "line 1: '1.23E+05' has an exponent");
    on_list("row,col\n2,1e1\n").fails(2, "line 2: '1e1' has an exponent");
    on_list("2\n0,2\n").fails(2, "line 1: the count is 2");
    on_list("walls: 0,2\n1,1\n").fails(2, "line 1");
    on_list("\n[(0, 2),\n").fails(2, "line 2: a bracket is never closed");
}

#[test]
fn a_spoilt_wall_is_never_dropped_as_a_comment_or_a_title() {
    on_list("0,2\n#N/A,1\n").fails(2, "line 2: #N/A is a spreadsheet's error");
    on_list("row,col\n0,2\n#DIV/0!,1\n").fails(2, "line 3: '#DIV/0!'");
    for first in ["NaN,2", "inf 2", "nan,nan", "zero;2"] {
        on_list(format!("{first}\n1,1\n")).fails(2, "line 1");
    }
    assert_eq!(on_list("Level 2\nnote,row,col\n#REF!,0,2\n,1,1\n,1,2\n").answer(), FIELD);
}

#[test]
fn a_header_that_does_not_say_which_is_the_row_is_never_dropped_as_a_title() {
    for header in ["tile_x,tile_y", "posX;posY", "Tile X\tTile Y", "column line", "px py"] {
        on_list(format!("{header}\n2,0\n")).fails(2, "line 2: '");
        on_list(format!("{header}\n2,0\n")).fails(2, "name the columns row and col");
    }
    for top in ["Blocked squares", "Walls, as drawn by hand", "Walls, upstairs\nrow,col", ",3\n,,"]
    {
        let margin = if top.starts_with(',') { "," } else { "" };
        assert_eq!(
            on_list(format!("{top}\n{margin}0,2\n{margin}1,1\n{margin}1,2")).answer(),
            FIELD
        );
    }
    on_list(",2\n1,1\n1,2\n").fails(2, "line 1 above has an empty field");
}

#[test]
fn xy_turns_squares_and_boards_around_in_input_output_and_messages() {
    let path = "path 3,0 3,1 --xy --piece wazir --board 4x2";
    assert_eq!(with_file("", path).answer(), "3,0 3,1");
    assert!(with_file("", &format!("{path} --json")).answer().contains("[[3, 0], [3, 1]]"));
    assert_eq!(with_file("row,col\n1,3", &format!("{path} --blocked @FILE")).stdout, "-1\n");
    assert_eq!(with_file(GRID, "distance 0,0 3,0 --xy --piece wazir --map FILE").answer(), "7");
    assert_eq!(with_file("4 2 0 0 3 1\n", "batch FILE --xy --piece wazir").answer(), "4");
    with_file("", "distance 0,0 1,5 --xy --board 4x2")
        .fails(2, "square 1,5 is off the 4x2 board (x runs from 0 to 3, y from 0 to 1)");
}

#[test]
fn refusals_never_name_an_xy_board_with_its_sides_swapped() {
    with_file("", "field 0,0 --xy --board 100000x200000").fails(2, "a field on this board");
    with_file("", "distance 0,0 3,3 --xy --board 6x9 --blocked 1,2 --table-only")
        .fails(2, "on this board with walls");
}
