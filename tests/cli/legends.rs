//! `--walls` and `--open`, grids of numbers, images, and squares named by a character.

use hoptable::Legend;

use crate::program::{Run, feed};

/// The field of a 2x3 map whose one wall is at 0,1.
const FIELD: &str = "0,-1,4\n1,2,3";

fn on_map(map: impl AsRef<[u8]>, command: &str) -> Run {
    let command = format!("{command} --piece wazir --map -");
    feed(&command.split_whitespace().collect::<Vec<_>>(), map)
}

fn field(map: impl AsRef<[u8]>, legend: &str) -> Run {
    on_map(map, &format!("field 0,0 --format csv {legend}"))
}

fn npy(dtype: &str, fortran: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header =
        format!("{{'descr': '{dtype}', 'fortran_order': {fortran}, 'shape': ({shape})}}\n");
    [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes(), data].concat()
}

#[test]
fn a_legend_picks_the_walls_of_every_form() {
    for (map, legend) in [
        ("2 3\n █\n   ", "--walls █"),
        ("2 3\nabc\naaa", "--open ac"),
        ("010\n000", "--walls 1"),
        ("101\n111", "--open 1"),
        ("a;b;a\na;a;a", "--walls b"),
        ("2 3\n0 7 0\n0 0 0", "--walls 5..9"),
        ("# a, header\n-1,3,-2\n-1,-1,-1", "--open -1,-2"),
        ("[[false, true, false],\n[0, 0, 0]]", "--walls 1 --open 0"),
        ("P2\n3 2\n1\n1 0 1\n1 1 1\n", ""),
        ("P2 3 2 1000 1000 500 990 1000 1000 1000", "--open 990..1000"),
    ] {
        assert_eq!(field(map, legend).answer(), FIELD, "{map:?}");
    }
    let by_columns = npy("|i1", "True", "2, 3", &[0, 0, 255, 0, 0, 0]);
    assert_eq!(field(by_columns, "--walls -1").answer(), FIELD);
    let integers = [0, 1, 0, 0, 0, 0].map(i32::to_ne_bytes).concat();
    let bytes: &[u8] = &[0, 1, 0, 0, 0, 0];
    for (dtype, data) in [("=i4", &integers[..]), ("i4", &integers), ("u1", bytes), ("?", bytes)] {
        assert_eq!(field(npy(dtype, "False", "2, 3", data), "--walls 1").answer(), FIELD);
    }
    let floats = [0.0, 0.1, 0.0, 0.0, 0.0, 0.0].map(f32::to_be_bytes).concat();
    assert_eq!(field(npy(">f4", "False", "2, 3", &floats), "--walls 0.1").answer(), FIELD);
}

#[test]
fn what_could_be_misread_is_refused() {
    for (map, legend, message) in [
        ("rnbqkbnr\n........", "", "line 1: this may be a title"),
        ("a.#", "--walls # --open .", "'a' is listed neither"),
        ("n/a,1\n0,0", "--walls 1", "'n/a' is not a number"),
        ("0,1,0\n0,,0", "--walls 1", "line 2: field 2"),
        ("0,,0\nS,1,E", "--walls 1", "line 1: field 2"),
        ("0,nan\n0,0", "--walls 1", "NaN"),
        ("2 2\n0 1\n0 0", "--walls 1", "size or its first row"),
        ("0123", "--walls 1..3", "no range"),
        ("[[0, 1], [0]]", "--walls 1", "ragged"),
        ("image: a.pgm\nnegate: 0", "--walls #", "no grid"),
        ("P2 2 1 255 0 128", "", "more than black and white"),
        ("P5 9000 9000 255 ", "", "too large"),
        ("// level\n[[0, 1], [0, 0]]", "--walls 1", "line 2: this may be numbers or JSON"),
        ("GIF89a", "", "GIF"),
    ] {
        field(map, legend).fails(2, message);
    }
    field(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\x01\0\0\0\x01\0\0", "").fails(2, "too large");
    field(npy("|u1", "False", "2, 3", &[0]), "--walls 1").fails(2, "ends too soon");
}

#[test]
fn a_character_names_its_squares_and_opens_them() {
    assert_eq!(on_map("A.B", "path A B").answer(), "0,0 0,1 0,2");
    assert_eq!(on_map("T..T", "field T --format csv").answer(), "0,1,1,0");
    on_map("S.TT", "distance T S").fails(2, "'T' is in 2 squares");
    on_map("S...", "distance S E").fails(2, "no square of the map holds 'E'");
    on_map("..", "batch").fails(2, "standard input");
}

fn read_with_walls(text: &str, walls: &str) -> hoptable::Result<hoptable::Map> {
    Legend::new().walls(walls).read(text.as_bytes())
}

#[test]
fn column_labels_from_pandas_are_not_taken_for_a_row() {
    for labels in ["0,1,2", "a,b,c", "X;Y;Z"] {
        let labelled = format!("{labels}\n0,1,0\n0,1,0\n").replace(',', &labels[1..2]);
        let error = read_with_walls(&labelled, "1").unwrap_err().to_string();
        assert!(error.contains("line 1: the grid's edge may be labels"), "{error}");
        assert!(read_with_walls(&format!("3 3\n{labelled}"), "1").is_ok(), "{labels}");
    }
    for squares in ["0,2,1\n2,0,1\n", "0,1\n0,0\n", "W,W,W\n0,1,0\n", "a,b\nb,1\n"] {
        assert!(read_with_walls(squares, "1").is_ok(), "{squares}");
    }
}

#[test]
fn data_around_a_grid_is_blamed_and_not_the_grid() {
    for (text, blame) in [
        ("..#\n.#.\n...\n\n0 0 2 2\n", "line 5: this may be numbers"),
        ("2 3 1\n..#\n...\n", "line 1: this may be numbers"),
    ] {
        let error = read_with_walls(text, "#").unwrap_err().to_string();
        assert!(error.contains(blame), "{error}");
    }
}

#[test]
fn generate_and_export_take_a_legend_and_walls_with_ids() {
    let dir = tempfile::TempDir::new().unwrap();
    let [walls, baked] =
        ["walls.csv", "baked.hop"].map(|name| dir.path().join(name).display().to_string());
    std::fs::write(&walls, "id,row,col\n#1,1,1\n").unwrap();
    let blocked = format!("@{walls}");
    let options = ["--piece", "wazir", "--map", "-", "--walls", "7", "--blocked", &blocked];
    feed(&[&["generate", "-o", &baked], &options[..]].concat(), "0,7,0\n0,0,0\n").answer();
    assert!(feed(&["info", &baked], "").answer().contains("4 open squares, 2 walls"));
    let source = feed(&[&["export", "--format", "c"], &options[..]].concat(), "0,7,0\n0,0,0\n");
    assert!(source.answer().contains("{0, -1, -1, 1, -1, -1}"));
}

#[test]
fn an_edge_that_counts_from_zero_is_refused_whatever_the_legend() {
    for text in ["0,1,2\n1,2,1\n1,9,1\n", "0,1,2\n1,2,1\n2,9,1\n", "0 5\n1 2\n2 7\n"] {
        for legend in [Legend::new(), Legend::new().walls("0"), Legend::new().open("0")] {
            let error = legend.read_costs(text.as_bytes()).unwrap_err().to_string();
            assert!(error.contains("labels") && error.contains("or squares"), "{error}");
        }
    }
    assert!(Legend::new().open("0").read_costs("2 3\n0,1,2\n1,2,1\n".as_bytes()).is_ok());
}

#[test]
fn lookalikes_and_mixed_fields_are_refused_by_name() {
    for (text, fault) in [
        ("```\nS1E\n.1.\n```\n", "Markdown"),
        ("S|1|E\n.|1|.\n", "Markdown"),
        ("0１0\n010\n", "fullwidth"),
        ("0,１,0\n0,1,0\n", "fullwidth"),
        ("S,1.0,E\n0,0,0\n", "'1.0' is not one character"),
    ] {
        let error = Legend::new().walls("1").read(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(fault), "{error}");
    }
    let map = Legend::new().walls("１").read("０１０\n０００\n".as_bytes()).unwrap();
    assert_eq!(map.wall_count(), 1);
}
