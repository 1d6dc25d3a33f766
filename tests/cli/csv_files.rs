//! What lists of walls and batches must never misread.

use crate::program::{Run, feed, run};

/// The distances from 0,0 with walls on 0,2 and 1,2.
const FIELD: &str = "0,1,-1,7\n1,2,-1,6\n2,3,4,5";

/// Runs the words of `command`, with `FILE` standing for a file of this text.
fn with_file(text: &str, command: &str, input: Option<&str>) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("m.map");
    std::fs::write(&file, text).unwrap();
    let path = file.to_str().unwrap();
    let args: Vec<_> = command.split(' ').map(|word| word.replace("FILE", path)).collect();
    let args: Vec<_> = args.iter().map(String::as_str).collect();
    input.map_or_else(|| run(&args), |input| feed(&args, input))
}

fn on_walls(text: &str) -> Run {
    with_file(text, "field 0,0 --piece wazir --format csv --board 3x4 --blocked @FILE", None)
}

fn on_map(queries: &str) -> Run {
    with_file("..#.\n..#.\n....\n", "batch --piece wazir --map FILE", Some(queries))
}

#[test]
fn walls_are_read_by_their_column_names() {
    for text in [
        "id,row,col\n#1,0,2\n# a comment\n#2,1,2\n",
        "colour|row|col|note\n#ff0000|0|2\n#00ff00|1|2|x\n",
        "#,x,y\n1,2,0\n2,2,1\n",
        "row,col\n0,2 # first, of two\n#1,1\n1,2\n",
        "# x,y\n2,0\n2,1\n",
        "# x,y\n# by hand\n2,0 2,1\n",
        "# row col\n[(0, 2), (1, 2)]\n",
        "# walls are not x y here\n0 2\n1 2\n",
        "# id,x,y\n7 2 0\n8 2 1\n",
        "# x y\n2.000000000000000000e+00 0.000000000000000000e+00\n2 1.000000000000000000e+00\n",
        "id,r,x,y\n1,9,2,0\n2,9,2,1\n",
        "c,row,col\n9,0,2\n9,1,2\n",
        "row,col,note\n0,2,\"big\n1,1,\"\"rock\"\"\"\n1,2,\"so\" big\n",
        "0,2 1,2\n",
        "0,2,1,2\n",
    ] {
        assert_eq!(on_walls(text).answer(), FIELD, "{text:?}");
    }
    assert!(on_walls("0,1 1,0\n").answer().starts_with("0,-1,-1,-1\n"));
}

#[test]
fn a_grid_is_never_taken_for_a_list_of_walls() {
    for text in [
        "0,0,1,0\n0,0,1,0\n",
        "0,0,1\n0,0,1\n",
        "0 0 1 0\n0 0 1 0\n",
        "0;0;1;0\n",
        "0,1,2,3\n0,0,1,0\n0,0,1,0\n",
        "0.0,0.0,1.0,0.0\n",
        "[[0, 0, 1, 0], [0, 0, 1, 0]]",
        "[\n [\n  0,\n  1,\n  1\n ]\n]\n",
        "[[0. 0. 1.]\n [0. 1. 0.]]\n",
    ] {
        on_walls(text).fails(2, "--map, with --walls");
    }
}

#[test]
fn doubtful_walls_are_refused() {
    for (text, cause) in [
        ("x,y,row,col\n2,0,1,2\n", "line 1: the header has more than one"),
        ("x,y,y\n2,0,1\n", "line 1: the header has more than one"),
        ("row,col\n1,0,2\n", "line 2: the row has more cells"),
        ("id,row,col\n#1,0,two\n", "line 2: 'two'"),
        ("row,col,note\n0,2,\"5 inch\n1,2,x\n", "line 2: a quoted cell never ends"),
        ("row,col,note\n0,2,\"5 inch\n1,2,\"x\"\n", "lines 2 to 3: a quote opens"),
        ("1.500000000000000000e+00,1\n", "line 1"),
        ("1.000000000000000000e+17,1\n", "has an exponent"),
    ] {
        on_walls(text).fails(2, cause);
    }
}

#[test]
fn every_query_is_read_by_its_column_names() {
    for text in [
        "# from_x,from_y,to_x,to_y\n0,0,3,0\n0,0,1,2\n",
        "# from_x,from_y,to_x,to_y\n0 0 3.000000000000000000e+00 0\n0 0 1 2\n",
        "# from_row from_col to_row to_col\n0 0 0 3\n3 4 0 0 2 1\n",
        "# rows cols from_row from_col to_row to_col\n3 4 0 0 0 3\n0 0 2 1\n",
        "# from,to\na3,d3\n0 0 2 1\n",
        "from_r,from_x,from_y,to_x,to_y\n9,0,0,3,0\n9,0,0,1,2\n",
        "from,to\na3,d3\ra3,b1\r\n",
        "\n# old\r0 0 0 3\r0 0 2 1\n",
        "0\tm.map\t0\t0\t3\t0\t7\n0\tm.map\t0\t0\t1\t2\t3\n",
        "version 0\n0 my maps/m.map 0 0 3 0 7\n0 my maps/m.map 0 0 1 2 3\n",
    ] {
        assert_eq!(on_map(text).answer(), "7\n3", "{text:?}");
    }
}

#[test]
fn doubtful_queries_are_refused() {
    for (text, cause) in [
        ("from,to,note\na1,b1,\"5 inch\na1,b1,x\na1,b1,\"y\"\n", "line 2: a quote opens"),
        ("# id from_x from_y to_x to_y\n4 0 0 1 1\n", "line 2: the first number may be"),
        ("version 1\n0 m 4 3 0 0 1 1 2\n0 b 4 3 0 0 1 1 2\n", "line 3: the query names"),
        ("version 1\n0 m 4 3 0 0 1 1 2\n0 m 4 3 0 0 1\n", "line 3: a scenario is"),
    ] {
        on_map(text).fails(2, cause);
    }
}

#[test]
fn a_crlf_that_straddles_two_reads_ends_one_line() {
    let text = format!("{}bad\r\n", "0 0 1 2\r\n".repeat(70_000));
    with_file(&text, "batch FILE", None).fails(2, "line 70001:");
}

#[test]
fn csv_output_reads_back() {
    let text = "from,to,blocked\n\"0,0\",\"1,2\",\"-1,2 1,2\"\n\"-1,0\",\"0,2\",\n";
    let output = feed(&["batch", "--board", "infinite", "--format", "csv"], text).stdout;
    assert!(output.contains("'-1,2 1,2"), "{output}");
    assert_eq!(feed(&["batch", "--board", "infinite"], output).stdout, "-1\n1\n");
}

#[test]
fn ends_on_walls_get_one_note() {
    let run = on_map("0 0 0 1\n0 0 0 2\nc2 a1\n");
    assert_eq!((run.status, &*run.stdout), (Some(0), "1\n-1\n-1\n"));
    assert!(run.stderr.starts_with("note: 2 queries have an end on a wall, the first on line 2"));
    assert_eq!(run.stderr.lines().count(), 1);
}
