//! Batches as people and their programs save them.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::program::{command, feed};

#[test]
fn every_way_of_saving_two_queries_gives_the_same_answers() {
    for text in [
        "from,to\ra1,h8\ra1,b3\r",
        "0 0 7 7\r0 0 2 1",
        "sep=;\r\nMy \"queries\", 2 of them\r\n;;\r\nID;To;FROM\r\n#1;h8;a1\r\n;;\r\n#2;b3;a1\r\n",
        "From Row,from-column,toRow,TO_COL\n0,0,7.0,7\n# a comment, with a comma\n0,0,2,1\n",
        "from_x;from_y;to_x;to_y\n0,0;0,0;7,0;7,0\n0;0;1;2\n",
        "from\tto\t\"a\nnote\"\n0,0\t7,7\t\n(0, 0)\t(2, 1)\t\"x\ny\"\n",
        "#,from,to\n1,\"0,0\",\"7,7\"\n2,a1,b3\n",
        "from   to\na1     h8\na1     b3\n",
        "# from to\n2\n\"0\",\"0\",\"7\",\"7\"\n\"0,0\",\"2,1\"\n",
        "(8, (0, 0), (7, 7))\n{\"from\": [0.0, 0], \"to\": [2, 1], \"piece\": null}\n",
    ] {
        assert_eq!(feed(&["batch"], text).answer(), "6\n1", "{text:?}");
        let utf16: Vec<u8> =
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(feed(&["batch"], utf16).answer(), "6\n1", "UTF-16 of {text:?}");
    }
    assert_eq!(feed(&["batch", "--board", "infinite"], "0 0 −1 −1\n").answer(), "2");
}

#[test]
fn an_ambiguous_file_gets_a_message_that_says_why() {
    for (text, cause) in [
        ("title\nfrom,to,to\na1,h8,b3\n", "line 2: the header has more than one 'to'"),
        ("from,to,to_row,to_col\n", "both as one column and as two"),
        ("\"1,000\",0,0,7,7\n", "may be one number or two"),
        ("from,to\n0,0,7,7\n", "line 2: the row has more cells"),
        ("from,to\n\"a1,h8\na1,h8\n", "line 2: a quoted cell never ends"),
        ("0,0,7,7\n#N/A,0,1,1\n", "line 2: #N/A is a spreadsheet's error"),
        ("from,to\n#N/A,a1\n", "line 2"),
        ("from_row,from_col,to_row,to_col\n0,,1,2\n", "column 2 is missing"),
        ("((0, 0), (1, 1))\n", "needs --board"),
        ("version 1\n0\tm.map\t8\t8\t0\t0\t1\t1\t1.4\n", "line 2: a scenario needs its map"),
    ] {
        let run = feed(&["batch"], text);
        assert!(run.status == Some(2) && run.stderr.contains(cause), "{text:?}: {run:?}");
    }
}

#[test]
fn xy_turns_a_lines_own_board_and_squares_but_not_named_columns() {
    for text in [
        "9 1 0 0 8 0\n",
        "{\"board\": \"9x1\", \"from\": [0, 0], \"to\": [8, 0]}\n",
        "board,from_row,from_col,to_row,to_col\n9x1,0,0,0,8\n",
    ] {
        assert_eq!(feed(&["batch", "--xy", "--piece", "wazir"], text).answer(), "8", "{text}");
    }
}

#[test]
fn a_lines_walls_and_piece_last_for_that_line_only() {
    let text = "(8, (0, 0), (1, 2), [(1, 2)])\n{\"from\": \"a1\", \"to\": \"h8\", \"piece\": \"bishop\"}\n0 0 1 2\n";
    assert_eq!(feed(&["batch"], text).stdout, "-1\n1\n1\n");
}

#[test]
fn csv_output_keeps_every_cell_as_text_and_bad_rows_in_place() {
    let text = b"from,to,note\na1,h8,=1+1\na1,z9,@x\n\"-1,0\",a1,-2\na1,b3,caf\xe9\n";
    let mut child = command(&["batch", "--format", "csv"]);
    let mut child =
        child.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(text).unwrap();
    let expected = b"from,to,note,distance\na1,h8,'=1+1,6\na1,z9,'@x,error\n\"-1,0\",a1,-2,error\na1,b3,caf\xe9,1\n";
    assert_eq!(child.wait_with_output().unwrap().stdout, expected);
}

#[test]
fn a_program_that_waits_after_a_bad_first_line_gets_its_error() {
    let mut child = command(&["batch"]);
    let mut child =
        child.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (line, answer) in [("nonsense\n", "error"), ("a1 h8\n", "6")] {
        stdin.write_all(line.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(stdin);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn a_header_with_other_names_is_told_the_right_ones() {
    feed(&["batch"], "start_x,start_y,end_x,end_y\n").fails(2, "from_row, from_col");
}

#[test]
fn a_comment_of_two_pairs_of_names_gives_the_order_of_the_axes() {
    let (xy_row, yx_row) = ("0,0,4,1", "0,0,1,4");
    for (comment, row) in [
        ("x1,y1,x2,y2", xy_row),
        ("sx sy gx gy", xy_row),
        ("Start_X, Start_Y, Goal_X, Goal_Y", xy_row),
        ("y0,x0,y1,x1", yx_row),
        ("six by six maze", yx_row),
    ] {
        let run =
            feed(&["batch", "--board", "2x5", "--piece", "wazir"], format!("# {comment}\n{row}\n"));
        assert_eq!(run.answer(), "5", "{comment}");
    }
}
